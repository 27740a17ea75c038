"""Whole runs: jobs, progress and the cluster."""
