"""Ranges: parsing their text, storing their combos, and printing them."""
