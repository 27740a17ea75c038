"""Checks that cards could have been dealt in a game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from handscore.cards import JOKER, Card, InputError, quote, spell
from handscore.cards.errors import counted
from handscore.poker.game import Game

# Cards by where they lie, such as "hand 2" or "the board". None skips a card counted elsewhere.
Places: TypeAlias = Mapping[str, Sequence[Card | None]]


def check_hole(game: Game, hole: Sequence[Card]) -> None:
    if not hole:
        raise InputError('The hand has no cards. Give some, such as "As Kd".')
    if game.hole is None or len(hole) == game.hole or (game.stud and len(hole) < game.hole):
        return
    wanted = f"up to {game.hole}" if game.stud else f"exactly {game.hole}"
    hint = " Give the board's cards as the board." if game.board and len(hole) > game.hole else ""
    raise InputError(
        f"{quote(spell(hole))} has {counted(len(hole), 'card')}, "
        f"and a hand in {game} has {wanted}.{hint}"
    )


def check_board(game: Game, board: Sequence[Card]) -> None:
    if game.board is not None and len(board) > game.board:
        allowed = f"a board of up to {game.board}" if game.board else "no board"
        raise InputError(
            f"The board {quote(spell(board))} has {counted(len(board), 'card')}, "
            f"and {game} has {allowed}."
        )


def check_deck(game: Game, places: Places) -> None:
    """Refuse cards that the deck cannot supply."""
    for card, seen in Counter(card for cards in places.values() for card in cards).items():
        if card is not None and seen > game.copies.get(card, 0):
            raise InputError(_too_many(game, card, seen, places))


def _too_many(game: Game, card: Card, seen: int, places: Places) -> str:
    sightings = [
        f"card {position} of {place}"
        for place, cards in places.items()
        for position, other in enumerate(cards, 1)
        if other == card
    ]
    where = ", ".join(sightings[:4]) + (", ..." if seen > 4 else "")
    times = "twice" if seen == 2 else f"{seen} times"
    if card == JOKER and not game.jokers:
        return f"Jk ({where}) is a joker, code 52, and {game} has none. Take it out, or add jokers."
    if card not in game.copies:
        return f"{card} ({where}) is not in the deck: {game} has only the ranks {game.ranks}."
    more = "jokers" if card == JOKER else "decks"
    return (
        f"{card} appears {times} ({where}), and the deck has only {game.copies[card]}. "
        f"Change a card, or play with more {more}."
    )
