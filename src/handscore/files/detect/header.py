"""The top of a sheet or a text table: any title, and the header if there is one."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from handscore.cards.spellings import SUIT_FIRST
from handscore.errors import InputError
from handscore.files.detect.cell_kinds import (
    LABEL,
    STREET_NAME,
    are_labels,
    card_count,
    is_known_name,
    is_like_cards,
    is_number,
    is_rank_or_suit,
    is_value,
    plain,
)
from handscore.files.options import ScoreOptions
from handscore.files.summary import Tally
from handscore.files.table import check_names, free_names
from handscore.wording import quote

Row: TypeAlias = Sequence[str]

MAX_TITLE_ROWS = 100


class Top(NamedTuple):
    """The position of the header, if any, and of the first row below it."""

    header: int | None
    body: int


def filled(row: Row) -> list[str]:
    return [text for cell in row if (text := cell.strip())]


def names_cards(row: Row, options: ScoreOptions) -> bool:
    """Whether a row is surely a header."""
    cells, named = filled(row), options.named
    cards = sum(card_count(c) for c in map(str.lower, cells) if not LABEL.fullmatch(c))
    # Beside a card or a value, "flop" is more likely to say when a hand was folded.
    values = cards or any(map(is_value, cells))
    known = (c for c in cells if not (values and STREET_NAME.fullmatch(plain(c))))
    names = any(is_known_name(cell) or cell.casefold() in named for cell in known)
    names |= options.uci and any(re.fullmatch("s[01]", cell.casefold()) for cell in cells)
    return names and cards < 2


def holds_cards(row: Row) -> bool:
    cells = filled(row)
    if are_labels(cells):
        return False
    parts = sum(map(is_rank_or_suit, cells))
    return any(map(is_like_cards, cells)) or parts >= max(2, 0.75 * len(cells))


def find_top(rows: Sequence[Row], options: ScoreOptions, name: str) -> Top:
    """The header is the fullest row above the first cards, and one that names cards comes first."""
    above: list[Row] = []
    for position, row in enumerate(rows[:MAX_TITLE_ROWS]):
        if not names_cards(row, options) and (
            holds_cards(row) or _labels_are_cards(row, rows[position + 1 :], options, name)
        ):
            break
        above.append(row)
    below = rows[len(above) :]
    first = below[0] if below else []
    width, is_table = len(filled(first)), 2 * sum(map(_is_mixed, below)) > len(below)
    merits = {
        position: _merit(row, position, width, options)
        for position, row in enumerate(above)
        if (names_cards(row, options) or _could_be_names(row, first))
        # Even "Poker hands" cannot name several columns.
        and not (is_table and _is_title(row) and row[0].strip())
    }
    if merits:
        header = max(merits, key=merits.__getitem__)
        return Top(header, header + 1)
    titles = (not filled(row) or _is_title(row) for row in above)
    return Top(None, [*titles, False].index(False) if width > 1 else 0)


def _is_mixed(row: Row) -> bool:
    """Whether a row has several cells, and is not just one hand with commas in it."""
    cells = filled(row)
    return len(cells) > 1 and not is_like_cards(cells[0])


def _merit(row: Row, position: int, width: int, options: ScoreOptions) -> tuple[bool, int, int]:
    """Of "My hands" and then "hand", the second is the header. Of other equals, the first is."""
    cells = filled(row)
    is_lone = len(cells) == 1
    # "Hands" above several columns is likely a title, and "Hands, 200" a part of one.
    is_title = (is_lone and width > 1 and row[0].strip()) or any(map(is_number, cells[-1:]))
    names = names_cards(row, options) and not is_title
    return names, len(cells), position if names and is_lone else -position


def _is_title(row: Row) -> bool:
    """One cell of words. A spreadsheet pads it, but so it does a name with no cards beside it."""
    words = filled(row)
    return len(words) == 1 and not is_number(words[0]) and (len(row) == 1 or " " in words[0])


def _could_be_names(row: Row, below: Row) -> bool:
    """Names cover most columns, that of the cards among them. An index may have none."""
    cells, cards = filled(row), [at for at, cell in enumerate(below) if is_like_cards(cell)]
    if not cells or (cards and not filled(row[cards[0] : cards[0] + 1])):
        return False
    covered = len(cells) + (not row[0].strip())
    return 2 * covered > len(filled(below)) and (are_labels(cells) or not any(map(is_value, cells)))


def _labels_are_cards(row: Row, below: Sequence[Row], options: ScoreOptions, name: str) -> bool:
    """The names c1, c2 and c3 are also three clubs, in a file that writes suits first."""
    cells = filled(row)
    if not are_labels(cells) or not all(map(card_count, cells)):
        return False
    others = [cell.lower() for other in below[:MAX_TITLE_ROWS] for cell in filled(other)]
    if 2 * sum(cell in SUIT_FIRST for cell in others) < len(others):
        return False
    if options.hand:
        return True
    raise InputError(
        f"{name} starts with {quote(','.join(cells))}, which could be a header or a hand. "
        f"Give the columns by name (--hand {','.join(cells[:2])},...) if it is a header, "
        "or by number (--hand 1,2,...) if it is a hand."
    )


def column_names(
    rows: Sequence[Row],
    top: Top,
    lines: Sequence[int],
    name: str,
    options: ScoreOptions,
    tally: Tally,
) -> list[str]:
    """A different name for each column. Says what is left out above them, or renamed."""
    titles = [at for at in range(top.body) if at != top.header and filled(rows[at])]
    if titles:
        first, last = lines[titles[0]], lines[titles[-1]]
        span = f"line {first}" if first == last else f"lines {first} to {last}"
        text = quote(" ".join(filled(rows[titles[0]])))
        tally.note(f"{name}: left out the title on {span} ({text}).")
    if top.header is None:
        given = [""] * max(map(len, rows[top.body :]), default=1)
    else:
        given = [cell.strip() for cell in rows[top.header]]
        if not names_cards(given, options) and not are_labels(filled(given)):
            text = quote(" ".join(filled(given)))
            tally.note(f"{name}: took line {lines[top.header]} as the header ({text}).")
    check_names(given, name)
    names = free_names([cell or f"column_{number}" for number, cell in enumerate(given, 1)])
    for cell, unique in zip(given, names, strict=True):
        if cell and cell != unique:
            tally.note(f"{name}: {quote(cell)} names two columns, so one is {quote(unique)}.")
    return ["hand"] if top.header is None and len(names) == 1 else names
