"""Only names that stored pickles use. Ranges live in `ranges/`."""
