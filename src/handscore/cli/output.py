"""Showing results: coloured suits on a terminal, and plain text anywhere else."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import TYPE_CHECKING, TypeAlias

from rich.cells import cell_len
from rich.text import Text

from handscore.cards import JOKER, Card, suit_index
from handscore.cards.spellings import SUIT_LETTERS, SUIT_SYMBOLS
from handscore.wording import printable

if TYPE_CHECKING:
    from rich.console import Console

# A string is always shown as it is, never read as markup.
Cell: TypeAlias = str | Text

# Spades keep the terminal's own colour, which shows on any background.
COLOURS = {"c": "green", "d": "bright_blue", "h": "red", "s": "", "": "magenta"}
EIGHTHS = " ▏▎▍▌▋▊▉█"
GAP = "   "


def console(*, stderr: bool = False) -> "Console":
    """A console for the stream as it is now. A progress bar belongs on standard error."""
    from rich.console import Console  # Slow to import, and a pipe has no use for it.

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def is_terminal() -> bool:
    """Whether the output goes to someone who wants colours and symbols."""
    return sys.stdout.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"


def _can_draw(symbols: str) -> bool:
    try:
        return is_terminal() and bool(symbols.encode(sys.stdout.encoding))
    except UnicodeError:
        return False


def say(*parts: Cell) -> None:
    """One line of the result."""
    if is_terminal():
        console().print(Text.assemble(*parts))
    else:
        print(*parts, sep="")


def note(text: str) -> None:
    """A notice or an error. It goes to standard error, so that a result can be piped."""
    with suppress(OSError):  # What was said so far comes first, if anyone still reads it.
        sys.stdout.flush()
    print(*map(printable, text.split("\n")), sep="\n", file=sys.stderr, flush=True)


def say_json(result: object) -> None:
    """The result as one line of ASCII. Cards, which are integers too, are written as "As"."""
    print(to_json(result))


def to_json(result: object) -> str:
    return json.dumps(_spelled(result), allow_nan=False)


def _spelled(value: object) -> object:
    if isinstance(value, dict):
        return {_spelled(key): _spelled(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_spelled(item) for item in value]
    return str(value) if isinstance(value, Card) else value


def cards_text(cards: Iterable[Card]) -> Text:
    """Cards with spaces between them: "A♥ Q♦" in colour on a terminal, else "Ah Qd"."""
    marks = SUIT_SYMBOLS if _can_draw(SUIT_SYMBOLS) else SUIT_LETTERS
    return Text(" ").join(
        Text(
            str(card) if card == JOKER else str(card)[0] + marks[suit_index(card)],
            COLOURS[card.suit],
        )
        for card in cards
    )


def bar(share: float, width: int = 20) -> Text:
    """A bar that fills a share, 0 to 1, of the width. Without block characters it is of #."""
    if not _can_draw(EIGHTHS):
        return Text("#" * round(share * width), "cyan")
    full, part = divmod(round(share * width * 8), 8)
    return Text((EIGHTHS[-1] * full + EIGHTHS[part]).rstrip(), "cyan")


def table(rows: Iterable[Sequence[Cell]], *, header: Sequence[str] = (), align: str = "") -> None:
    """Rows in columns, never wrapped or cut, so that output is the same at any width.

    `align` has "<" or ">" for each of the first columns, and the rest are "<".
    Rows may be short, and a column with nothing in it is left out.
    """
    lines = [[Text(name, "bold") for name in header], *rows] if header else list(rows)
    columns = zip_longest(*lines, fillvalue="")
    widths = [max(cell_len(str(cell)) for cell in column) for column in columns]
    for cells in lines:
        padded = [
            _padded(cell, width, right=align[place : place + 1] == ">")
            for place, (cell, width) in enumerate(zip(cells, widths, strict=False))
            if width
        ]
        line = Text(GAP).join(padded)
        line.rstrip()
        say(line)


def _padded(cell: Cell, width: int, *, right: bool) -> Text:
    space = " " * (width - cell_len(str(cell)))
    return Text.assemble(space, cell) if right else Text.assemble(cell, space)
