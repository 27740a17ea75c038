"""Setting up Polars and Dask for the commands that write tables."""

import logging
import os
import sys


def limit_polars(threads: int | None) -> None:
    """Polars sizes its pool of threads once, as it loads, so only a new process can choose."""
    if threads is not None and "polars" not in sys.modules:
        os.environ["POLARS_MAX_THREADS"] = str(max(1, min(threads, os.cpu_count() or 1)))


def quieten_dask() -> None:
    """Dask logs a traceback for a lost scheduler, and our own error says enough about that."""
    logging.getLogger("distributed.client").addFilter(_has_no_traceback)


def _has_no_traceback(record: logging.LogRecord) -> bool:
    return not record.exc_info
