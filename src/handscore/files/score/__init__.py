"""The columns that scoring adds."""
