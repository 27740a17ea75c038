"""`handscore outs`."""

from typing import Annotated

import typer

from handscore.cli.declaring import add_command
from handscore.cli.options import BoardOption, DeadOption, HoldemGameOptions, JsonOption
from handscore.cli.output import say, say_json, say_table

EXAMPLES = (
    "outs AhKh --board 2h7h9c",
    'outs "Ah Kh" "Qs Qd" --board "2h 7h 9c"',
    "outs As2s3dKh QcQhJhTh --board 4s7sQd --game omaha8",
    "outs AsKs9s4s2d 8c8dJh5c3h --game stud --dead 7s,Qs",
)


def register(app: typer.Typer) -> None:
    add_command(app, "outs", outs_command, examples=EXAMPLES)


def outs_command(
    hands: Annotated[
        list[str], typer.Argument(metavar="HANDS", help="Your hand, then any opponents' hands.")
    ],
    *,
    board: BoardOption = None,
    dead: DeadOption = "",
    rules: HoldemGameOptions,
    as_json: JsonOption = False,
) -> None:
    """List the next cards that take the lead, by what they make.

    With no opponents, they are the cards that improve the hand.
    """
    from handscore.odds.outs import headline, outs
    from handscore.report.answers.outs import outs_table

    hand, *opponents = hands
    result = outs(hand, board or "", opponents, dead=dead, game=rules.to_game())
    if as_json:
        say_json(result)
    else:
        say(headline(result))
        say_table(outs_table(result))
