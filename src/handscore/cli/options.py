"""The options that commands share. Each is a type for a parameter, with its default beside it."""

from dataclasses import replace
from typing import Annotated, Any

import typer

from handscore.poker.game import Game

# as_json: JsonOption = False
JsonOption = Annotated[bool, typer.Option("--json", help="Write the result as JSON.")]

# game: GameOption = None, or the name of the command's usual game
GameOption = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="NAME|FILE",
        help='A game that "handscore games" lists, or a house game in a .toml file.',
    ),
]

# decks: DecksOption = None, and likewise jokers, wild and board
DecksOption = Annotated[
    int | None, typer.Option("--decks", metavar="N", help="How many decks are shuffled together.")
]
JokersOption = Annotated[
    int | None, typer.Option("--jokers", metavar="N", help="How many jokers there are. All wild.")
]
WildOption = Annotated[
    str | None,
    typer.Option("--wild", metavar="CARDS", help='The wild ranks or cards: "2", "J K", "Js Jh".'),
]
BoardOption = Annotated[
    str | None, typer.Option("--board", metavar="CARDS", help="The cards that all hands share.")
]

# dead: DeadOption = ""
DeadOption = Annotated[
    str, typer.Option("--dead", metavar="CARDS", help="Other cards that are out of the deck.")
]

# bug: BugOption = False, and likewise ace_low
AceLowOption = Annotated[
    bool, typer.Option("--ace-low", help="The ace is the lowest card, and never the highest.")
]
BugOption = Annotated[
    bool,
    typer.Option("--bug", help="A joker is only an ace, unless it fills a straight or a flush."),
]


def make_game(
    name: str | None,
    decks: int | None = None,
    jokers: int | None = None,
    wild: str | None = None,
    bug: bool = False,
    *,
    ace_low: bool = False,
) -> Game:
    """The game of `--game`, or plain poker without it, with the changes that were asked for."""
    name = "poker" if name is None else name
    is_file = name.lower().endswith(".toml")
    changes: dict[str, Any] = {"decks": decks, "jokers": jokers, "wild": wild, "bug": bug or None}
    game = Game.load(name) if is_file else Game.named(name)
    if ace_low:
        changes["ranking"] = replace(game.ranking, ace="low")
        changes["split"] = game.split and replace(game.split, ace="low")
    return replace(game, **{key: value for key, value in changes.items() if value is not None})


def examples(*lines: str) -> str:
    """The end of a command's help. Each line is what follows the word "handscore"."""
    return "\n".join(["\b", "Examples:", *(f"  handscore {line}" for line in lines)])
