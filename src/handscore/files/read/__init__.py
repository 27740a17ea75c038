"""Reading, with one module per format. Nothing here guesses where the cards are."""
