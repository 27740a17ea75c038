"""Writing tables, whole or not at all."""
