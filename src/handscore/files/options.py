"""What to score and how, checked once, before any file is opened."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from handscore.arguments import as_integer, whole_number
from handscore.errors import InputError
from handscore.poker.game import Game, as_game
from handscore.wording import quote

COLUMNS = (
    "category", "strength", "description", "best", "points", "cribbage", "equity", "winner",
)  # fmt: skip
USUAL_COLUMNS = ("category", "strength", "points")

# One column, several with commas between them, or a list. A number counts columns from 1.
Names: TypeAlias = str | int | Sequence[str | int]


@dataclass(frozen=True, kw_only=True)
class ScoreOptions:
    """The arguments of `score_file` and `score_frame`. None means "find out from the table"."""

    game: Game
    columns: tuple[str, ...]
    hand: tuple[str, ...] | None
    board: tuple[str, ...] | None
    deal: tuple[str, ...] | None
    uci: bool
    keep: bool
    opponents: int
    trials: int | None
    seed: int
    sheet: str | None = None
    verbatim: bool = False

    @property
    def named(self) -> set[str]:
        """The columns asked for by name, in lower case. A row that holds one is the header."""
        given = (*(self.hand or ()), *(self.board or ()), *(self.deal or ()))
        return {name.casefold() for name in split(given) if not name.isdecimal()}


def make_options(
    *,
    game: str | Game,
    columns: Names | None,
    hand: Names | None,
    board: Names | None,
    deal: Names | None,
    layout: str | None,
    on_error: str,
    opponents: int,
    trials: int | None,
    seed: int,
) -> ScoreOptions:
    return ScoreOptions(
        game=as_game(game),
        columns=_columns(_names(columns, "columns"), has_deal=deal is not None),
        hand=_names(hand, "hand"),
        board=_names(board, "board"),
        deal=_names(deal, "deal"),
        uci=layout is not None and choice(layout, "layout", ["uci"]) == "uci",
        keep=choice(on_error, "way to handle errors", ["stop", "keep"]) == "keep",
        opponents=whole_number(opponents, "opponents", 1),
        trials=None if trials is None else whole_number(trials, "trials", 1),
        seed=whole_number(seed, "seed", 0, 2**64 - 1),
    )


def choice(value: object, kind: str, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value.lower() not in choices:
        raise InputError(f"I know no {kind} called {quote(value)}. Use: {', '.join(choices)}.")
    return value.lower()


def split(names: Iterable[str]) -> list[str]:
    return [part.strip() for name in names for part in name.split(",") if part.strip()]


def _names(value: object, argument: str) -> tuple[str, ...] | None:
    if value is None:
        return None
    names = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not all(isinstance(name, str) or as_integer(name) is not None for name in names):
        raise InputError(f"{argument} must be a name or a list of names, not {quote(value)}.")
    if argument != "board" and not split(map(str, names)):
        raise InputError(f"--{argument} names no column. Give one, or leave the option out.")
    return tuple(map(str, names))


def _columns(names: tuple[str, ...] | None, *, has_deal: bool) -> tuple[str, ...]:
    if names is None:
        return (*USUAL_COLUMNS, "winner") if has_deal else USUAL_COLUMNS
    columns = tuple(dict.fromkeys(choice(name, "column to add", COLUMNS) for name in split(names)))
    if "winner" in columns and not has_deal:
        raise InputError(
            "A winner is found among the rows of one deal. Name the column that tells deals "
            "apart with --deal."
        )
    return columns
