"""The grid of two-card hands: pairs on the diagonal, suited above it, offsuit below."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.text import Text

from handscore.cards import JOKER, Card
from handscore.cli.output import is_terminal, say
from handscore.errors import InputError
from handscore.poker.game import Game
from handscore.ranges.classes import class_of, grid
from handscore.ranges.patterns import deck_of

# From 0 to 1. Each scale can be told apart without seeing red from green, and takes black text.
WEIGHT_COLOURS = ("#e8f1e4", "#93cf8f", "#3fa65b")
EQUITY_COLOURS = ("#e8763a", "#f6eec7", "#4292d6")


class Grid(NamedTuple):
    """A value from 0 to 1 for some classes, by their names. `measure` is "weight" or "equity"."""

    title: str
    measure: str
    names: list[list[str]]
    values: dict[str, float]

    def colour(self, value: float) -> tuple[int, ...]:
        """Red, green and blue, from 0 to 255."""
        low, middle, high = WEIGHT_COLOURS if self.measure == "weight" else EQUITY_COLOURS
        far, part = high if value > 0.5 else low, abs(2 * value - 1)
        ends = zip(bytes.fromhex(middle[1:]), bytes.fromhex(far[1:]), strict=True)
        return tuple(round(start + (end - start) * part) for start, end in ends)


def check_grid(game: Game, option: str, instead: str = "") -> None:
    if game.hole != 2:
        raise InputError(
            f"{option} draws the grid of two-card hands, and {game} does not deal two. "
            + (instead or "Leave it out.")
        )


def grid_of(
    title: str, measure: str, game: Game, combos: Iterable[tuple[Sequence[Card], float, float]]
) -> Grid:
    """The mean of each class, from combos with a value and a frequency. Jokers have no cell."""
    totals: dict[str, float] = defaultdict(float)
    counts: dict[str, float] = defaultdict(float)
    for cards, value, frequency in combos:
        if frequency and JOKER not in cards:
            name = str(class_of(cards))
            totals[name] += value * frequency
            counts[name] += frequency
    values = {name: totals[name] / counts[name] for name in totals}
    if measure == "weight":
        values = {name: value for name, value in values.items() if value}
    return Grid(title, measure, [list(map(str, row)) for row in grid(deck_of(game))], values)


def percent(value: float) -> str:
    """A whole percentage, which is 0 or 100 only if the value is."""
    whole = round(100 * value)
    return f"{min(max(whole, 1), 99) if 1e-9 < value < 1 - 1e-9 else whole}%"


def show_grid(cells: Grid) -> None:
    ranks = [row[place][0] for place, row in enumerate(cells.names)]
    say(Text("  " + "".join(f"{rank:>4} " for rank in ranks).rstrip(), "bold"))
    for rank, row in zip(ranks, cells.names, strict=True):
        line = Text.assemble((f"{rank} ", "bold"), *(_cell(cells, name) for name in row))
        if not is_terminal():
            line.rstrip()
        say(line)


def _cell(cells: Grid, name: str) -> Text:
    if name not in cells.values:
        return Text("   . ", "dim")
    value = cells.values[name]
    label = name if cells.measure == "weight" and value == 1 else percent(value)
    return Text(f"{label:>4} ", f"#000000 on #{bytes(cells.colour(value)).hex()}")
