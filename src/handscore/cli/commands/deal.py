"""`handscore deal`."""

from typing import Annotated

import typer

from handscore.cli.declaring import add_command
from handscore.cli.options import DeadOption, HoldemGameOptions, JsonOption
from handscore.cli.output import say, say_json, say_table

EXAMPLES = ("deal", "deal --players 3 --seed 7", "deal --game omaha8 --players 4")


def register(app: typer.Typer) -> None:
    add_command(app, "deal", deal_command, examples=EXAMPLES)


def deal_command(
    *,
    players: Annotated[
        int | None,
        typer.Option("--players", metavar="N", help="By default 6, if the deck has enough."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="The same seed deals the same cards.")
    ] = None,
    dead: DeadOption = "",
    rules: HoldemGameOptions,
    as_json: JsonOption = False,
) -> None:
    """Deal a table at random, and show who wins.

    The game is holdem unless --game names another.
    """
    from handscore.report.answers.deal import deal_report

    report = deal_report(players, game=rules.to_game(), seed=seed, dead=dead)
    if as_json:
        say_json(report)
        return
    if report.board:
        say(("Board: ", *report.board))
    say_table(report.best.table())
    say(report.best.comparison.reason)
