"""Card masks, combinations and suit isomorphism."""
