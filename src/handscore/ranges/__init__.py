"""What `Range` is made of: reading its text, holding its combos, and printing them."""
