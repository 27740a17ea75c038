"""From combos to short text that reads back as the same combos."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeAlias

from handscore.odds.ranges.classes import class_at, classes
from handscore.odds.ranges.combos import Combos
from handscore.odds.ranges.covering import cover
from handscore.odds.ranges.patterns import Deck, Pattern, combos, rows_of
from handscore.odds.ranges.reading import whole_size
from handscore.poker.game import Game

Weighed: TypeAlias = tuple[object, float]  # A term, and its weight.

# Every tool reads classes and few read stars, so two-card text has stars only to save this much.
STARS_SAVE = 3


def write(hands: Combos, game: Game, source: str | None = None) -> str:
    """`source` is the text that the combos were read from. It may be shorter than any I find."""
    if not hands:
        return ""
    if hands.everything:
        name = "random" if hands.size == whole_size(game) else "*" * hands.size
        return _joined([(name, hands.everything)])
    if game.hole == hands.size == 2 and not game.jokers:
        return _two_cards(hands)
    text = _joined(cover(hands))
    if hands.size == 1 and ":" not in text and "," in text:
        text += ":1"  # Or "As,Ks" would be one hand.
    return text if source is None else min(text, " ".join(source.split()), key=len)


def _joined(terms: Iterable[Weighed]) -> str:
    return ",".join(
        f"{term}" if weight == 1 else f"{term}:{weight!r}".removesuffix(".0")
        for term, weight in terms
    )


def _two_cards(hands: Combos) -> str:
    whole: dict[Pattern, float] = {}
    singles: list[Weighed] = []
    for each in classes(hands.deck):
        keys = combos(hands.deck, each)[::-1]
        weights = hands.at(keys).tolist()
        if len(set(weights)) == 1:
            whole[each] = weights[0]
        else:
            rows = zip(rows_of(keys, 2).tolist(), weights, strict=True)
            singles += [(Pattern(tuple(row)), weight) for row, weight in rows if weight]
    text = _joined([*_classes(whole, hands.deck), *singles])
    with_stars = _joined(cover(hands)) if singles else text
    return with_stars if STARS_SAVE * len(with_stars) < len(text) else text


def _classes(whole: dict[Pattern, float], deck: Deck) -> Iterator[Weighed]:
    """Pairs, then suited hands, then offsuit hands, with each run of one weight as one term."""
    ranks = deck.ranks
    below = {high: ranks[place + 1 :] for place, high in enumerate(ranks)}
    pairs = [class_at(rank, rank) for rank in ranks]
    suited = [[class_at(high, low) for low in below[high]] for high in ranks]
    offsuit = [[class_at(low, high) for low in below[high]] for high in ranks]
    runs = {
        run: weight for ladder in (pairs, *suited, *offsuit) for run, weight in _runs(ladder, whole)
    }
    for run, weight in runs.items():
        twin = run.translate(str.maketrans("so", "os"))
        if twin == run or runs.get(twin) != weight:
            yield run, weight
        elif "s" in run:
            yield run.replace("s", ""), weight


def _runs(ladder: Sequence[Pattern], whole: dict[Pattern, float]) -> Iterator[tuple[str, float]]:
    """A run to the top of its ladder takes a plus. It has two rungs, so it is never T9s+."""
    for weight, group in groupby(ladder, whole.get):
        top, *rest = group
        if weight and not rest:
            yield str(top), weight
        elif weight:
            yield f"{rest[-1]}+" if top == ladder[0] else f"{top}-{rest[-1]}", weight
