"""The cards and chips at a showdown, read and checked. Messages count seats from 1."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any, TypeAlias

from handscore.cards import Card, InputError, parse_cards, whole_number
from handscore.cards.errors import counted, within
from handscore.cards.parse import in_order
from handscore.poker.deal import check_board, check_deck, check_hole
from handscore.poker.game import Game

MAX_SEATS = 52
MAX_BOARDS = 10
MAX_DIGITS = 100

Cards: TypeAlias = tuple[Card, ...]


def seat_name(seat: int) -> str:
    return f"seat {seat + 1}"


def listed(values: Any, name: str, example: str, most: int = MAX_SEATS) -> list[Any]:
    """An argument that must be a list, of at most so many entries."""
    with within(name):
        found = list(islice(in_order(values, f"a list such as {example}"), most + 1))
    if len(found) > most:
        raise InputError(f"{name} holds more than {most} entries, which is the limit.")
    return found


def read_chips(value: object, name: str) -> int:
    chips = whole_number(value, name)
    if chips >= 10**MAX_DIGITS:
        raise InputError(f"{name} has more than {MAX_DIGITS} digits, which is the limit.")
    return chips


def read_stakes(contributions: Iterable[int], seats: int) -> list[int]:
    amounts = listed(contributions, "contributions", "[100, 100]")
    if len(amounts) != seats:
        raise InputError(
            f"I have {counted(seats, 'hand')} and {counted(len(amounts), 'contribution')}. "
            "Give one of each for every seat, folded seats too."
        )
    return [
        read_chips(amount, f"The contribution of {seat_name(seat)}")
        for seat, amount in enumerate(amounts)
    ]


def read_live(folded: Iterable[int], seats: int) -> list[int]:
    """The seats that did not fold."""
    given = listed(list(folded) if isinstance(folded, Set) else folded, "folded", "[0, 2]")
    out = [whole_number(seat, "A position in folded", 0, seats - 1) for seat in given]
    for seat in out:
        if out.count(seat) > 1:  # As flags of 0 and 1 would, and they must not pass for seats.
            raise InputError(f"folded names {seat_name(seat)} twice. List each folded seat once.")
    if len(out) == seats:
        raise InputError("Everyone has folded, so nobody can win. Leave at least one seat in.")
    return [seat for seat in range(seats) if seat not in out]


def read_cards(
    game: Game, hands: Sequence[Any], boards: Sequence[Any], shown: Sequence[int]
) -> tuple[list[Cards], list[Cards]]:
    """Every hand and board. Only the seats that must show, and their boards, need all cards."""
    holes = {seat_name(seat): _cards(hand, seat_name(seat)) for seat, hand in enumerate(hands)}
    names = [f"board {n}" for n in range(1, len(boards) + 1)] if boards[1:] else ["the board"]
    shared = {name: _cards(board, name) for name, board in zip(names, boards, strict=True)}
    _check_boards(game, shared, complete=bool(shown))
    for seat, (name, hole) in enumerate(holes.items()):
        with within(name.capitalize()):
            if len(hole) > (game.hole or len(hole)):
                check_hole(game, hole)
            if seat in shown:
                _check_shown(game, hole, shared[names[0]])
    _check_one_deal(game, holes, shared)
    return list(holes.values()), list(shared.values())


def _cards(hand: Any, place: str) -> Cards:
    with within(place.capitalize()):
        return () if hand is None else parse_cards(hand)


def _check_shown(game: Game, hole: Cards, board: Cards) -> None:
    needed = game.hole or max(1, game.ranking.size - len(board))
    if len(hole) < needed:
        raise InputError(
            f"The hand has {counted(len(hole), 'card')}, and a showdown in {game} needs {needed}. "
            "Give all its cards, or mark the seat as folded."
        )


def _check_boards(game: Game, boards: Mapping[str, Cards], *, complete: bool) -> None:
    needed = game.board or max(map(len, boards.values()))
    for name, board in boards.items():
        check_board(game, board)
        if complete and len(board) < needed:
            shares = ", even those that another board shares" if len(boards) > 1 else ""
            raise InputError(
                f"{name.capitalize()} has {counted(len(board), 'card')}, and a showdown in {game} "
                f"needs {needed}. Give all its cards{shares}."
            )
    if len(boards) > 1 and (game.board == 0 or (complete and not needed)):
        raise InputError("There are several boards, with no cards on them. Leave them out.")


def _check_one_deal(game: Game, holes: Mapping[str, Cards], boards: Mapping[str, Cards]) -> None:
    """Boards share a card, as when a hand is run twice, by having it in the same place."""
    places: dict[str, Sequence[Card | None]] = dict(holes)
    dealt: set[tuple[int, Card]] = set()
    for name, board in boards.items():
        check_deck(game, {**holes, name: board})
        places[name] = [None if spot in dealt else spot[1] for spot in enumerate(board)]
        dealt.update(enumerate(board))
    try:
        check_deck(game, places)
    except InputError as error:
        raise InputError(f"{error} If boards share it, put it in the same place on each.") from None
