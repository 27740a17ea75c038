"""A few patterns that name just the combos of a range, for hands of any size.

A hand that no pattern names yet grows into one: a card at a time loses its suit and then its
rank, as long as every hand that fits has the same weight. Cards that the board has blocked would
stop all growth, so they are let in, and then taken out by narrower terms of weight 0.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from handscore.cards import JOKER
from handscore.ranges.combos import MAX_COMBOS, Combos
from handscore.ranges.patterns import Keys, Pattern, combos, count, rank_of, rows_of

MAX_PATTERNS = 20_000  # After so many, the other hands are listed one by one.
MAX_OVERLAP = 5_000_000  # After naming so many hands, stars stop: reading has a limit too.


def cover(hands: Combos) -> Iterator[tuple[Pattern, float]]:
    """Terms with their weights. The hands must be listed ones."""
    rows = rows_of(hands.keys, hands.size)
    blocked = _blocked(hands, set(np.flatnonzero(np.bincount(rows.ravel())).tolist()))
    named = np.zeros(len(rows), np.int32)  # By how many of the patterns.
    found: list[tuple[list[tuple[Pattern, float]], Keys]] = []
    written = work = 0
    while written < MAX_PATTERNS and not named[place := named.argmin()]:
        weight = float(hands.weights[place])
        pattern = _grown(rows[place].tolist(), weight, hands, blocked, stars=work < MAX_OVERLAP)
        holes = (_holding(pattern, card) for card in blocked)
        terms = [(pattern, weight), *((h, 0.0) for h in holes if h and count(hands.deck, h))]
        places = np.searchsorted(hands.keys, _live(pattern, hands, blocked))
        named[places] += 1
        written += len(terms)
        work += sum(count(hands.deck, term) for term, _ in terms)
        found.append((terms, places))
    for terms, places in reversed(found):
        if named[places].min() > 1:  # Others name all of its hands.
            named[places] -= 1
        else:
            yield from terms
    rest = np.flatnonzero(named == 0)[::-1]
    for row, weight in zip(rows[rest].tolist(), hands.weights[rest].tolist(), strict=True):
        yield Pattern(tuple(row)), weight


def _blocked(hands: Combos, held: set[int]) -> list[int]:
    """The cards that no hand holds, if they are few enough to be a board and dead cards."""
    missing = [int(card) for card in hands.deck.cards if card not in held]
    return missing if 3 * len(missing) <= len(held) else []


def _live(pattern: Pattern, hands: Combos, blocked: list[int]) -> Keys:
    """The keys of the combos that fit and have no blocked card."""
    keys = combos(hands.deck, pattern)
    if not blocked:
        return keys
    is_blocked = np.zeros(JOKER + 1, bool)
    is_blocked[blocked] = True
    live: Keys = keys[~is_blocked[rows_of(keys, hands.size)].any(axis=1)]
    return live


def _grown(
    hand: list[int], weight: float, hands: Combos, blocked: list[int], *, stars: bool
) -> Pattern:
    def holds(pattern: Pattern) -> bool:
        if pattern.stars and count(hands.deck, pattern) > min(4 * len(hands.keys), MAX_COMBOS):
            return False
        return bool((hands.at(_live(pattern, hands, blocked)) == weight).all())

    pattern = Pattern(tuple(hand))
    for card in hand:
        others = tuple((Counter(pattern.cards) - Counter([card])).elements())
        any_suit = pattern._replace(cards=others, ranks=(rank_of(card), *pattern.ranks))
        any_card = pattern._replace(cards=others, stars=pattern.stars + 1)
        if card != JOKER:  # A joker has no suit to lose.
            if not holds(any_suit):
                continue
            pattern = any_suit
        if stars and holds(any_card):
            pattern = any_card
    return pattern


def _holding(pattern: Pattern, card: int) -> Pattern | None:
    """The part of a pattern that holds a card which it does not name."""
    ranks = list(pattern.ranks)
    if rank_of(card) in ranks:
        ranks.remove(rank_of(card))
        return Pattern((*pattern.cards, card), tuple(ranks), pattern.stars)
    if pattern.stars:
        return Pattern((*pattern.cards, card), pattern.ranks, pattern.stars - 1)
    return None
