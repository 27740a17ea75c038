"""Bytes to lines and cells: gzip, encodings and separators."""
