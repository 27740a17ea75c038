"""The combinations that score."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, groupby, product
from math import prod

from handscore.cards import Card
from handscore.counting.score import Item

SHORTEST_RUN = 3
MOST_RUNS_LISTED = 16
FIFTEEN = 15


def runs(cards: Sequence[Card]) -> Iterator[Item]:
    """Each choice of cards that makes a run of the greatest length scores that length."""
    stretches = list(_stretches(cards))
    length = max([SHORTEST_RUN, *map(len, stretches)])
    for stretch in (stretch for stretch in stretches if len(stretch) == length):
        ways = prod(map(len, stretch))
        if ways > MOST_RUNS_LISTED:
            yield Item("run", tuple(chain(*stretch)), points=length * ways, ways=ways)
        else:
            yield from (Item("run", run, points=length) for run in product(*stretch))


def _stretches(cards: Sequence[Card]) -> Iterator[list[list[Card]]]:
    """Each unbroken sequence of ranks, ace low, with the cards grouped by rank."""
    by_rank: list[list[Card]] = [[] for _ in range(14)]
    for card in cards:
        by_rank[card.low_rank].append(card)
    return (list(stretch) for held, stretch in groupby(by_rank, key=bool) if held)


def pairs(cards: Sequence[Card]) -> Iterator[Item]:
    """Each two cards of one rank score 2."""
    for first, second in combinations(cards, 2):
        if first.rank == second.rank:
            yield Item("pair", (first, second), points=2)


def kinds(cards: Sequence[Card]) -> Iterator[Item]:
    """A hand all of one suit scores its size."""
    if len({card.suit for card in cards}) == 1:
        yield Item("kind", tuple(cards), points=len(cards))


def pips(card: Card) -> int:
    """What a card adds to a count: an ace 1, and a face card 10."""
    return min(card.low_rank, 10)


def fifteens(cards: Sequence[Card]) -> Iterator[Item]:
    """Each set of cards that adds to 15 scores 2. Every set is tried, so give only a few cards."""
    for size in range(2, len(cards) + 1):
        for chosen in combinations(cards, size):
            if sum(map(pips, chosen)) == FIFTEEN:
                yield Item("fifteen", chosen, points=2)
