"""`handscore outs`."""

from dataclasses import asdict
from typing import Annotated

import typer

from handscore.cli.options import (
    BoardOption,
    BugOption,
    DeadOption,
    DecksOption,
    GameOption,
    JokersOption,
    JsonOption,
    WildOption,
    examples,
    make_game,
)
from handscore.cli.output import cards_text, say, say_json, table
from handscore.wording import sentence


def register(app: typer.Typer) -> None:
    app.command(
        "outs",
        epilog=examples(
            "outs AhKh --board 2h7h9c",
            'outs "Ah Kh" "Qs Qd" --board "2h 7h 9c"',
            "outs As2s3dKh QcQhJhTh --board 4s7sQd --game omaha8",
            "outs AsKs9s4s2d 8c8dJh5c3h --game stud --dead 7s,Qs",
        ),
    )(show_outs)


def show_outs(
    hands: Annotated[
        list[str], typer.Argument(metavar="HANDS", help="Your hand, then any opponents' hands.")
    ],
    board: BoardOption = None,
    dead: DeadOption = "",
    game: GameOption = "holdem",
    decks: DecksOption = None,
    jokers: JokersOption = None,
    wild: WildOption = None,
    bug: BugOption = False,
    as_json: JsonOption = False,
) -> None:
    """List the next cards that take the lead, by what they make.

    With no opponents, they are the cards that improve the hand.
    """
    from handscore.odds.outs import ONLY_A_TIE, headline, outs

    rules = make_game(game, decks, jokers, wild, bug)
    result = outs(hands[0], board or "", hands[1:], dead=dead, game=rules)
    if as_json:
        say_json({**asdict(result), "chance": result.chance})
        return
    say(headline(result))
    table(
        (
            [sentence(name), str(len(cards)), cards_text(cards)]
            for name, cards in {**result.groups, ONLY_A_TIE: result.ties}.items()
            if cards
        ),
        align="<>",
    )
