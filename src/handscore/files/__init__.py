"""Files and tables of hands: reading, scoring and writing them, here or on a cluster."""
