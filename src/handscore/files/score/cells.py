"""From the cells of a table to card codes, with what is wrong with any row."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from handscore.batch.hands import side_by_side, trimmed
from handscore.batch.text import read_texts
from handscore.cards import NO_CARD
from handscore.cards.codes import code_of
from handscore.cards.spellings import RANK_WORDS, RANKS_HINT, SUIT_WORDS, visible
from handscore.combinatorics.arrays import Bytes, Indices
from handscore.files.detect.cell_kinds import MISSING, is_number
from handscore.files.detect.layout import Pair, Part
from handscore.files.table import RowFaults, as_text
from handscore.wording import quote

UCI_SUITS = SUIT_WORDS | {str(number): SUIT_WORDS[suit] for number, suit in enumerate("hsdc", 1)}
SUITS_HINT = "Suits are 1 to 4 (hearts, spades, diamonds, clubs), or c, d, h and s."
EMPTY, UNKNOWN = -1, -2
SAMPLE_STEP = 101


def read_cards(cells: pl.DataFrame, parts: Sequence[Part], rows: int) -> tuple[Bytes, RowFaults]:
    """The cards in some columns. Each fault starts with its column, and a row keeps its first."""
    pieces, faults = [], RowFaults()
    for part in parts:
        codes, found = _read_pair(cells, part) if isinstance(part, Pair) else _read(cells[part])
        pieces.append(codes)
        faults = found | faults
    return side_by_side(pieces, rows), faults


def cards_text(column: pl.Series) -> pl.Series:
    if isinstance(column.dtype, pl.Array):
        column = column.arr.to_list()
    if isinstance(column.dtype, pl.List) and column.dtype.inner in (pl.String, pl.Categorical):
        return column.cast(pl.List(pl.String)).list.join(" ")
    return as_text(column)


def _read(column: pl.Series) -> tuple[Bytes, RowFaults]:
    texts = cards_text(column)
    # Each unreadable text costs a call of the plain parser, so many NAs are emptied first.
    if texts.gather_every(SAMPLE_STEP).is_in(MISSING).any():
        texts = texts.set(texts.is_in(MISSING), "")
    codes, faults = read_texts(texts)
    located = {}
    for (row, fault), text in zip(faults.items(), texts.gather(list(faults)), strict=True):
        if text.strip() not in MISSING:
            located[row] = f"{_cell(column.name, text, str(fault))}: {fault}"
    return codes, located


def _cell(name: str, text: str, fault: str = "") -> str:
    return f"column {quote(name)}" + ("" if quote(text) in fault else f" ({quote(text)})")


def _read_pair(cells: pl.DataFrame, pair: Pair) -> tuple[Bytes, RowFaults]:
    texts = {name: as_text(cells[name]) for name in pair}
    suits, ranks = _look_up(texts[pair.suit], UCI_SUITS), _look_up(texts[pair.rank], RANK_WORDS)
    whole = (suits >= 0) & (ranks >= 0)
    faults = {}
    for row in np.flatnonzero(~whole & ((suits != EMPTY) | (ranks != EMPTY))).tolist():
        name, kind, hint = (
            (pair.suit, "suit", SUITS_HINT) if suits[row] < 0 else (pair.rank, "rank", RANKS_HINT)
        )
        text = texts[name][row] or ""
        fault = f"{quote(text)} is no {kind}" if text.strip() else f"The card has no {kind}"
        faults[row] = f"column {quote(name)}: {fault}. {hint}"
    codes = np.where(whole, _CODES[ranks, suits], NO_CARD).astype(np.uint8)
    return trimmed(codes[:, None]), faults


_CODES = np.array([[code_of(rank, suit) for suit in range(4)] for rank in range(15)])


def _look_up(texts: pl.Series, words: dict[str, int]) -> Indices:
    """The meaning of each cell. Only the few different cells are read one by one."""
    texts = texts.fill_null("")
    different = texts.unique()
    meanings = np.array([_meaning(text, words) for text in different], np.intp)
    return np.asarray(meanings[texts.cast(pl.Enum(different)).to_physical().to_numpy()])


def _meaning(text: str, words: dict[str, int]) -> int:
    word = visible(text).strip().strip("'\"")
    if not word or word in MISSING:
        return EMPTY
    if is_number(word) and (number := float(word.replace(",", "."))).is_integer():
        word = str(int(number))  # A spreadsheet or pandas may write 10 as 10.0.
    return words.get(word.lower(), UNKNOWN)
