"""`handscore showdown`."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer

from handscore.arguments import whole_number
from handscore.cli.declaring import add_command
from handscore.cli.options import HoldemGameOptions, JsonOption
from handscore.cli.output import say, say_json, say_table
from handscore.errors import InputError
from handscore.poker.pots.seats import MAX_DIGITS
from handscore.poker.pots.settlement import showdown, story
from handscore.report.answers.showdown import seat_table
from handscore.wording import quote

UNSEEN = "-"
_INTEGER = re.compile(rf"[-+]?[0-9]{{1,{MAX_DIGITS}}}")

EXAMPLES = (
    'showdown AsAh KsKh QsJh --board "Qd 9c 7h 2s 3d" --chips 25,50,80',
    "showdown AhQd - AsQc --board Ad9s7h4c2d --chips 100,25,100 --folded 2 --button 1",
    "showdown AhKh QsQd --board 2h7h9c3d4s --board 2h7h9cJh5c --chips 500,500",
    "showdown As2s3dKh QcQdJhTh --board 4c5d8hQsKd --chips 40,40 --game omaha8",
)


def register(app: typer.Typer) -> None:
    add_command(app, "showdown", showdown_command, examples=EXAMPLES)


def showdown_command(
    hands: Annotated[
        list[str],
        typer.Argument(
            metavar="HANDS", help=f"One per seat, clockwise. {UNSEEN} is a hand that is not shown."
        ),
    ],
    *,
    chips: Annotated[
        list[str],
        typer.Option("--chips", metavar="N,N,...", help="All that each seat put in, in order."),
    ],
    boards: Annotated[
        list[str] | None,
        typer.Option("--board", metavar="CARDS", help="The board. Repeat it for several boards."),
    ] = None,
    folded: Annotated[
        list[str] | None,
        typer.Option("--folded", metavar="SEATS", help="The seats that folded, such as 2,4."),
    ] = None,
    dead_money: Annotated[
        int,
        typer.Option("--dead-money", metavar="N", help="Chips in the main pot that no seat bet."),
    ] = 0,
    button: Annotated[
        int | None,
        typer.Option("--button", metavar="SEAT", help="The dealer's seat; by default, the last."),
    ] = None,
    rules: HoldemGameOptions,
    as_json: JsonOption = False,
) -> None:
    """Pay the main pot and the side pots, and say why.

    Seats are numbered from 1. The game is holdem unless --game names another.
    """
    holes = ["" if hand == UNSEEN else hand for hand in hands]
    stakes = _numbers(chips, "--chips")
    if len(stakes) != len(holes):
        raise InputError(
            f"--chips needs one amount for each hand, {len(holes)} in all, and has {len(stakes)}. "
            "Join the amounts with commas and no spaces, as in 500,1000. Write 1000, not 1,000, "
            'and put quotes around a hand with spaces: "Ah Qd".'
        )
    folded_seats = _numbers(folded or [], "--folded")
    out = [_position(seat, "A seat in --folded", len(holes)) for seat in folded_seats]
    board, *extra_boards = boards or [""]
    result = showdown(
        holes,
        board,
        stakes,
        game=rules.to_game(),
        folded=out,
        dead_money=dead_money,
        button=-1 if button is None else _position(button, "--button", len(holes)),
        extra_boards=extra_boards,
    )
    if as_json:
        say_json(result)
        return
    say_table(seat_table(result, holes, stakes, out))
    say()
    for paragraph in story(result):
        say(paragraph)


def _numbers(texts: Sequence[str], flag: str) -> list[int]:
    words = " ".join(texts).replace(",", " ").split()
    for word in words:
        if not _INTEGER.fullmatch(word):
            raise InputError(f"{flag} takes whole numbers, as in 2,4, and has {quote(word)}.")
        if word.startswith("0") and word != "0":  # 1,000 must not pass for 1 and 0.
            raise InputError(f"{flag} has {quote(word)}. Write 1000, not 1,000.")
    return [int(word) for word in words]


def _position(seat: int, name: str, seats: int) -> int:
    """The command numbers seats from 1, and the library from 0."""
    return whole_number(seat, name, 1, seats) - 1
