"""From range text to combos."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import numpy as np

from handscore.cards import Card, parse_cards
from handscore.errors import InputError, within
from handscore.poker.checks import HAND, check_deck, check_hole
from handscore.poker.game import Game
from handscore.ranges.combos import (
    MAX_COMBOS,
    Combos,
    check_count,
    check_size,
    every_hand,
    weighted,
)
from handscore.ranges.patterns import (
    DeckSpec,
    Keys,
    Pattern,
    can_deal,
    combos,
    count,
    deck_of,
    distinct,
    key_of,
)
from handscore.ranges.standard.overlaps import weigh
from handscore.ranges.standard.scanning import Term, scan
from handscore.ranges.standard.terms import RANDOM, Meaning, meaning, why_impossible
from handscore.wording import counted

# Work is the total combos of all terms, overlaps included. Each class or pattern also has a fixed
# cost, LEAST_WORK, which limits how many of them there can be.
MAX_WORK = 10_000_000
LEAST_WORK = 400


def whole_size(game: Game) -> int:
    """The cards in a finished hand."""
    return game.hole or game.ranking.size


def fits(size: int, game: Game) -> bool:
    """Whether a range may have hands of this size. In stud they may be starting hands."""
    return game.hole is None or size == game.hole or (game.stud and size < game.hole)


def exact_cards(text: str, game: Game) -> tuple[Card, ...]:
    """The cards of a text that has only exact cards, or an empty tuple for any other text."""
    with suppress(InputError):
        # Without jokers, JK is a jack and a king.
        return parse_cards(text) if game.jokers or text.strip().lower() != "jk" else ()
    return ()


def read(text: str, game: Game) -> Combos:
    deck = deck_of(game)
    if hand := _one_hand(text, game):
        return weighted(deck, len(hand), np.array([key_of(hand)], np.int64), np.ones(1))
    terms = _each_once(scan(text))
    meanings = _meanings(terms, game, deck)
    size = _size(terms, meanings, game)
    plain = _combine(terms, [each.patterns for each in meanings], deck, size)
    if any(each.climbing for each in meanings):
        _check_both_readings(terms, meanings, plain)
    return plain


def _each_once(terms: Iterable[Term]) -> list[Term]:
    firsts: dict[tuple[str, float], Term] = {}
    for term in terms:
        firsts.setdefault((term.hands, term.weight), term)
    return list(firsts.values())


def _one_hand(text: str, game: Game) -> tuple[Card, ...]:
    """The cards of a text that is one hand with separators between its cards, such as "Ah Qd"."""
    cards = exact_cards(text, game)
    words = text.replace(",", " ").split() if cards else []
    in_groups = any(len(exact_cards(word, game)) > 1 for word in words)
    if len(words) < 2 or (in_groups and (game.stud or len(cards) != game.hole)):
        return ()
    check_hole(game, cards)
    check_deck(game, {HAND: cards})
    check_size(len(cards))
    return cards


def _meanings(terms: Sequence[Term], game: Game, deck: DeckSpec) -> list[Meaning]:
    meanings, patterns = [], 0
    for term in terms:
        try:
            meanings.append(meaning(term.hands, game, deck))
        except InputError as error:
            raise term.fault(str(error)) from None
        if not _is_one_combo(meanings[-1].patterns):
            patterns += len(meanings[-1].patterns)
            _check_work(patterns * LEAST_WORK)
    return meanings


def _size(terms: Sequence[Term], meanings: Sequence[Meaning], game: Game) -> int:
    """The number of cards that every term has."""
    sizes: dict[int, Term] = {}
    for term, (patterns, _) in zip(terms, meanings, strict=True):
        if not patterns or patterns[0] == RANDOM or (size := patterns[0].size) in sizes:
            continue
        has = f"has {counted(size, 'card')}"
        if not fits(size, game):
            most = "up to " if game.stud else ""
            hint = _size_hint(term, whole_size(game) - size)
            raise term.fault(f"{has}, and a hand in {game} has {most}{game.hole}. {hint}")
        if sizes:
            other_size, other = next(iter(sizes.items()))
            raise term.fault(f"{has}, and {other} has {other_size}. Fill the shorter out with *.")
        check_size(size)
        sizes[size] = term
    return next(iter(sizes), whole_size(game))


def _size_hint(term: Term, lacking: int) -> str:
    if lacking < 0:
        return "Put commas between hands."
    filled = "-".join(end.strip() + "*" * lacking for end in term.hands.split("-"))
    return f'Write a star for each unknown card: "{filled}".'


def _combine(
    terms: Sequence[Term], patterns: Sequence[Sequence[Pattern]], deck: DeckSpec, size: int
) -> Combos:
    anything = Pattern(stars=size)
    named = {
        term: [anything] if each[0] == RANDOM else each
        for term, each in zip(terms, patterns, strict=True)
        if each
    }
    sizes = {term: _count(term, each, deck) for term, each in named.items()}
    weights = {term.weight for term in named}
    if len(weights) <= 1 and (not named or any(each[0] == anything for each in named.values())):
        return every_hand(deck, size, max(weights, default=0.0))
    check_size(size)
    _check_counts(sizes)
    if len(weights) == 1:
        keys = _keys([pattern for each in named.values() for pattern in each], deck)
        return weighted(deck, size, keys, np.full(len(keys), weights.pop()))
    parts = [_keys(each, deck) for each in named.values()]
    return weighted(deck, size, *weigh(list(named), parts, size))


def _is_one_combo(patterns: Sequence[Pattern]) -> bool:
    return len(patterns) == 1 and 0 < len(patterns[0].cards) == patterns[0].size


def _count(term: Term, patterns: Sequence[Pattern], deck: DeckSpec) -> int:
    if _is_one_combo(patterns) and can_deal(deck, patterns[0].cards):
        return 1
    counts = [count(deck, pattern) for pattern in patterns]
    if 0 in counts:
        raise term.fault(why_impossible(patterns[counts.index(0)], deck))
    return sum(counts)


def _check_counts(sizes: Mapping[Term, int]) -> None:
    for term, size in sizes.items():
        if size > MAX_COMBOS:
            with within(str(term), term=term.number):
                check_count(size)
    _check_work(sum(sizes.values()))


def _check_work(work: int) -> None:
    if work > MAX_WORK:
        raise InputError(
            f"The terms of a range may name {MAX_WORK // LEAST_WORK:,} classes or patterns and "
            f"{MAX_WORK:,} combos, repeats included, and these name more. Use fewer."
        )


def _keys(patterns: Sequence[Pattern], deck: DeckSpec) -> Keys:
    parts = [combos(deck, pattern) for pattern in patterns]
    return parts[0] if len(parts) == 1 else distinct(parts)


def _check_both_readings(terms: Sequence[Term], meanings: Sequence[Meaning], plain: Combos) -> None:
    """Refuse a term such as T9s+, unless the range is the same whichever way it is read."""
    climbing = [each.climbing or each.patterns for each in meanings]
    with suppress(InputError):
        if _combine(terms, climbing, plain.deck, plain.size) == plain:
            return
    doubtful = {t: each.climbing for t, each in zip(terms, meanings, strict=True) if each.climbing}
    term = min(doubtful, key=lambda t: all(plain.at(_keys(doubtful[t], plain.deck)) == t.weight))
    first, *_, last = doubtful[term]
    raise term.fault(
        f'means different things in different tools. Write "{first}" for that alone, '
        f'or "{first}-{last}" for both cards to climb.'
    )
