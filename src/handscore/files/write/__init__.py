"""Writing tables, whole or not at all, with one module per format."""
