"""`handscore frequencies`."""

from typing import Annotated

import typer

from handscore.cli.declaring import add_command
from handscore.cli.options import GameOptions, JsonOption
from handscore.cli.output import say_json, say_table
from handscore.odds.frequencies import MAX_COUNTED

EXAMPLES = (
    "frequencies",
    "frequencies --cards 7",
    "frequencies --game shortdeck",
    "frequencies --decks 8 --wild 2",
)


def register(app: typer.Typer) -> None:
    add_command(app, "frequencies", frequencies_command, examples=EXAMPLES)


def frequencies_command(
    *,
    cards: Annotated[
        int | None,
        typer.Option(
            "--cards",
            metavar="N",
            help=f"The cards in a hand, up to {MAX_COUNTED}; by default, as many as play.",
        ),
    ] = None,
    rules: GameOptions,
    as_json: JsonOption = False,
) -> None:
    """Count the poker hands in each category, exactly.

    A hand is any choice of cards from the deck, and counts under the best that it makes.
    """
    from handscore.report.answers.frequencies import frequency_report

    report = frequency_report(rules.to_game(), cards)
    if as_json:
        say_json(report)
    else:
        say_table(report.table())
