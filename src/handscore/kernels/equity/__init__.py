"""The kernels behind equity: dealing, showing down, and counting shares of the pot."""
