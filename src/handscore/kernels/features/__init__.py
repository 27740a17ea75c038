"""Kernels for hand strength, potential and histograms."""
