"""A row of a pay table, and the hands that fit it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from numbers import Real
from typing import Any

from handscore.arguments import whole_number
from handscore.cards.plain_data import field_data
from handscore.cards.spellings import RANK_LETTERS
from handscore.draw.shapes import SUITED
from handscore.errors import InputError
from handscore.poker.game import Game
from handscore.poker.game.deck_text import tidy_ranks
from handscore.poker.ranking import FLUSH, GROUPS, HIGH_CARD, STANDARD, STRAIGHT, STRAIGHT_FLUSH
from handscore.poker.tables.keys import UNITS, WILD
from handscore.wording import did_you_mean, is_one_line, quote

HAND_SIZE = 5
MAX_PAY = 10_000_000
PAY_STEPS = 1000  # Pays are added up in thousandths, so that equal holds come out exactly equal.
NOTHING = "nothing"


@dataclass(frozen=True)
class PayRow:
    """One row of a pay table. A hand fits it if the hand can be read as all that the row says.

    Attributes:
        name: What the machine calls it, such as `"jacks or better"`.
        pays: The payout per coin, with the coin itself included.
        category: A poker category. A better hand that contains it fits too. A row that is named for
            its category needs none, nor does one that asks only for wild cards and a kicker.
        ranks: The ranks that its first group may have, or its top card in a straight, as text such
            as `"JQKA"`. For a flush or a high card, the hand must hold one. Empty allows any.
        kicker: The ranks that a natural card beside the groups must have. Empty allows any.
        wilds: How many wild cards the hand may hold: a number or several. None allows any.
    """

    name: str
    pays: float
    category: str = ""
    ranks: str = ""
    kicker: str = ""
    wilds: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip() or not is_one_line(self.name):
            raise InputError(f"A row's name must be one line of text, not {quote(self.name)}.")
        try:
            vars(self).update(_tidy_fields(self))
        except InputError as error:
            raise InputError(f"The row {quote(self.name)}: {error}", option="pays") from None

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data."""
        return field_data(self)


def _tidy_fields(row: PayRow) -> dict[str, Any]:
    pays, category = _tidy_pays(row.pays), _tidy_category(row)
    wilds: Any = row.wilds
    if wilds is not None:
        given = wilds if isinstance(wilds, list | tuple | range) else [wilds]
        wilds = tuple(sorted({whole_number(n, "wilds", 0, HAND_SIZE) for n in given}))
    ranks, kicker = tidy_ranks(row.ranks), tidy_ranks(row.kicker, "kicker")
    return {"pays": pays, "category": category, "ranks": ranks, "kicker": kicker, "wilds": wilds}


def _tidy_category(row: PayRow) -> str:
    """With a category left out by mistake, "four aces" would pay for any ace."""
    given = str(row.category or row.name).lower()
    if given in STANDARD:
        return given
    if not row.category and not row.ranks and row.wilds is not None:
        return HIGH_CARD
    if given == "royal flush":
        raise InputError(f'a royal flush has the category "{STRAIGHT_FLUSH}" and the ranks "A".')
    listed = f"The categories: {', '.join(STANDARD)}."
    if not row.category:
        raise InputError(f"it needs a category. {listed}")
    guess = did_you_mean(given, STANDARD)
    raise InputError(f"{quote(row.category)} is no category. {guess}{listed}")


def _tidy_pays(pays: Any) -> float:
    if isinstance(pays, bool) or not isinstance(pays, Real) or not 0 <= pays <= MAX_PAY:  # type: ignore[operator]
        raise InputError(f"it must pay a number from 0 to {MAX_PAY:,}, not {quote(pays)}.")
    if round(float(pays), 3) != float(pays):
        raise InputError(f"it pays {quote(pays)}. Round that to three decimal places.")
    return int(float(pays)) if float(pays).is_integer() else float(pays)


def fitting_shapes(row: PayRow, game: Game) -> set[int]:
    """The shapes that fit a row. Some may be more than the deck can deal."""
    most = min(HAND_SIZE, sum(game.copies[card] for card in game.wild_cards))
    ranks, found = _symbols(game.ranks), set()
    for wilds in range(most + 1) if row.wilds is None else row.wilds:
        for needed in _natural_parts(row, game, wilds):
            if (free := HAND_SIZE - wilds - len(needed)) >= 0:
                start = wilds * UNITS[WILD] + sum(UNITS[symbol] for symbol in needed)
                found.update([start + rest for rest in _any_cards(ranks, free)])
    suited = {shape + SUITED for shape in found}
    return suited if row.category in (FLUSH, STRAIGHT_FLUSH) else found | suited


def _natural_parts(row: PayRow, game: Game, wilds: int) -> set[tuple[int, ...]]:
    """The ranks that a hand must hold, when wild cards stand for as much as they can."""
    parts = set()
    for pattern in _patterns(row, game):
        for kept in combinations(pattern, max(len(pattern) - wilds, 0)):
            if not row.kicker:
                parts.add(kept)
            elif len(pattern) < HAND_SIZE:
                parts |= {(*kept, rank) for rank in _symbols(row.kicker) if rank not in pattern}
    return parts


def _patterns(row: PayRow, game: Game) -> Iterator[Sequence[int]]:
    """Each set of ranks that makes the row's category, less its kickers."""
    every = _symbols(game.ranks)
    firsts = [rank for rank in every if not row.ranks or rank in _symbols(row.ranks)]
    if row.category in (STRAIGHT, STRAIGHT_FLUSH):
        for ranks, played in game.orders[0].straights.items():
            if played[0] - 2 in firsts:
                yield [rank - 2 for rank in ranks]
    elif groups := GROUPS.get(row.category):
        yield from _grouped(groups, firsts, every)
    else:
        yield from ([rank] for rank in firsts) if row.ranks else [[]]


def _grouped(
    groups: Sequence[int], firsts: Iterable[int], every: Sequence[int]
) -> Iterator[list[int]]:
    for first in firsts:
        if len(groups) == 1:
            yield [first] * groups[0]
        else:
            yield from ([first] * groups[0] + [r] * groups[1] for r in every if r != first)


def _symbols(letters: str) -> tuple[int, ...]:
    return tuple(map(RANK_LETTERS.index, letters))


@lru_cache(maxsize=32)
def _any_cards(ranks: tuple[int, ...], number: int) -> list[int]:
    return [*map(sum, combinations_with_replacement([UNITS[rank] for rank in ranks], number))]
