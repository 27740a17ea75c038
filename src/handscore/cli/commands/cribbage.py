"""`handscore cribbage show`, `peg` and `discard`."""

from textwrap import fill
from typing import Annotated

import typer

from handscore import cribbage, parse_cards
from handscore.arguments import whole_number
from handscore.cli.discards import discards_json, find_throw, read_throw, show_discards
from handscore.cli.options import JsonOption, examples
from handscore.cli.output import say, say_json
from handscore.cli.scores import score_json, show_score
from handscore.cribbage.pegging import count_of
from handscore.cribbage.sizes import PLAYERS

LINE = 80

SHOW = ("cribbage show 5h 5c 5d Js --starter 5s", "cribbage show 2h4h6h8h --starter Kc --crib")
PEG = ("cribbage peg Kd 9c 4h 5s 3d", "cribbage peg Kd 9c 9h --last")
DISCARD = (
    "cribbage discard 5h 5c 6d 7s Jh Kc --dealer",
    'cribbage discard 5h 5c 6d 7s Jh Kc --threw "6d 7s"',
    "cribbage discard 5h 5c 6d 7s Jh --players 3 --opponent random",
)


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Score cribbage, and advise on the discard.",
        epilog=examples(SHOW[0], PEG[0], DISCARD[0]),
        no_args_is_help=True,
    )
    group.command(epilog=examples(*SHOW))(show)
    group.command(epilog=examples(*PEG))(peg)
    group.command(epilog=examples(*DISCARD))(discard)
    app.add_typer(group, name="cribbage")


def show(
    cards: Annotated[
        list[str], typer.Argument(metavar="CARDS", help="The hand, without the starter.")
    ],
    starter: Annotated[
        str, typer.Option("--starter", metavar="CARD", help="The card that was turned up.")
    ],
    crib: Annotated[
        bool, typer.Option("--crib", help="The cards are a crib, whose flush needs the starter.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Count a hand or a crib with the starter.

    A hand has four cards; or three or five, in five- and seven-card cribbage.
    """
    score = cribbage.show(" ".join(cards), starter, crib=crib)
    if as_json:
        say_json(score_json(score) | {"spoken": score.spoken})
    else:
        show_score(score)
        say(fill(f"{score.spoken.capitalize()}.", LINE, break_on_hyphens=False))


def peg(
    cards: Annotated[
        list[str],
        typer.Argument(metavar="CARDS", help="All played since the count was 0, in order."),
    ],
    last: Annotated[bool, typer.Option("--last", help="Nobody can play after it.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Score the newest card of the play."""
    pile = parse_cards(" ".join(cards))
    score = cribbage.peg(pile, last=last)
    if as_json:
        say_json(score_json(score) | {"count": count_of(pile)})
    else:
        show_score(score)
        say(f"The count is {count_of(pile)}.")


def discard(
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
    whole_number(players, "--players", PLAYERS[0], PLAYERS[-1])
    # First, since the second card of an unquoted --threw would pass for a seventh in the hand.
    throw = None if threw is None else read_throw(threw, players)
    choices = cribbage.discards(" ".join(cards), dealer=dealer, players=players, opponent=opponent)
    thrown = None if throw is None else find_throw(throw, choices)
    if as_json:
        say_json(discards_json(choices, thrown))
    else:
        say(
            "The crib is yours, so the net is hand + crib."
            if dealer
            else "The crib is not yours (add --dealer if it is), so the net is hand - crib."
        )
        show_discards(choices, thrown)
