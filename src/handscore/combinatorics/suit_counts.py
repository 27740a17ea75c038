"""In how many ways the cards of known ranks can take their suits.

A hand is a tuple of groups, one per rank. A set of its ranks is a mask of places in that tuple.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import comb, prod
from operator import add
from typing import NamedTuple, TypeAlias, TypeVar

SUITS = range(4)

BySuit: TypeAlias = tuple[int, ...]
State = TypeVar("State", bound=Hashable)


class RankGroup(NamedTuple):
    """How many cards of a rank are held, and how many natural ones the deck has in each suit."""

    held: int
    copies: BySuit


RankGroups: TypeAlias = tuple[RankGroup, ...]


def all_ways(groups: Iterable[RankGroup]) -> int:
    return prod(comb(sum(copies), held) for held, copies in groups)


@lru_cache(maxsize=1024)
def _suitings(group: RankGroup) -> dict[BySuit, int]:
    """From each way to spread a group over the suits, to the choices of cards that do so."""
    spreads = product(*(range(min(group.held, copies) + 1) for copies in group.copies))
    return {s: prod(map(comb, group.copies, s)) for s in spreads if sum(s) == group.held}


def _deal(
    groups: RankGroups, start: State, step: Callable[[State, BySuit], State]
) -> Counter[State]:
    """Give the groups their suits in turn, remembering only a state, and count the ways to each."""
    states = Counter({start: 1})
    for group in groups:
        before, states = states, Counter()
        for spread, choices in _suitings(group).items():
            for state, ways in before.items():
                states[step(state, spread)] += ways * choices
    return states


@lru_cache(maxsize=4096)
def flushes(groups: RankGroups, needed: int) -> int:
    """The ways in which some suit has the cards needed."""
    start: BySuit = (0, 0, 0, 0)
    lengths = _deal(groups, start, lambda held, spread: tuple(map(add, held, spread)))
    return sum(ways for held, ways in lengths.items() if max(held) >= needed)


def straight_flushes(groups: RankGroups, straights: Sequence[int], needed: int) -> int:
    """The ways in which some suit has the ranks needed from one of the straights."""
    places = [p for p in range(len(groups)) if any(straight >> p & 1 for straight in straights)]
    masks = tuple(sum((s >> p & 1) << new for new, p in enumerate(places)) for s in straights)
    others = all_ways(group for place, group in enumerate(groups) if place not in places)
    return others * _straight_flushes(tuple(groups[place] for place in places), masks, needed)


@lru_cache(maxsize=4096)
def _straight_flushes(groups: RankGroups, straights: tuple[int, ...], needed: int) -> int:
    makes = [
        any((ranks & straight).bit_count() >= needed for straight in straights)
        for ranks in range(1 << len(groups))
    ]
    # A state is four masks of ranks, one per byte. Each group pushes the earlier ones up a bit.
    hands = _deal(groups[::-1], 0, lambda masks, spread: masks << 1 | _present(spread))
    return sum(ways for masks, ways in hands.items() if any(map(makes.__getitem__, _bytes(masks))))


@lru_cache(maxsize=1024)
def _present(spread: BySuit) -> int:
    return int.from_bytes(map(bool, spread))


def _bytes(masks: int) -> bytes:
    return masks.to_bytes(len(SUITS))


def each_in_one_suit(groups: RankGroups, rank_sets: Iterable[int]) -> int:
    """The ways in which, for each set of ranks, all the cards of those ranks have one suit."""
    linked: list[int] = []  # Sets that share a rank share their suit.
    for ranks in rank_sets:
        joined = ranks | sum(other for other in linked if other & ranks)
        linked = [joined, *(other for other in linked if not other & ranks)]
    ways = all_ways(group for place, group in enumerate(groups) if not sum(linked) >> place & 1)
    for ranks in linked:
        members = [group for place, group in enumerate(groups) if ranks >> place & 1]
        ways *= sum(prod(comb(copies[suit], held) for held, copies in members) for suit in SUITS)
    return ways


@lru_cache(maxsize=4096)
def badugis(groups: RankGroups) -> tuple[tuple[int, int], ...]:
    """Each greatest number of cards of different ranks and suits, with its ways."""
    lengths: Counter[int] = Counter()
    for suit_sets, ways in _deal(groups, frozenset({0}), _with_another_rank).items():
        lengths[max(suits.bit_count() for suits in suit_sets)] += ways
    return tuple(lengths.items())


@lru_cache(maxsize=4096)
def _with_another_rank(suit_sets: frozenset[int], spread: BySuit) -> frozenset[int]:
    """The sets of suits that cards of different ranks can cover."""
    return suit_sets | {suits | 1 << suit for suits in suit_sets for suit in SUITS if spread[suit]}
