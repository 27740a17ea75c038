"""Which cards to keep: draw poker, lowball and video poker."""
