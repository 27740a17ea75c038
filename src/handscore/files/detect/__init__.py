"""The one place that guesses a table's structure. `tables.py` opens a file, in these steps:

text_tables.py, sheets.py   which separator or sheet; a table, or one hand per line
header.py                   any title, and the header
card_columns.py             which columns hold the hand and the board, once rows are read
unused_columns.py           whether any cards are left out

The evidence is in `cell_kinds.py` and `placeholders.py` (what a cell holds), and in
`name_kinds.py` (what a name means).
"""
