"""What every kernel stands on: lanes, blocks, compiling and threads."""
