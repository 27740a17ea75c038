"""The cribbage show of every hand, and advice on one discard."""

from collections.abc import Iterator
from itertools import chain, combinations
from math import comb, isclose
from statistics import fmean

import numpy as np
from cribbage_scorer.cribbage_scorer import show_calc_score

from benchmarks.harness import Row, agree, timed
from handscore import cribbage_many, parse_cards
from handscore.cards import DECK
from handscore.cribbage import discards

PEER = "cribbage-scorer, from a sample"
PEER_CARDS = [(card.low_rank, card.suit.upper()) for card in DECK]
SAMPLE = 20_000


def for_peer(hands: list, starters: list) -> list[tuple]:
    """The peer's arguments, made before it is timed."""
    return [
        (PEER_CARDS[starter], [PEER_CARDS[card] for card in hand])
        for hand, starter in zip(hands, starters, strict=True)
    ]


def every_hand() -> Iterator[Row]:
    fours = np.fromiter(chain(*combinations(range(52), 4)), np.uint8).reshape(-1, 4)
    hands = np.concatenate([fours[(fours != card).all(axis=1)] for card in range(52)])
    starters = np.arange(52, dtype=np.uint8).repeat(comb(51, 4))
    ours = timed("handscore", lambda: cribbage_many(hands, starters, threads=1))

    sample = np.random.default_rng(1).choice(len(hands), SAMPLE)
    deals = for_peer(hands[sample].tolist(), starters[sample].tolist())
    scale = len(hands) / SAMPLE
    theirs = timed(PEER, lambda: [show_calc_score(*deal)[0] for deal in deals], scale=scale)
    agree(ours.answer[sample].tolist() == theirs.answer, PEER)
    yield Row(f"`cribbage_many`, all {len(hands):,} hands", ours, theirs, 500)


def one_discard() -> Iterator[Row]:
    """The peer's sample is every deal for one of the fifteen discards."""
    dealt = parse_cards("5h 5c 6d 7s Jh Kc")
    unseen = [card for card in DECK if card not in dealt]
    choices = discards(dealt, dealer=True, opponent="random")
    best = choices[0]
    others = [(pair, s) for pair in combinations(unseen, 2) for s in unseen if s not in pair]
    hands = for_peer([best.keep] * len(unseen), unseen)
    cribs = for_peer([best.discard + pair for pair, _ in others], [s for _, s in others])

    def averages() -> tuple[float, float]:
        hand = fmean(show_calc_score(*deal)[0] for deal in hands)
        return hand, fmean(show_calc_score(*deal, crib=True)[0] for deal in cribs)

    theirs = timed(PEER, averages, scale=len(choices))
    agree(all(map(isclose, theirs.answer, (best.hand, best.crib))), PEER)
    for opponent in ("random", "skilled"):
        ours = timed("handscore", lambda o=opponent: discards(dealt, dealer=True, opponent=o))
        yield Row(f"`cribbage.discards`, six cards, {opponent} opponent", ours, theirs, 200)


def rows() -> Iterator[Row]:
    yield from every_hand()
    yield from one_discard()
