"""What is worked out from hands: the audit, the price of an all-in, and the players' figures."""
