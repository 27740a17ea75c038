"""A player, as the equity engines take one: a hand, a partly known hand, or a range."""

import re
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from handscore.cards import DECK, Card, HandLike, InputError, parse_cards, quote
from handscore.cards.card import CARDS
from handscore.cards.errors import printable
from handscore.odds.range import Range, combos_in, text_of
from handscore.odds.ranges.patterns import rows_of
from handscore.odds.ranges.reading import exact_cards
from handscore.poker.deal import check_deck, check_hole
from handscore.poker.game import Game

PlayerLike: TypeAlias = Range | HandLike

TEXT_LENGTH = 40

_NAMES = [str(card) for card in CARDS]
_CARDS = {str(card): card for card in DECK}


@dataclass(frozen=True, eq=False)
class Holding:
    """What a player may hold. Cards that a row lacks are dealt at random.

    combos: one or more distinct rows of card codes, each sorted. "random" is one row of no cards.
    weights: one to a row, all above 0.
    text: short, for display.
    size: the cards that were written, stars and all. A game of any size deals at least so many.
    """

    combos: NDArray[np.uint8]
    weights: NDArray[np.float64]
    text: str
    size: int


def read_player(player: PlayerLike, game: Game) -> Holding:
    """Exact cards, no more than a hand has, are one hand. Any other text is a range."""
    if isinstance(player, Range):
        return _from_range(player, game)
    if not isinstance(player, str):
        return _from_cards(parse_cards(player), game)
    if cards := known_cards(player, game):
        return _from_cards(cards, game, player.count("*"))
    return _from_range(Range(player, game=game), game)


def known_cards(text: str, game: Game) -> tuple[Card, ...]:
    """The cards of a text that is one hand, such as "Ah, Qd" or "AsKs**". A range has none."""
    if usual := _usual_cards(text, game):
        return usual
    # With separators, stars could belong to several terms.
    stars = 0 if re.search(r"[\s,;-]", text.strip()) else text.count("*")
    cards = exact_cards(text.replace("*", "") if stars else text, game)
    return cards if game.hole is None or len(cards) + stars <= game.hole else ()


def _usual_cards(text: str, game: Game) -> tuple[Card, ...]:
    """The quick way, for a hand that is spelled as output spells it: "AsKs" or "As Ks"."""
    step = 3 if text[2:3] == " " else 2
    if len(text) > step * (game.hole or 0) or (step == 3 and text[2::3].strip()):
        return ()
    try:
        return tuple([_CARDS[text[start : start + 2]] for start in range(0, len(text), step)])
    except KeyError:
        return ()


def _from_cards(cards: tuple[Card, ...], game: Game, stars: int = 0) -> Holding:
    if not cards:
        raise InputError('The hand has no cards. Give some, or "random" for any hand.')
    size = len(cards) + stars
    lacking = (game.hole or size) - len(cards)
    if lacking < 0:
        check_hole(game, cards)
    if len(set(cards)) < len(cards) or not game.copies.keys() >= set(cards):
        check_deck(game, {"the hand": cards})
    text = "".join([_NAMES[card] for card in cards]) + ("" if game.stud else "*" * lacking)
    return Holding(np.array([list(bytes(sorted(cards)))], np.uint8), np.array([1.0]), text, size)


def _from_range(hands: Range, game: Game) -> Holding:
    text = text_of(hands)
    combos = combos_in(game, hands)
    if not combos:
        raise InputError(f'The range {quote(text)} has no hands. Give some, or "random" for any.')
    if combos.everything:
        size = combos.size if "*" in text else 0  # "random" has no size of its own.
        return Holding(np.empty((1, 0), np.uint8), np.ones(1), shortened(text), size)
    rows = rows_of(combos.keys, combos.size)
    return Holding(rows, combos.weights.copy(), shortened(text), combos.size)


def shortened(text: str) -> str:
    """Range text on one line, cut after a term if it is long."""
    text = " ".join(text.split(maxsplit=TEXT_LENGTH))[: TEXT_LENGTH + 1]
    text = text if text.isprintable() else printable(text)
    if len(text) <= TEXT_LENGTH:
        return text
    start = text[: TEXT_LENGTH - 3]
    return start[: max(start.rfind(","), start.rfind(" ")) + 1 or None] + "..."
