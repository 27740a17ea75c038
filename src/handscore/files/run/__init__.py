"""Whole runs: `score_file`, `score_frame` and `DealFile`; jobs, progress and the cluster."""
