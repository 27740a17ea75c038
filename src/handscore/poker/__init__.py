"""Poker: games as values, ranking, explanations and pots."""
