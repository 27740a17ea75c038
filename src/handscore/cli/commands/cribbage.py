"""`handscore cribbage show`, `peg` and `discard`."""

from textwrap import fill
from typing import Annotated

import typer

from handscore.cli.declaring import add_command, examples_text
from handscore.cli.options import JsonOption
from handscore.cli.output import say, say_json, say_table
from handscore.report.answers.count import score_table

LINE_WIDTH = 80

SHOW_EXAMPLES = (
    "cribbage show 5h 5c 5d Js --starter 5s",
    "cribbage show 2h4h6h8h --starter Kc --crib",
)
PEG_EXAMPLES = ("cribbage peg Kd 9c 4h 5s 3d", "cribbage peg Kd 9c 9h --last")
DISCARD_EXAMPLES = (
    "cribbage discard 5h 5c 6d 7s Jh Kc --dealer",
    'cribbage discard 5h 5c 6d 7s Jh Kc --threw "6d 7s"',
    "cribbage discard 5h 5c 6d 7s Jh --players 3 --opponent random",
)


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Score cribbage, and advise on the discard.",
        epilog=examples_text([SHOW_EXAMPLES[0], PEG_EXAMPLES[0], DISCARD_EXAMPLES[0]]),
        no_args_is_help=True,
    )
    add_command(group, "show", show_command, examples=SHOW_EXAMPLES)
    add_command(group, "peg", peg_command, examples=PEG_EXAMPLES)
    add_command(group, "discard", discard_command, examples=DISCARD_EXAMPLES)
    app.add_typer(group, name="cribbage")


def show_command(
    cards: Annotated[
        list[str], typer.Argument(metavar="CARDS", help="The hand. Ranks alone will do.")
    ],
    starter: Annotated[
        str | None,
        typer.Option(
            "--starter", metavar="CARD", help="The card turned up; by default, the fifth."
        ),
    ] = None,
    crib: Annotated[
        bool, typer.Option("--crib", help="The cards are a crib, whose flush needs the starter.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Count a hand or a crib with the starter.

    A hand has four cards; or three or five, in five- and seven-card cribbage.
    """
    from handscore.cribbage.showing import show

    score = show(" ".join(cards), starter, crib=crib)
    if as_json:
        say_json(score)
    else:
        say_table(score_table(score))
        say(fill(f"{score.spoken.capitalize()}.", LINE_WIDTH, break_on_hyphens=False))


def peg_command(
    cards: Annotated[
        list[str],
        typer.Argument(metavar="CARDS", help="All played since the count was 0, in order."),
    ],
    last: Annotated[bool, typer.Option("--last", help="Nobody can play after it.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Score the newest card of the play."""
    from handscore.cribbage.pegging import peg

    score = peg(" ".join(cards), last=last)
    if as_json:
        say_json(score)
    else:
        say_table(score_table(score))
        say(f"The count is {score.count}.")


def discard_command(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help="All that you were dealt.")],
    dealer: Annotated[
        bool, typer.Option("--dealer", help="The crib is yours, or your partner's.")
    ] = False,
    players: Annotated[
        int, typer.Option("--players", metavar="N", help="2 have six cards each; 3 or 4 have five.")
    ] = 2,
    opponent: Annotated[
        str, typer.Option("--opponent", metavar="skilled|random", help="How the others throw.")
    ] = "skilled",
    threw: Annotated[
        str | None,
        typer.Option("--threw", metavar="CARDS", help="Your discard, to see what it gave up."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Rank every way to discard.

    The net is the average hand, plus the average crib if it is yours and minus it if not.
    The play is not part of the advice.
    """
    from handscore.report.answers.cribbage import discard_report

    hand = " ".join(cards)
    report = discard_report(hand, dealer=dealer, players=players, opponent=opponent, threw=threw)
    if as_json:
        say_json(report)
        return
    if dealer:
        say("The crib is yours, so the net is hand + crib.")
    else:
        say("The crib is not yours (add --dealer if it is), so the net is hand - crib.")
    say_table(report.table())
    if verdict := report.verdict():
        say(("* ", *verdict))
