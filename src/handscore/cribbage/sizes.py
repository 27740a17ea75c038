"""The numbers of cards and players that cribbage allows."""

# Four is usual. Five-card cribbage keeps three, and seven-card cribbage five.
USUAL_HAND = 4
HAND_SIZES = range(3, 6)
PLAYERS = range(2, 5)
