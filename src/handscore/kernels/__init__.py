"""Compiled kernels. They trust their arguments: the layers above check them first."""
