"""`handscore count`."""

from typing import Annotated

import typer

import handscore
from handscore.cli.options import JsonOption, examples
from handscore.cli.output import say_json
from handscore.cli.scores import score_json, show_score


def register(app: typer.Typer) -> None:
    app.command(epilog=examples("count 9H 10D JD 10C", "count 2h4h6hKh --json"))(count)


def count(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help="One hand.")],
    as_json: JsonOption = False,
) -> None:
    """Count the runs, pairs and kinds in a hand.

    Each of the longest runs scores its length, each pair scores 2, and a hand all of one suit
    scores its size. The ace is low.
    """
    score = handscore.count(" ".join(cards))
    if as_json:
        say_json(score_json(score))
    else:
        show_score(score)
