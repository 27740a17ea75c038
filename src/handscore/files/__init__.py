"""Files and data frames of hands. Each folder imports only those above it.

table/   a table in memory: chunks of rows, column names and types
read/    one module per format. It guesses nothing about cards
detect/  the one place that finds titles, headers and the columns of cards
score/   the columns that are added, and the results of a file of deals
write/   atomic output, with one module per format
run/     `score_file`, `score_frame` and `DealFile`; jobs, progress and the cluster

They all share `options.py`, `formats.py`, `run_log.py` and `summary.py`.
"""
