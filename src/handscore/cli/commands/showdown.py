"""`handscore showdown`."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

import typer

from handscore.arguments import whole_number
from handscore.cards import parse_cards
from handscore.cli.options import (
    BugOption,
    DecksOption,
    GameOption,
    JokersOption,
    JsonOption,
    WildOption,
    examples,
    make_game,
)
from handscore.cli.output import Cell, cards_text, say, say_json, table
from handscore.errors import InputError
from handscore.poker.pots import Settlement, showdown
from handscore.poker.pots.seats import MAX_DIGITS
from handscore.poker.pots.settlement import story
from handscore.wording import quote

UNSEEN = "-"
_INTEGER = re.compile(rf"[-+]?[0-9]{{1,{MAX_DIGITS}}}")


def register(app: typer.Typer) -> None:
    app.command(
        "showdown",
        epilog=examples(
            'showdown AsAh KsKh QsJh --board "Qd 9c 7h 2s 3d" --chips 25,50,80',
            "showdown AhQd - AsQc --board Ad9s7h4c2d --chips 100,25,100 --folded 2 --button 1",
            "showdown AhKh QsQd --board 2h7h9c3d4s --board 2h7h9cJh5c --chips 500,500",
            "showdown As2s3dKh QcQdJhTh --board 4c5d8hQsKd --chips 40,40 --game omaha8",
        ),
    )(settle)


def settle(
    hands: Annotated[
        list[str],
        typer.Argument(
            metavar="HANDS", help=f"One to a seat, clockwise. {UNSEEN} is a hand that is not shown."
        ),
    ],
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
        typer.Option("--dead-money", metavar="N", help="Chips in the main pot that are no bet."),
    ] = 0,
    button: Annotated[
        int | None,
        typer.Option("--button", metavar="SEAT", help="The dealer's seat; by default, the last."),
    ] = None,
    game: GameOption = "holdem",
    decks: DecksOption = None,
    jokers: JokersOption = None,
    wild: WildOption = None,
    bug: BugOption = False,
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
    out = [_position(n, "A seat in --folded", holes) for n in _numbers(folded or [], "--folded")]
    board, *extra_boards = boards or [""]
    result = showdown(
        holes,
        board,
        stakes,
        game=make_game(game, decks, jokers, wild, bug),
        folded=out,
        dead_money=whole_number(dead_money, "--dead-money"),
        button=-1 if button is None else _position(button, "--button", holes),
        extra_boards=extra_boards,
    )
    if as_json:
        say_json(asdict(result))
    else:
        _show(result, holes, stakes, out)


def _numbers(texts: Sequence[str], option: str) -> list[int]:
    words = " ".join(texts).replace(",", " ").split()
    for word in words:
        if not _INTEGER.fullmatch(word):
            raise InputError(f"{option} takes whole numbers, as in 2,4, and has {quote(word)}.")
        if word.startswith("0") and word != "0":  # 1,000 must not pass for 1 and 0.
            raise InputError(f"{option} has {quote(word)}. Write 1000, not 1,000.")
    return [int(word) for word in words]


def _position(seat: int, name: str, holes: Sequence[str]) -> int:
    return whole_number(seat, name, 1, len(holes)) - 1


def _show(
    result: Settlement, holes: Sequence[str], stakes: Sequence[int], folded: Sequence[int]
) -> None:
    rows: list[list[Cell]] = [
        [
            str(seat + 1),
            cards_text(parse_cards(hole)),
            f"{stake:,}",
            f"{paid:,}",
            f"{paid - stake:+,}" if paid != stake else "0",
            "folded" if seat in folded else "",
        ]
        for seat, (hole, stake, paid) in enumerate(zip(holes, stakes, result.payouts, strict=True))
    ]
    table(rows, header=["Seat", "Hand", "Put in", "Paid", "Net"], align="><>>>")
    say()
    for paragraph in story(result):
        say(paragraph)
