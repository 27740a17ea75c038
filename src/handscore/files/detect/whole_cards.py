"""Finding the hand among columns whose cells hold whole cards."""

import re
from collections.abc import Sequence
from itertools import takewhile

from handscore.errors import InputError, keyword
from handscore.files.detect.cell_kinds import most
from handscore.files.detect.column_samples import ColumnSamples
from handscore.files.detect.name_kinds import UNNAMED, is_unnamed, meaning, normalized
from handscore.files.table.names import columns_text

UCI_HINT = (
    "If these are suits (1 to 4 for hearts, spades, diamonds, clubs) and ranks, add "
    + keyword("layout", "uci")
)
_USUAL_TEN = re.compile("t|10", re.IGNORECASE)
_ZERO_AS_TEN = re.compile("0[a-z]|[a-z]0", re.IGNORECASE)


def find_hand(columns: ColumnSamples, among: Sequence[str]) -> list[str]:
    """The one column of hands, or one column per card. Those that are named so come first."""
    with_cards = [name for name in among if columns.holds_cards(name)]
    sure = [name for name in with_cards if columns.surely_holds_cards(name)]
    if named := named_hands(columns, among):
        if sure and set(named) <= set(with_cards) - set(sure):
            raise _several(columns, with_cards)
        if len(named) == 1 and not columns.holds_single_cards(named[0]):
            return named
        return with_merged_columns(columns, _whole_series(columns, named, among), among)
    if not with_cards:
        return _by_name_alone(columns, among)
    return _by_cards_alone(columns, sure or with_cards, among)


def _by_cards_alone(
    columns: ColumnSamples, with_cards: Sequence[str], among: Sequence[str]
) -> list[str]:
    are_single = all(map(columns.holds_single_cards, with_cards))
    if len(with_cards) == 1 and not are_single:
        return list(with_cards)
    series = {meaning(name).series for name in with_cards if meaning(name).is_numbered}
    if all(meaning(name).series in series - {UNNAMED, ""} for name in with_cards):
        return _whole_series(columns, with_cards, among)
    if not are_single or len(set(map(_stem, with_cards))) > 1:
        raise _several(columns, with_cards)
    return _side_by_side(columns, [*with_cards, *_tens(columns, with_cards, among)], among)


def _stem(name: str) -> str | None:
    """A name without the number that ends it, or None if none does."""
    text = normalized(name)
    return text.rstrip("0123456789") if text[-1:].isdecimal() else None


def _tens(columns: ColumnSamples, with_cards: Sequence[str], among: Sequence[str]) -> list[str]:
    """The columns with only cells such as "0s", unless the other cards write a ten as T or 10."""
    if any(_USUAL_TEN.search(cell) for name in with_cards for cell in columns.values(name)):
        return []
    filled = filter(columns.holds_cards, among)
    return [name for name in filled if all(map(_ZERO_AS_TEN.fullmatch, columns.values(name)))]


def named_hands(columns: ColumnSamples, among: Sequence[str]) -> list[str]:
    """The columns with cards that are named as the hand, or as one of its cards."""
    named = [name for name in among if meaning(name).is_hand]
    return (
        [name for name in named if columns.surely_holds_cards(name)]
        or [name for name in named if columns.holds_cards(name)]
        or [name for name in named if columns.shows_cards(name, least=2)]  # "H2" may be an id.
    )


def _several(columns: ColumnSamples, names: Sequence[str]) -> InputError:
    return columns.unclear(f"the hand could be in the {columns_text(names)}")


def _whole_series(columns: ColumnSamples, names: Sequence[str], among: Sequence[str]) -> list[str]:
    """All of card1, card2 and so on, even one whose first cells are typos."""
    series, *others = {meaning(name).series for name in names}
    if others or not all(map(columns.holds_single_cards, names)):
        raise _several(columns, names)
    # A repeated heading gives card, card_2 and so on. Beside hand1, "hand" is something else.
    has_first = f"{series}1" in map(normalized, among)
    return [
        name
        for name in among
        if name in names
        or (meaning(name).series == series and (meaning(name).is_numbered or not has_first))
    ]


def _by_name_alone(columns: ColumnSamples, among: Sequence[str]) -> list[str]:
    """For when no cards show, since the first rows may all be empty or bad."""
    texts = [name for name in among if not columns.holds_numbers(name)]
    named = [name for name in texts if meaning(name).is_hand]
    if len({meaning(name).series for name in named}) == 1:
        return named
    if texts and len(columns.names) == 1:
        return texts
    if most(map(columns.holds_numbers, among)):
        raise columns.unclear("I see numbers, but no cards. " + UCI_HINT, "layout")
    raise columns.unclear("I see no column of cards")


def with_merged_columns(
    columns: ColumnSamples, names: Sequence[str], among: Sequence[str], *, first_holds: int = 1
) -> list[str]:
    """Each column with the unnamed columns of cards after it, as under a merged heading.

    They hold one card each, and the first at most `first_holds`.
    """

    def continues(name: str) -> bool:
        is_free = name in among and name not in names and is_unnamed(name)
        has_one_card = columns.holds_cards(name) and columns.holds_single_cards(name)
        return is_free and (has_one_card or columns.is_vacant(name))

    found = []
    for name in names:
        found.append(name)
        if columns.holds_single_cards(name) or columns.size(name) <= first_holds:
            later = list(takewhile(continues, columns.names[columns.names.index(name) + 1 :]))
            found += later if any(map(columns.holds_cards, later)) else []
    return found


def _side_by_side(
    columns: ColumnSamples, with_cards: Sequence[str], among: Sequence[str]
) -> list[str]:
    """From the first column of cards to the last, and any unnamed ones after it that are empty."""
    places = [among.index(name) for name in with_cards]
    start, end = min(places), max(places) + 1
    empty = takewhile(lambda name: is_unnamed(name) and columns.is_empty(name), among[end:])
    return [*among[start:end], *empty]
