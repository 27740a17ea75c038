"""Watching a run that may be long: a progress bar, and a Ctrl-C that acts at once."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from handscore.cli.output import console

Result = TypeVar("Result")

INTERRUPTED = 130
QUIET_SECONDS = 0.5
TICK_SECONDS = 0.1


def watched(label: str, job: Callable[[Callable[[float], None]], Result]) -> Result:
    """Run a job that reports the fraction done. It must leave nothing to clean up.

    The job has a thread of its own, and Ctrl-C ends the process without waiting for it, since
    nothing can interrupt the compiler.
    """
    done = 0.0

    def report(fraction: float) -> None:
        nonlocal done
        done = fraction

    with ThreadPoolExecutor(1) as pool:
        try:
            future = pool.submit(job, report)
            wait([future], QUIET_SECONDS)
            # Until work has begun, the notice of a first compile may still be written.
            while not future.done() and not (done and sys.stderr.isatty()):
                wait([future], TICK_SECONDS)
            if not future.done():
                _show_bar(label, future, lambda: done)
        except KeyboardInterrupt:
            sys.stderr.flush()
            os._exit(INTERRUPTED)
    return future.result()


def _show_bar(label: str, future: Future[Any], done: Callable[[], float]) -> None:
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    parts = (label, BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    screen = console(stderr=True)
    with Progress(*parts, console=screen, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1, completed=0)
        while not future.done():
            bar.update(task, completed=done())
            wait([future], TICK_SECONDS)
