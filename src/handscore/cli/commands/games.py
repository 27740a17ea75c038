"""`handscore games`."""

import typer

from handscore.cli.declaring import add_command
from handscore.cli.options import JsonOption
from handscore.cli.output import say_json, say_table

EXAMPLES = ("games", "games --json")


def register(app: typer.Typer) -> None:
    add_command(app, "games", games_command, examples=EXAMPLES)


def games_command(as_json: JsonOption = False) -> None:
    """List the games that --game takes.

    Names ignore case and punctuation. --json gives every rule of each game, and its other names.
    """
    from handscore.report.answers.games import GamesReport

    report = GamesReport()
    if as_json:
        say_json(report)
    else:
        say_table(report.table())
