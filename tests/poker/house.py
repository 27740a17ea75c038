"""Rankings that no named game has, for tests of any order of categories."""

from handscore import Ranking


def ranking(categories, **rules):
    short = {"three": "three of a kind", "four": "four of a kind", "five": "five of a kind"}
    names = [short.get(name, name) for name in categories.split(", ")]
    return Ranking(categories=["high card", *names], **rules)


STRAIGHT_OVER_FLUSH = ranking(
    "pair, two pair, three, flush, straight, full house, four, straight flush"
)
ROYAL_ON_TOP = ranking(
    "pair, two pair, three, straight, flush, full house, four, five, straight flush"
)
UPSIDE_DOWN = ranking(
    "flush, straight, straight flush, pair, three, four, five, two pair, full house"
)
NO_STRAIGHT_FLUSH = ranking("pair, two pair, three, straight, flush, full house, four")
ONLY_STRAIGHT_FLUSH = ranking("pair, two pair, three, full house, four, straight flush")
FOUR_CARD = ranking("pair, two pair, straight, flush, three, straight flush, four", size=4)
THREE_CARD = ranking("pair, flush, straight, three, straight flush", size=3)
THREE_CARD_LOW = ranking("pair, flush, straight, three, straight flush", size=3, low=True)
FLUSH_BEFORE_PAIR_LOW = ranking("flush, pair, three, straight", size=3, low=True, ace="low")
TWO_CARD = ranking("pair", size=2)
ONE_CARD = Ranking(categories=["high card"], size=1)
ACE_TO_SIX = Ranking(low=True, ace="low")
