"""Ranges, equity, outs and frequencies."""
