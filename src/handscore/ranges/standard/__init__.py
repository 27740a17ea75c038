"""The usual syntax of ranges, as in TT+,AQs+,KQo:0.5."""
