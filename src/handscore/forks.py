"""Polars hangs in a process that was forked after Polars had started its threads.

Nothing tells whether it had, so a forked process tries a tiny query before it trusts Polars.
"""

import io
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from handscore.errors import InputError

# The query takes milliseconds, so this is ample even on a very busy machine.
PATIENCE_SECONDS = 3
_FORKED_WITHOUT_EXEC = 0x40  # PF_FORKNOEXEC, among a process's flags in Linux.


class _Trial(NamedTuple):
    answered: threading.Event
    deadline: float


def _began_as_a_fork() -> bool:
    """Linux knows of a fork that came before this import, such as a web server's."""
    with suppress(OSError, ValueError, IndexError):
        flags = Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()[6]
        return bool(int(flags) & _FORKED_WITHOUT_EXEC)
    return False


_forked = _began_as_a_fork()
_trials: dict[int, _Trial] = {}  # By process.


def _note_fork() -> None:
    global _forked
    _forked = True


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_note_fork)


def check_polars_works() -> None:
    """Call this before anything that gives Polars work."""
    if not _may_be_forked():
        return
    import polars

    new = _Trial(threading.Event(), time.monotonic() + PATIENCE_SECONDS)
    trial = _trials.setdefault(os.getpid(), new)
    if trial is new:
        threading.Thread(target=_try, args=(polars, trial.answered), daemon=True).start()
    if not trial.answered.wait(max(0, trial.deadline - time.monotonic())):
        raise InputError(
            "Polars does not work in this process, which was forked after Polars had been used. "
            'Start workers with multiprocessing.get_context("spawn"), or give lists or NumPy '
            "arrays, which need no Polars."
        )


def _may_be_forked() -> bool:
    """A worker may have been forked before it imported handscore."""
    multiprocessing = sys.modules.get("multiprocessing")
    if multiprocessing is None or multiprocessing.parent_process() is None:
        return _forked
    return _forked or multiprocessing.get_start_method(allow_none=True) != "spawn"


def _try(polars: Any, answered: threading.Event) -> None:
    """Each step needs another of Polars' pools of threads."""
    try:
        frame = (
            polars.read_csv(b"a,b\n1,2\n").lazy().group_by("a").sum().collect(engine="in-memory")
        )
        frame.lazy().sink_parquet(file := io.BytesIO())
        polars.scan_parquet(file.getvalue()).collect(engine="streaming")
    finally:
        answered.set()
