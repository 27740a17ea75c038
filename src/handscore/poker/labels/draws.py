"""Draws: what the cards to come could make. Each needs a hole card, and in Omaha two."""

from collections.abc import Sequence

from handscore.cards import Card, rank_index, suit_index
from handscore.poker.labels.rules import FLOP, RIVER, LabelRules, ranks_of

OVERCARDS, BACKDOOR = "overcards", "backdoor flush draw"
GUTSHOT, OPEN_ENDED, WRAP = "gutshot", "open-ended", "wrap"
FLUSH_DRAW, NUT_FLUSH_DRAW, COMBO_DRAW = "flush draw", "nut flush draw", "combo draw"

# Users store a draw's bit, so none may move.
DRAWS = (OVERCARDS, BACKDOOR, GUTSHOT, OPEN_ENDED, WRAP, FLUSH_DRAW, NUT_FLUSH_DRAW, COMBO_DRAW)
"""The labels of draws. A hand may have several."""

WRAP_OUTS = 9


def draws_of(
    rules: LabelRules, category: str, hole: Sequence[Card], board: Sequence[Card]
) -> tuple[tuple[str, ...], int]:
    """The draws of a hand of some category, and how many unseen cards give it a straight."""
    if len(board) == RIVER:
        return (), 0
    found, outs = [], 0
    if category in rules.below_straight:
        own, shared = ranks_of(hole), ranks_of(board)
        if (own >> shared.bit_length()).bit_count() >= 2:
            found.append(OVERCARDS)
        if ranks := _straight_ranks(rules, own, shared):
            name, outs = _straight_draw(rules, ranks, hole)
            found += [name] if outs else []
    if category in rules.below_flush:
        found += _flush_draws(rules, hole, board)
    if outs and FLUSH_DRAW in found:
        found.append(COMBO_DRAW)
    return tuple([name for name in DRAWS if name in found]), outs


def _straight_ranks(rules: LabelRules, own: int, shared: int) -> int:
    """The ranks that would give a straight, and a better one than they give the board."""
    ranks = for_all = 0
    for straight in rules.straights:
        needed = straight & ~shared
        if needed.bit_count() > 3:
            continue
        missing = needed & ~own
        if rules.is_omaha:
            if (straight & own).bit_count() >= 2 and missing.bit_count() <= 1:
                ranks |= missing or needed  # With none missing, three hole cards cannot all play.
        elif needed.bit_count() == 1:
            for_all |= needed
        elif missing.bit_count() == 1:
            ranks |= missing & ~for_all
    return ranks


def _straight_draw(rules: LabelRules, ranks: int, hole: Sequence[Card]) -> tuple[str, int]:
    """The name of a draw to some ranks, and its outs. An Omaha hand may hold some of them."""
    outs = 4 * ranks.bit_count() - sum([ranks >> rank_index(card) & 1 for card in hole])
    if rules.is_omaha and outs >= WRAP_OUTS:
        return WRAP, outs
    return GUTSHOT if ranks.bit_count() == 1 else OPEN_ENDED, outs


def _flush_draws(rules: LabelRules, hole: Sequence[Card], board: Sequence[Card]) -> list[str]:
    own, shared = [suit_index(card) for card in hole], [suit_index(card) for card in board]
    found = []
    for suit in set(own):
        held = own.count(suit)
        if rules.is_omaha and held < 2:
            continue
        suited = min(held, 2) + shared.count(suit)
        if suited == 3 and len(board) == FLOP:
            found.append(BACKDOOR)
        elif suited == 4:
            found.append(FLUSH_DRAW)
            if _nut_card(rules, suit, board) in hole:
                found.append(NUT_FLUSH_DRAW)
    return found


def _nut_card(rules: LabelRules, suit: int, board: Sequence[Card]) -> Card:
    """The highest card of a suit that is not on the board."""
    deck = reversed(rules.game.copies)
    return next(card for card in deck if suit_index(card) == suit and card not in board)
