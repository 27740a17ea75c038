"""The progress bar, and a way to run a long job under it so that Ctrl-C acts at once."""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from handscore.cli.output import console

JobResult = TypeVar("JobResult")

INTERRUPTED = 130  # The shell's exit code for Ctrl-C.
QUIET_SECONDS = 0.5  # A matter of taste: for a shorter job, a bar would only flicker.
TICK_SECONDS = 0.1  # Rich redraws ten times a second.


@contextmanager
def progress_bar(
    label: str, *, in_bytes: bool = False, wanted: bool = True
) -> Iterator[Callable[[float, float], None] | None]:
    """A bar on standard error, if that is a terminal. It vanishes at the end.

    Yields:
        A function of the work done and its total, which is 0 if unknown. None if there is no bar.
    """
    if not wanted or not sys.stderr.isatty():
        yield None
        return
    from rich import progress  # Slow to import.

    columns: list[str | progress.ProgressColumn]
    columns = [label, progress.BarColumn(), progress.TaskProgressColumn()]
    if in_bytes:
        columns.append(progress.DownloadColumn())
    columns.append(progress.TimeRemainingColumn())
    screen = console(stderr=True)
    with progress.Progress(*columns, console=screen, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)


def run_with_progress(label: str, job: Callable[[Callable[[float], None]], JobResult]) -> JobResult:
    """Run a job that reports the fraction done, with a bar if it turns out to be long.

    Nothing can interrupt the compiler, so the job has a thread of its own, and Ctrl-C ends the
    process without waiting for it. A job that must clean up uses `progress_bar` directly instead.
    """
    done = 0.0

    def record(fraction: float) -> None:
        nonlocal done
        done = fraction

    with ThreadPoolExecutor(1) as pool:
        try:
            future = pool.submit(job, record)
            wait([future], QUIET_SECONDS)
            while not future.done() and not done:  # Loading or compiling, with nothing to show.
                wait([future], TICK_SECONDS)
            with progress_bar(label, wanted=not future.done()) as show:
                while not future.done():
                    if show is not None:
                        show(done, 1)
                    wait([future], TICK_SECONDS)
        except KeyboardInterrupt:
            sys.stderr.flush()
            os._exit(INTERRUPTED)
    return future.result()
