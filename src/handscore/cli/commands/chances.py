"""`handscore chances`."""

from typing import Annotated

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
from handscore.errors import InputError

EXAMPLES = (
    "chances KsQs --board KdKh2s",
    'chances "TT+,AQs+" --board 2h7h9c',
    "chances As2s3dKh --board 4s7sQd --game omaha8",
    "chances AsKs9s --game stud --dead 7s,Qs",
)


def register(app: typer.Typer) -> None:
    add_command(app, "chances", chances_command, examples=EXAMPLES)


def chances_command(
    hand: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND", help='A hand, part of one, a range, "random", or @FILE with a range.'
        ),
    ],
    *,
    board: BoardOption = None,
    dead: DeadOption = "",
    syntax: SyntaxOption = "auto",
    rules: HoldemGameOptions,
    as_json: JsonOption = False,
) -> None:
    """Give the exact chance of ending in each category by the last card."""
    from handscore.cli.players import read_players
    from handscore.cli.progress import run_with_progress
    from handscore.report.answers.chances import chances_report

    if len(hand) > 1:
        raise InputError(
            "Chances are for one hand or one range. Put quotes around one that has spaces, and "
            "give other players' cards with --dead."
        )
    game = rules.to_game()
    (player,) = read_players(hand, game, syntax)
    report = run_with_progress(
        "Dealing",
        lambda show: chances_report(player, board or "", dead=dead, game=game, progress=show),
    )
    if as_json:
        say_json(report)
        return
    for turn, table in enumerate(report.tables()):
        if turn:
            say()
        say_table(table)
