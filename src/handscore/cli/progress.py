"""A progress bar for runs that turn out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from handscore.cli.output import console

QUIET_SECONDS = 0.5


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None] | None]:
    """Gives what to call with the fraction that is done, or None if nobody is watching."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    parts = (label, BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    bar = Progress(*parts, console=console(stderr=True), transient=True, redirect_stdout=False)
    task, start = bar.add_task("", total=1), time.monotonic()

    def update(fraction: float) -> None:
        bar.update(task, completed=fraction)
        if fraction < 1 and time.monotonic() - start > QUIET_SECONDS and not bar.live.is_started:
            stack.enter_context(bar)

    with ExitStack() as stack:
        yield update
