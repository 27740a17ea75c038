"""Finding a table's header and its columns of cards."""
