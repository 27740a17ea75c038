"""Scoring. `tables.py` takes each chunk of a table through these steps:

cells.py, row_checks.py   cells to card codes, and what is wrong with any row
added_columns.py          the results, from `class_columns.py` and `number_columns.py`
winner_column.py          the winners, once every row is seen, with `deal_checks.py`

`deal_results.py` and `deal_batches.py` are for files with a whole deal on each line.
"""
