"""Scoring. `tables.py` takes each chunk of a table through these steps:

cells.py, row_checks.py   cells to card codes, with `card_objects.py`, and what is wrong with a row
added_columns.py          the results, from the other files that end in `_columns.py`
winner_column.py          the winners, once every row is seen, with `deal_checks.py`
split_deals.py            after the last file, the deals that lay in several

`deal_results.py` and `deal_batches.py` are for files with a whole deal on each line.
"""
