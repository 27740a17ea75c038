"""A video poker machine's rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from os import PathLike
from typing import Any

from handscore.arguments import whole_number
from handscore.cards import HandLike
from handscore.cards.plain_data import attributes
from handscore.draw.analysis import Analysis, analysis_of
from handscore.draw.file import PAY_TABLE_FILE, NewPays, new_pays, read_settings, repaid
from handscore.draw.named import NAMED, standard_name
from handscore.draw.rows import HAND_SIZE, NOTHING, PayRow, fitting_shapes
from handscore.draw.shapes import dealt_shapes, shape_of
from handscore.errors import InputError, option
from handscore.poker.checks import HAND, check_deck, read_hole
from handscore.poker.game import Game
from handscore.wording import quote

MAX_ROWS = 64
MAX_JOKERS = 8
CHANGED = " (changed)"


@dataclass(frozen=True, kw_only=True)
class PayTable:
    """A video poker game: one deck, and what each hand pays.

    A hand is paid by the best-paying row that it fits, and of equal ones by the first. A table is
    frozen and hashable. A row that no hand can fit raises `InputError`.

    Attributes:
        rows: Up to 64 of `PayRow`.
        jokers: How many jokers the deck has, up to 8. They are wild.
        wild: The wild ranks or cards, as text such as `"2"` or `"Js Jh"`.
        name: What messages call the table. Equality ignores it.

    Examples:
        >>> PayTable.named("jacks-9/6", pays={"full house": 8, "flush": 5}).payout("As Ks 9s 4s 2s")
        5
    """

    rows: tuple[PayRow, ...]
    jokers: int = 0
    wild: str = ""
    name: str = field(default="this pay table", compare=False)

    def __post_init__(self) -> None:
        jokers = whole_number(self.jokers, "jokers", 0, MAX_JOKERS)
        vars(self).update(rows=_checked(self.rows), jokers=jokers, wild=self.game.wild)
        _ = self.row_by_shape  # It refuses a row that no hand fits.

    @staticmethod
    def named(name: str, *, pays: Mapping[str, float] | None = None) -> "PayTable":
        """Look up a table by name, and optionally change its pays.

        Args:
            name: A name such as `"jacks-9/6"`. Case and punctuation are ignored.
            pays: New pays per coin, by the names of their rows.
        """
        table = _named(standard_name(name))
        return table if pays is None else with_pays(table, new_pays(pays))

    @staticmethod
    def load(path: str | PathLike[str]) -> "PayTable":
        """Read a table from a TOML file.

        Args:
            path: The file. It has `[[rows]]`, or a `base` table with new `[pays]`, or both.
        """
        with PAY_TABLE_FILE.at(path) as file:
            return PayTable(**read_settings(file))

    @cached_property
    def game(self) -> Game:
        """The five-card game with this table's deck."""
        return Game(hole=HAND_SIZE, board=0, jokers=self.jokers, wild=self.wild, name=self.name)

    @property
    def results(self) -> tuple[str, ...]:
        """The rows' names, and then that of a hand that fits none."""
        return (*(row.name for row in self.rows), NOTHING)

    @property
    def result_pays(self) -> tuple[float, ...]:
        return (*(row.pays for row in self.rows), 0)

    @cached_property
    def row_by_shape(self) -> dict[int, int]:
        """For each shape that can be dealt, its place among the results."""
        found = dict.fromkeys(dealt_shapes(self.game, HAND_SIZE), len(self.rows))
        for place, row in sorted(enumerate(self.rows), key=lambda each: (each[1].pays, -each[0])):
            if not (fitting := fitting_shapes(row, self.game) & found.keys()):
                raise InputError(
                    f"No hand from this deck fits the row {quote(row.name)}. Check its category, "
                    "ranks, kicker and wilds, and the deck's wild cards.",
                    option="pays",
                )
            found.update(dict.fromkeys(fitting, place))
        return found

    def payout(self, hand: HandLike) -> float:
        """What five cards pay as they stand, per coin."""
        cards = read_hole(self.game, hand)
        check_deck(self.game, {HAND: cards})
        return self.result_pays[self.row_by_shape[shape_of(self.game, cards)]]

    def analyse(self) -> Analysis:
        """Play every deal in the best way, and find the exact return. It loads NumPy.

        Examples:
            >>> round(PayTable.named("jacks-9/6").analyse().expected_return, 6)
            0.995439
        """
        from handscore.draw.strategy import Strategy

        chances = Strategy(self.game, self.row_by_shape, self.result_pays).chances()
        return analysis_of(self.name, self.results, self.result_pays, chances)

    def to_dict(self) -> dict[str, Any]:
        """The table as plain data: one entry of `handscore paytable --json`."""
        return attributes(self, "name", "jokers", "wild", "rows")

    def __getstate__(self) -> dict[str, object]:
        return {f.name: getattr(self, f.name) for f in fields(self)}  # Without the caches.

    def __str__(self) -> str:
        return self.name


def _checked(rows: object) -> tuple[PayRow, ...]:
    if not isinstance(rows, list | tuple) or not all(isinstance(row, PayRow) for row in rows):
        raise InputError(f"rows must be a list of PayRow, not {quote(rows)}.", option="pays")
    if not 1 <= len(rows) <= MAX_ROWS:
        raise InputError(f"A pay table has 1 to {MAX_ROWS} rows, not {len(rows):,}.", option="pays")
    names = [NOTHING]
    for row in rows:
        if row.name.casefold() in names:
            raise InputError(
                f"Two results are called {quote(row.name)}. Rename the row.", option="pays"
            )
        names.append(row.name.casefold())
    return tuple(rows)


@lru_cache(maxsize=len(NAMED))
def _named(name: str) -> PayTable:
    return PayTable(name=name, **NAMED[name])


def with_pays(table: PayTable, pays: NewPays) -> PayTable:
    rows = tuple(repaid(table.rows, pays))
    name = table.name if rows == table.rows else table.name.removesuffix(CHANGED) + CHANGED
    return PayTable(rows=rows, jokers=table.jokers, wild=table.wild, name=name)


def as_pay_table(pays: str | PayTable) -> PayTable:
    return pays if isinstance(pays, PayTable) else PayTable.named(pays)


def both_given() -> InputError:
    """The error for a game beside a pay table."""
    either = option("pays") + " or " + option("game")
    return InputError("A pay table has its own deck. Give " + either + ", not both.")
