"""Tables whose cells are worded already. Each front end draws the cards and bars in its own way."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from handscore.cards import Card

# Text and cards in a line. Two cards in a row are shown with a space between them.
Phrase: TypeAlias = Sequence[str | Card]


class Bold(str):
    """Text that should stand out."""


class Bar(NamedTuple):
    """A bar that fills a share, from 0 to 1, of a width in characters."""

    share: float
    width: int = 20  # A matter of taste: each character is then 5%.


Cell: TypeAlias = str | Phrase | Bar


class TextTable(NamedTuple):
    """Rows of cells. A row may be shorter than the others.

    Attributes:
        align: "<" for left or ">" for right, for each of the first columns. The rest are left.
    """

    rows: Sequence[Sequence[Cell]]
    header: Sequence[str] = ()
    align: str = ""
