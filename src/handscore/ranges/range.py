"""The hands that a player may hold, each with a weight."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import fsum
from operator import and_, or_, sub
from typing import Any

import numpy as np

from handscore.cards import Card, HandLike, parse_cards, spell
from handscore.errors import InputError, Place, within
from handscore.poker.checks import check_deck
from handscore.poker.game import Game, as_game
from handscore.ranges.classes import class_means
from handscore.ranges.combos import Combos, every_hand
from handscore.ranges.files import read_range_text
from handscore.ranges.patterns import can_deal, count_hands, deck_of, key_of
from handscore.ranges.printing import write
from handscore.ranges.standard.reading import fits, read, whole_size
from handscore.text.source import Source, name_of
from handscore.wording import counted, quote


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Range:
    """A set of hands, called combos, each with a weight above 0 and up to 1.

    The text is a list of terms, separated by commas, spaces or line breaks:

    ```text
    AA  AKs  AKo  AK  AsKs  random      hand classes and single combos
    TT+  ATs+                           pairs go up to AA; kickers go up to AKs
    99-22  A5s-A2s  T9s-65s             everything between the two ends
    As*  AA**  AsKs**  QQ**+            a star is any card
    15%  5%-10%                         the top hands, by equity against random
    JTo:0.2  [50]AQo,KQs[/50]  0.5(AA)  weights
    ```

    Where two terms give a combo different weights, the term that lies within the other wins.

    A range is immutable and hashable, and works like a set. `a | b` gives each combo its greater
    weight, `a & b` gives it the lesser, and `a - b` removes the combos of `b`. Iterating gives the
    combos, `len()` counts them, `in` tests for one, and `str()` gives text for an equal range.

    Args:
        text: The terms.
        game: A game, or its name. It sets the deck and the number of cards in a combo.

    Attributes:
        game (Game): The game that the range was made for.

    Examples:
        >>> print(Range("TT+, AQs+, AK") - Range("AA"))
        KK-TT,AQs+,AKo
    """

    game: Game
    _combos: Combos
    _source: str | None
    _gone: tuple[Card, ...] = ()  # The cards that `without` removed.

    def __init__(self, text: str, *, game: str | Game = "holdem") -> None:
        if not isinstance(text, str):
            raise InputError(f'A range is text such as "TT+,AQs+", not {quote(text)}.')
        game = as_game(game)
        vars(self).update(game=game, _combos=read(text, game), _source=text)

    @staticmethod
    def load(path: Source, *, game: str | Game = "holdem") -> "Range":
        """Read a range from a file.

        Args:
            path: A file of range text, or a table with a hand and its weight in each row. It may
                be gzipped. `"-"` is standard input.
            game: A game, or its name.

        Raises:
            InputError: If the file cannot be read as a range, or has no hands in it.
        """
        text = read_range_text(path)
        with within(name_of(path), file=name_of(path)):
            if not (hands := Range(text, game=game)):
                raise InputError('There are no hands in it. Write some, such as "TT+,AQs+".')
        return hands

    def weight(self, hand: HandLike) -> float:
        """The weight of one exact hand, or 0 if it is not in the range.

        Examples:
            >>> Range("AA, KQo:0.5").weight("Kd Qs")
            0.5
        """
        cards, combos = parse_cards(hand), self._combos
        if combos and len(cards) != combos.size:
            raise InputError(
                f"{quote(spell(cards))} has {counted(len(cards), 'card')}, and the hands of this "
                f"range have {combos.size}."
            )
        if not can_deal(combos.deck, cards):
            return 0.0
        if not len(combos.keys):
            return combos.everything
        return float(combos.at(np.array([key_of(cards)]))[0])

    def items(self) -> Iterator[tuple[tuple[Card, ...], float]]:
        """Iterate over the combos as `(cards, weight)` pairs, highest cards first."""
        return self._combos.items()

    def without(self, cards: HandLike) -> "Range":
        """Remove the combos that some cards block, and return the range that is left.

        Args:
            cards: The blockers, such as the board or your own hand.

        Examples:
            >>> print(Range("AA").without("As"))
            AhAd,AhAc,AdAc
        """
        gone = parse_cards(cards)
        check_deck(self.game, {Place("the cards to remove", "cards"): gone})
        result = self._of(self._combos.without(gone))
        vars(result).update(_gone=self._gone + gone)
        return result

    def to_dict(self) -> dict[str, Any]:
        """The range as plain data: what `handscore range --json` writes.

        After `without`, shares are measured against the combos that can still be dealt.
        """
        combos, weight, possible = totals(self)
        return {
            "range": str(self),
            "combos": combos,
            "weight": weight,
            "share": weight / possible if possible else 0.0,
            "classes": class_weights(self) if self.game.hole == 2 else None,
        }

    def __len__(self) -> int:
        return len(self._combos)

    def __bool__(self) -> bool:
        return bool(self._combos)

    def __iter__(self) -> Iterator[tuple[Card, ...]]:
        return (hand for hand, _ in self.items())

    def __contains__(self, hand: HandLike) -> bool:
        return self.weight(hand) > 0

    def __or__(self, other: "Range") -> "Range":
        return self._with(other, or_) if isinstance(other, Range) else NotImplemented

    def __and__(self, other: "Range") -> "Range":
        return self._with(other, and_) if isinstance(other, Range) else NotImplemented

    def __sub__(self, other: "Range") -> "Range":
        return self._with(other, sub) if isinstance(other, Range) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._combos == other._combos if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._combos)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        game = "" if self.game == as_game("holdem") else f", game={self.game.name!r}"
        return f"Range({self._text!r}{game})"

    @cached_property
    def _text(self) -> str:
        return write(self._combos, self.game, self._source)

    def _of(self, combos: Combos) -> "Range":
        result = object.__new__(Range)
        vars(result).update(game=self.game, _combos=combos, _source=None)
        return result

    def _with(self, other: "Range", operation: Callable[[Combos, Combos], Combos]) -> "Range":
        ours, theirs = self._combos, combos_in(self.game, other)
        # In stud, "random" and an empty range combine with starting hands of any size.
        if self._has_any_size() and theirs:
            ours = replace(ours, size=theirs.size)
        elif other._has_any_size():
            theirs = replace(theirs, size=ours.size)
        if ours.size != theirs.size:
            raise InputError(
                f"One range has hands of {ours.size} cards and the other of {theirs.size}. "
                "Fill the shorter out with *."
            )
        return self._of(operation(ours, theirs))

    def _has_any_size(self) -> bool:
        combos = self._combos
        return not combos or (bool(combos.everything) and combos.size == whole_size(self.game))


def totals(hands: Range) -> tuple[int, float, int]:
    """A range's number of combos, their total weight, and how many combos can still be dealt."""
    combos = hands._combos
    if combos.everything:
        return combos.possible, combos.everything * combos.possible, combos.possible
    left = (copies - hands._gone.count(card) for card, copies in hands.game.copies.items())
    return len(combos), fsum(combos.weights), count_hands(left, combos.size)


def class_weights(hands: Range) -> dict[str, float]:
    """The mean weight of each two-card class in the range, over its unblocked combos."""
    weights = dict(hands.items())
    left = every_hand(deck_of(hands.game), 2).without(hands._gone)
    means = class_means((hand, weights.get(hand, 0.0), 1.0) for hand, _ in left.items())
    return {name: mean for name, mean in means.items() if mean}


def text_of(hands: Range) -> str:
    """The text that a range was made from, or its printed form if it has none."""
    return str(hands) if hands._source is None else hands._source


def combos_in(game: Game, hands: Range) -> Combos:
    """The combos of a range, for use in a game that deals the same hands as the range's own."""
    combos = hands._combos
    if combos.deck != deck_of(game) or not fits(combos.size, game):
        differs = "number of cards" if combos.deck == deck_of(game) else "deck"
        raise InputError(
            f"A range made for {hands.game} cannot be used here, in {game}: the {differs} "
            "is not the same. Make it with Range(text, game=...) for this game."
        )
    return combos
