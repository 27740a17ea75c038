"""The table of features for every situation of a street, in parts."""
