"""The ways to work out the equities in a spot. Each says how much work it would be."""
