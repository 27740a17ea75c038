"""A small set of patterns that covers exactly the combos of a range, for hands of any size.

The search is greedy. It takes a combo that is not covered yet and generalises it: one card at a
time drops its suit and then its rank, as long as all matching combos have the same weight. Blocked
cards would stop any generalisation, so patterns may include them, and narrower terms of weight 0
then remove them.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from handscore.cards import JOKER
from handscore.ranges.combos import MAX_COMBOS, Combos
from handscore.ranges.patterns import Keys, Pattern, combos, count, rank_of, rows_of

MAX_PATTERNS = 20_000  # Beyond this, the remaining combos are listed one by one.
MAX_OVERLAP = 5_000_000  # Past this many combos, no more stars: the parser has a limit too.
QUICK_OVERLAP = 200_000


def cover(hands: Combos, most: int | None = None) -> Iterator[tuple[Pattern, float]]:
    """The terms, with their weights. The combos must be listed, and not stored as `everything`.

    There are no terms at all if it would take more than `most` patterns, or long to find them.
    """
    rows = rows_of(hands.keys, hands.size)
    blocked = blocked_cards(hands)
    named = np.zeros(len(rows), np.int32)  # How many patterns cover each combo.
    found: list[tuple[list[tuple[Pattern, float]], Keys]] = []
    written = work = 0
    while written < MAX_PATTERNS and not named[place := named.argmin()]:
        if most is not None and (len(found) == most or work > QUICK_OVERLAP):
            return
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
        if named[places].min() > 1:  # Other patterns cover all its combos.
            named[places] -= 1
        else:
            yield from terms
    rest = np.flatnonzero(named == 0)[::-1]
    for row, weight in zip(rows[rest].tolist(), hands.weights[rest].tolist(), strict=True):
        yield Pattern(tuple(row)), weight


def blocked_cards(hands: Combos) -> list[int]:
    """The cards that no hand holds, if they are few enough to be a board and dead cards."""
    held = set(np.flatnonzero(np.bincount(rows_of(hands.keys, hands.size).ravel())).tolist())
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
    """The narrower pattern in which one of the ranks or stars is this card, if there is one."""
    ranks = list(pattern.ranks)
    if rank_of(card) in ranks:
        ranks.remove(rank_of(card))
        return Pattern((*pattern.cards, card), tuple(ranks), pattern.stars)
    if pattern.stars:
        return Pattern((*pattern.cards, card), pattern.ranks, pattern.stars - 1)
    return None
