"""The engines that compute the equities in a spot. Each estimates its own work."""
