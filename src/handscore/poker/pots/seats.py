"""The cards and chips at a showdown, read and checked. Messages count seats from 1."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any, NamedTuple

from handscore.arguments import subject, whole_number
from handscore.cards import Card, parse_cards
from handscore.cards.parse import in_order
from handscore.errors import InputError, Place, marked, option, within
from handscore.poker.checks import (
    BOARD,
    Cards,
    are_different,
    check_board,
    check_deck,
    check_hole,
    player_place,
)
from handscore.poker.game import Game
from handscore.wording import counted, listing

MAX_SEATS = 52
MAX_BOARDS = 10
MAX_DIGITS = 100
_TOO_MANY_CHIPS = 10**MAX_DIGITS
_FOLDED_POSITION = "A position in " + option("folded")
_SEATS = [player_place("seat", number) for number in range(1, MAX_SEATS + 1)]


class Table(NamedTuple):
    """The cards at a showdown, checked. `live` has the seats that did not fold."""

    game: Game
    holes: list[Cards]
    boards: list[Cards]
    live: list[int]
    button: int

    def from_button(self, seat: int) -> int:
        return (seat - self.button - 1) % len(self.holes)


def seat_name(seat: int) -> str:
    return f"seat {seat + 1}"


def seat_names(seats: Sequence[int]) -> str:
    return ("seats " if len(seats) > 1 else "seat ") + listing([str(seat + 1) for seat in seats])


def listed(values: Any, name: str, example: str, most: int = MAX_SEATS) -> list[Any]:
    """Read an argument that must be a list, with at most `most` entries."""
    if type(values) in (list, tuple) and len(values) <= most:
        return list(values)
    with within(option(name), name):
        found = list(islice(in_order(values, f"a list such as {example}"), most + 1))
    if len(found) > most:
        raise InputError(option(name) + f" holds more than {most} entries, which is the limit.")
    return found


def read_chips(value: object, name: str) -> int:
    chips = whole_number(value, name)
    if chips >= _TOO_MANY_CHIPS:
        raise InputError(subject(name) + f" has more than {MAX_DIGITS} digits, which is the limit.")
    return chips


def read_stakes(contributions: Iterable[int], seats: int) -> list[int]:
    amounts = listed(contributions, "contributions", "[100, 100]")
    if len(amounts) != seats:
        raise InputError(
            f"I have {counted(seats, 'hand')} and {counted(len(amounts), 'contribution')}. "
            "Give one of each for every seat, folded seats too.",
            option="contributions",
        )
    if {*map(type, amounts)} == {int} and min(amounts) >= 0 and max(amounts) < _TOO_MANY_CHIPS:
        return amounts
    stakes = []
    for seat, amount in enumerate(amounts):
        with marked("contributions", player=seat + 1):
            stakes.append(read_chips(amount, f"The contribution of {seat_name(seat)}"))
    return stakes


def read_live(folded: Iterable[int], seats: int) -> list[int]:
    """The seats that did not fold."""
    given = listed(list(folded) if isinstance(folded, Set) else folded, "folded", "[0, 2]")
    out = [whole_number(seat, _FOLDED_POSITION, 0, seats - 1) for seat in given]
    for seat in out:
        if out.count(seat) > 1:  # This also catches a list of 0/1 flags, given for positions.
            raise InputError(
                option("folded") + f" names {seat_name(seat)} twice. List each folded seat once."
            )
    if len(out) == seats:
        raise InputError(
            "Everyone has folded, so nobody can win. Leave at least one seat in.", option="folded"
        )
    return [seat for seat in range(seats) if seat not in out]


def read_cards(
    game: Game, hands: Sequence[Any], boards: Sequence[Any], shown: Sequence[int]
) -> tuple[list[Cards], list[Cards]]:
    """Parse and check all cards. Only the `shown` seats and their boards must be complete."""
    holes = _read_each(_SEATS, hands)
    shared = _read_each(_board_places(len(boards)), boards)
    _check_boards(game, shared, complete=bool(shown))
    first_board = next(iter(shared.values()))
    for seat, (place, hole) in enumerate(holes.items()):
        if len(hole) != game.hole:
            with place:
                if game.hole and len(hole) > game.hole:
                    check_hole(game, hole)
                if seat in shown:
                    _check_shown(game, hole, first_board)
    if not are_different(game, *holes.values(), *shared.values()):
        _check_one_deal(game, holes, shared)
    return list(holes.values()), list(shared.values())


def _board_places(boards: int) -> list[Place]:
    if boards == 1:
        return [BOARD]
    return [
        Place(f"board {number}", "board" if number == 1 else "extra_boards", board=number)
        for number in range(1, boards + 1)
    ]


def _read_each(places: Sequence[Place], hands: Sequence[Any]) -> dict[Place, Cards]:
    cards = {}
    for place, hand in zip(places, hands, strict=False):
        try:
            cards[place] = () if hand is None else parse_cards(hand)
        except InputError as error:
            raise place.locate(error) from None
    return cards


def _check_shown(game: Game, hole: Cards, board: Cards) -> None:
    needed = game.hole or max(1, game.ranking.size - len(board))
    if len(hole) < needed:
        raise InputError(
            f"The hand has {counted(len(hole), 'card')}, and a showdown in {game} needs {needed}. "
            "Give all its cards, or mark the seat as folded."
        )


def _check_boards(game: Game, boards: Mapping[Place, Cards], *, complete: bool) -> None:
    needed = game.board or max(map(len, boards.values()))
    for place, board in boards.items():
        check_board(game, board)
        if complete and len(board) < needed:
            shares = ", even those that another board shares" if len(boards) > 1 else ""
            raise place.error(
                f"{place.label} has {counted(len(board), 'card')}, and a showdown in {game} "
                f"needs {needed}. Give all its cards{shares}."
            )
    if len(boards) > 1 and (game.board == 0 or (complete and not needed)):
        raise InputError("There are several boards, with no cards on them. Leave them out.")


def _check_one_deal(
    game: Game, holes: Mapping[Place, Cards], boards: Mapping[Place, Cards]
) -> None:
    """Check all cards against the deck. Boards may share a card only in the same position."""
    places: dict[Place, Sequence[Card | None]] = dict(holes)
    dealt: set[tuple[int, Card]] = set()
    for place, board in boards.items():
        check_deck(game, {**holes, place: board})
        places[place] = [None if (at, card) in dealt else card for at, card in enumerate(board)]
        dealt.update(enumerate(board))
    try:
        check_deck(game, places)
    except InputError as error:
        message = f"{error} If boards share it, put it in the same place on each."
        raise InputError(message, where=error.where, option=error.option) from None
