"""`handscore outs`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from handscore.cli.declaring import add_command
from handscore.cli.options import (
    BoardOption,
    DeadOption,
    HoldemGameOptions,
    JsonOption,
    SyntaxOption,
)
from handscore.cli.output import say, say_json, say_table
from handscore.poker.game import Game

if TYPE_CHECKING:
    from handscore.ranges.range import Range
    from handscore.ranges.reading import Syntax

EXAMPLES = (
    "outs AhKh --board 2h7h9c",
    'outs "Ah Kh" "Qs Qd" --board "2h 7h 9c"',
    'outs AhKh "88+,A9s" --board 2h7h9c',
    "outs As2s3dKh QcQhJhTh --board 4s7sQd --game omaha8",
    "outs AsKs9s4s2d 8c8dJh5c3h --game stud --dead 7s,Qs",
)


def register(app: typer.Typer) -> None:
    add_command(app, "outs", outs_command, examples=EXAMPLES)


def outs_command(
    hands: Annotated[
        list[str],
        typer.Argument(
            metavar="HANDS", help="Your hand, then any opponents' hands, or one range or @FILE."
        ),
    ],
    *,
    board: BoardOption = None,
    dead: DeadOption = "",
    syntax: SyntaxOption = "auto",
    rules: HoldemGameOptions,
    as_json: JsonOption = False,
) -> None:
    """List the next cards that take the lead, by what they make.

    With no opponents, they are the cards that improve the hand. Against a range, to lead is to
    beat more than half of it.
    """
    from handscore.odds.outs import outs, summary
    from handscore.report.answers.outs import beats_table, outs_table

    hand, *opponents = hands
    game = rules.to_game()
    result = outs(hand, board or "", _with_files(opponents, game, syntax), dead=dead, game=game)
    if as_json:
        say_json(result)
        return
    for line in summary(result):
        say(line)
    say_table(outs_table(result))
    if result.beats:
        say()
        say_table(beats_table(result))


def _with_files(opponents: list[str], game: Game, syntax: "Syntax") -> "Sequence[str | Range]":
    """The reader of files loads NumPy, so it is called only for a file or a forced syntax."""
    if syntax == "auto" and not any("@" in text or "." in text for text in opponents):
        return opponents
    from handscore.cli.players import read_players

    return read_players(opponents, game, syntax, are_opponents=True)
