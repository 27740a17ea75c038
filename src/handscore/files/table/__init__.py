"""A table in memory: its chunks of rows, and the names and types of its columns."""
