"""The names of a table's columns: which are allowed, and how a clash is settled."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count

import polars as pl

from handscore.errors import Place
from handscore.files.run_log import RunLog
from handscore.wording import listing, quote

MAX_COLUMNS = 5_000  # A stated limit, since some of the work is done column by column.
NAMES_SHOWN = 30  # In a message. A round number, which fills a few lines.


def check_width(width: int, origin: Place) -> None:
    if width > MAX_COLUMNS:
        raise origin.error(
            f"{origin} has {width:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Put each hand in a row of its own."
        )


def check_names(names: Sequence[str], origin: Place) -> None:
    check_width(len(names), origin)
    for name in names:
        if name.startswith("^") and not _is_usable(name):
            raise origin.error(
                f"{origin} has a column {quote(name)}, which Polars takes for a pattern. "
                "Rename it, without the ^.",
                column=name,
            )


def _is_usable(name: str) -> bool:
    with suppress(pl.exceptions.PolarsError):
        return bool(pl.DataFrame({name: []}).select(name).width)
    return False


def unique_names(wanted: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with _2, _3 and so on after any that is in use."""
    names, used, reserved = [], set(taken), set(wanted)
    numbers: dict[str, Iterator[int]] = {}  # Each name goes on from where it was.
    for name in wanted:
        if name in used:
            others = (f"{name}_{number}" for number in numbers.setdefault(name, count(2)))
            name = next(other for other in others if other not in used and other not in reserved)
        used.add(name)
        names.append(name)
    return names


def result_names(wanted: Sequence[str], taken: Sequence[str], log: RunLog) -> list[str]:
    """Names for the added columns that overwrite none of the input's."""
    names = unique_names(wanted, taken)
    for old, new in zip(wanted, names, strict=True):
        if old != new:
            log.note(f"There is a column {quote(old)} already, so the new one is {quote(new)}.")
    return names


def columns_text(names: Sequence[str]) -> str:
    """Words for a message, such as: columns "a" and "b"."""
    shown = [quote(name) for name in names[:NAMES_SHOWN]]
    if len(names) > NAMES_SHOWN:
        shown.append(f"{len(names) - NAMES_SHOWN:,} more")
    noun = "column" if len(names) == 1 else "columns"
    return f"{noun} {listing(shown)}"
