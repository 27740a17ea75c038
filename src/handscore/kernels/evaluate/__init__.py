"""Kernels that read, check, rank and count hands."""
