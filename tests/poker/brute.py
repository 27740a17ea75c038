"""A second opinion: try every choice of cards and every substitution. It shares no code with the
ranker, and reads nothing from a game but its fields."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

LETTERS = "23456789TJQKA"
BADUGIS = ("one card", "two cards", "three cards", "badugi")
RUNS_AND_SUITS = ("straight", "flush", "straight flush")
PATTERNS = {
    (): "high card",
    (2,): "pair",
    (2, 2): "two pair",
    (3,): "three of a kind",
    (3, 2): "full house",
    (4,): "four of a kind",
    (5,): "five of a kind",
}


def value(letter, ranking):
    return 1 if letter == "A" and ranking.ace == "low" else LETTERS.index(letter) + 2


def top_of_straight(ranks, ladder, ranking):
    """The top rank if the ranks are neighbours on the deck's ladder, and otherwise None."""
    rungs = [*ladder[-1:], *ladder] if ranking.ace == "both" and ladder[-1] == 14 else ladder
    runs = [rungs[start : start + ranking.size] for start in range(len(rungs) - ranking.size + 1)]
    return max((run[-1] for run in runs if sorted(run) == sorted(ranks)), default=None)


@cache
def natural(ranks, suited, ladder, ranking):
    """(key, category) of a complete hand. The greater key wins."""
    counts = Counter(ranks)
    pattern = tuple(sorted((n for n in counts.values() if n > 1), reverse=True))
    fits = {PATTERNS[pattern]: sorted(ranks, key=lambda rank: (counts[rank], rank), reverse=True)}
    if top := top_of_straight(ranks, list(ladder), ranking):
        fits["straight"] = [top]
    if suited:
        fits["flush"] = sorted(ranks, reverse=True)
    if suited and top:
        fits["straight flush"] = [top]
    place, name = max((p, name) for p, name in enumerate(ranking.categories) if name in fits)
    return tuple(-n if ranking.low else n for n in (place, *fits[name])), name


@cache
def substituted(ranks, one_suit, wilds, bugs, ladder, ranking):
    """The best that some natural ranks make with wild cards and bugs."""
    found = []
    for as_wilds, as_bugs in product(
        combinations_with_replacement(ladder, wilds), combinations_with_replacement(ladder, bugs)
    ):
        added = as_wilds + as_bugs
        lacked = len(set(added) - set(ranks)) == len(added)
        for suited in {one_suit and lacked, one_suit and not added}:
            key, name = natural(tuple(sorted(ranks + added)), suited, ladder, ranking)
            aces = all(rank == value("A", ranking) for rank in as_bugs)
            if aces or ranking.low or name in RUNS_AND_SUITS:
                found.append((key, name))
    return max(found)


def badugi(cards, wilds, ladder):
    found = []
    for added in combinations(product(ladder, "cdhs"), wilds):
        for length in range(1, 5):
            for kept in combinations(cards + added, length):
                ranks, suits = zip(*kept, strict=True)
                if len(set(ranks)) == len(set(suits)) == length:
                    found.append((length, *sorted(-rank for rank in ranks)))
    return max(found), BADUGIS[max(found)[0] - 1]


def is_wild(card, game):
    return card == "Jk" or card in game.wild.split() or card[0] in game.wild.split()


def best(game, ranking, hole, board=()):
    """(key, category) of the best complete hand, from cards written as "As" and "Jk"."""
    ladder = tuple(sorted(value(letter, ranking) for letter in game.ranks))
    choices = combinations((*hole, *board), ranking.size)
    if game.must_play:
        shared = combinations(board, ranking.size - game.must_play)
        choices = (a + b for a, b in product(combinations(hole, game.must_play), shared))
    found = []
    for choice in choices:
        cards = tuple((value(c[0], ranking), c[1]) for c in choice if not is_wild(c, game))
        wilds = len(choice) - len(cards)
        if ranking.categories == BADUGIS:
            found.append(badugi(cards, wilds, ladder))
            continue
        bugs = choice.count("Jk") if game.bug else 0
        ranks, one_suit = tuple(sorted(r for r, _ in cards)), len({s for _, s in cards}) <= 1
        found.append(substituted(ranks, one_suit, wilds - bugs, bugs, ladder, ranking))
    return max(found)
