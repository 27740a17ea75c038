"""Hand histories: the files that poker sites write, read, replayed and reviewed."""
