"""A player, as the equity engines take one: a hand, a partly known hand, or a range."""

import re
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from handscore.cards import Card, HandLike, InputError, parse_cards, quote
from handscore.cards.errors import printable
from handscore.odds.range import Range, combos_in
from handscore.odds.ranges.patterns import rows_of
from handscore.odds.ranges.reading import exact_cards
from handscore.poker.deal import check_deck, check_hole
from handscore.poker.game import Game

PlayerLike: TypeAlias = Range | HandLike

TEXT_LENGTH = 40


@dataclass(frozen=True, eq=False)
class Holding:
    """What a player may hold. Cards that a row lacks are dealt at random.

    combos: one or more distinct rows of card codes, each sorted. "random" is one row of no cards.
    weights: one to a row, all above 0.
    text: short, for display.
    """

    combos: NDArray[np.uint8]
    weights: NDArray[np.float64]
    text: str


def read_player(player: PlayerLike, game: Game) -> Holding:
    """Exact cards, no more than a hand has, are one hand. Any other text is a range."""
    if isinstance(player, Range):
        return _from_range(player, game, str(player))
    if not isinstance(player, str):
        return _from_cards(parse_cards(player), game)
    if cards := known_cards(player, game):
        return _from_cards(cards, game)
    return _from_range(Range(player, game=game), game, player)


def known_cards(text: str, game: Game) -> tuple[Card, ...]:
    """The cards of a text that is one hand, such as "Ah, Qd" or "AsKs**". A range has none."""
    # With separators, stars could belong to several terms.
    stars = 0 if re.search(r"[\s,;-]", text.strip()) else text.count("*")
    cards = exact_cards(text.replace("*", "") if stars else text, game)
    return cards if game.hole is None or len(cards) + stars <= game.hole else ()


def _from_cards(cards: tuple[Card, ...], game: Game) -> Holding:
    if not cards:
        raise InputError('The hand has no cards. Give some, or "random" for any hand.')
    lacking = (game.hole or len(cards)) - len(cards)
    if lacking < 0:
        check_hole(game, cards)
    check_deck(game, {"the hand": cards})
    text = "".join(map(str, cards)) + ("" if game.stud else "*" * lacking)
    return Holding(np.array([sorted(cards)], np.uint8), np.ones(1), text)


def _from_range(hands: Range, game: Game, text: str) -> Holding:
    combos = combos_in(game, hands)
    if not combos:
        raise InputError(f'The range {quote(text)} has no hands. Give some, or "random" for any.')
    if combos.everything:
        return Holding(np.empty((1, 0), np.uint8), np.ones(1), shortened(text))
    return Holding(rows_of(combos.keys, combos.size), combos.weights.copy(), shortened(text))


def shortened(text: str) -> str:
    """Range text on one line, cut after a term if it is long."""
    text = printable(" ".join(text.split(maxsplit=TEXT_LENGTH)))
    if len(text) <= TEXT_LENGTH:
        return text
    start = text[: TEXT_LENGTH - 3]
    return start[: max(start.rfind(","), start.rfind(" ")) + 1 or None] + "..."
