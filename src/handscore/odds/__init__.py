"""Equity, outs and frequencies."""
