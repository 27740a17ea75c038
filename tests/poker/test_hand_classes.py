"""Every class of hand: against pokerkit's order, and pinned to its strength."""

import hashlib
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise

import pokerkit
import pytest

from handscore import Game, evaluate
from handscore.poker.game import GAMES
from tests.poker import brute


def one_of_each_class(game):
    size = game.ranking.size
    for ranks in combinations_with_replacement(game.ranks, size):
        if ranks.count(ranks[0]) < 5:
            yield [rank + "cdhs"[place % 4] for place, rank in enumerate(ranks)]
        if len(set(ranks)) == size:
            yield [rank + "s" for rank in ranks]


def assert_same_order(pairs, classes):
    """Our strengths run from 1 with no gap, and theirs rise whenever ours do."""
    pairs = sorted(pairs, key=lambda pair: pair[0])
    assert {strength for strength, _ in pairs} == set(range(1, classes + 1))
    for (ours, theirs), (next_ours, next_theirs) in pairwise(pairs):
        assert theirs == next_theirs if ours == next_ours else theirs < next_theirs


def five_cards_of(name, half=0):
    """The game's ranking and deck, for a hand of five and no board."""
    return Game(ranking=GAMES[name].rankings[half], ranks=GAMES[name].ranks, hole=5, board=0)


@pytest.mark.parametrize(
    ("game", "peer", "classes"),
    [
        (five_cards_of("holdem"), pokerkit.StandardHighHand, 7462),
        (five_cards_of("shortdeck"), pokerkit.ShortDeckHoldemHand, 1404),
        (five_cards_of("razz"), pokerkit.RegularLowHand, 6175),
        (five_cards_of("omaha8", 1), pokerkit.EightOrBetterLowHand, 56),
        (GAMES["2-7"], pokerkit.StandardLowHand, 7462),
        (GAMES["threecard"], pokerkit.RhodeIslandHoldemHand, 741),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_the_order_agrees_with_pokerkit(game, peer, classes):
    pairs = []
    for hand in one_of_each_class(game):
        strength = evaluate(hand, game=game).strength
        assert bool(strength) == peer.lookup.has_entry("".join(hand))
        if strength:
            pairs.append((strength, peer("".join(hand))))
    assert_same_order(pairs, classes)


def test_badugi_agrees_with_pokerkit():
    pairs = []
    for length in range(1, 5):
        for ranks in combinations("A23456789TJQK", length):
            hand = [rank + suit for rank, suit in zip(ranks + ranks[:1] * 3, "cdhs", strict=False)]
            theirs = pokerkit.BadugiHand.from_game("".join(hand))
            pairs.append((evaluate(hand, game="badugi").strength, theirs))
    assert_same_order(pairs, 1092)


def test_short_deck_with_three_over_a_straight_agrees_with_brute_force():
    game = five_cards_of("shortdeck-trips")
    pairs = [
        (evaluate(hand, game=game).strength, brute.best(game, game.ranking, hand))
        for hand in one_of_each_class(game)
    ]
    assert_same_order(pairs, 1404)
    assert evaluate("6c6d6h7s8s", game=game) > evaluate("AsKdQhJcTs", game=game)


@pytest.mark.parametrize(
    ("game", "hand", "strength"),
    [
        ("poker", "7c 5d 4h 3s 2s", 1),
        ("poker", "As Ks Qs Js Ts", 7462),
        (Game(jokers=1), "As Ks Qs Js Jk", 7462),
        (Game(jokers=1), "2s 2h 2d 2c Jk", 7463),
        (Game(jokers=1), "As Ah Ad Ac Jk", 7475),
        ("a-5", "5s 4s 3s 2s As", 6175),
        ("2-7", "7c 5d 4h 3s 2s", 7462),
        ("badugi", "4c 3d 2h As", 1092),
        ("poker", "As Ah Ad Ac", 0),
    ],
)
def test_the_ends_of_the_numberings(game, hand, strength):
    assert evaluate(hand, game=game).strength == strength


@cache
def checksum(order):
    lines = (
        f"{strength} {category} {' '.join(map(str, ranks))}\n"
        for (category, ranks), strength in sorted(order.strengths.items(), key=lambda item: item[1])
    )
    return f"{len(order.strengths)} {hashlib.sha256(''.join(lines).encode()).hexdigest()[:16]}"


# Users store strengths, so these never change: for one deck, with wild cards, and for several.
NUMBERINGS = {
    "high": ("7462 bbb85377bf882adf", "7475 495eb946872da8b3", "12051 f119c8d196932137"),
    "eight or better": ("56 a5049055eae7b26b", "56 a5049055eae7b26b", "56 a5049055eae7b26b"),
    "ace-to-five": ("6175 0173aaee9dfbcbf8", "6175 0173aaee9dfbcbf8", "6188 fe4c82bffbd8c931"),
    "shortdeck": ("1404 8c0a22be90e3e7e3", "1413 5d3d6e31fce8a2f0", "2493 3768072f03331577"),
    "shortdeck-trips": ("1404 6bffd50af950f82d", "1413 073c0908ed0bbc23", "2493 32556a794dea13e4"),
    "2-7": ("7462 d1c01013ffb1b22a", "7462 d1c01013ffb1b22a", "12051 312f6fed404167fb"),
    "badugi": ("1092 f8aeed2a4d1f575c", "1092 f8aeed2a4d1f575c", "1092 f8aeed2a4d1f575c"),
    "threecard": ("741 c8b51c7cfb1156fc", "741 c8b51c7cfb1156fc", "897 0f41d5c574cf6754"),
}
HALVES = {
    "high": "poker holdem stud omaha omaha5 omaha6 omaha8 omaha5-8 stud8",
    "ace-to-five": "razz a-5",
}


@pytest.mark.parametrize("name", GAMES)
def test_the_numbering_of_strengths_never_changes(name):
    first = next((half for half, names in HALVES.items() if name in names.split()), name)
    halves = [first, "eight or better"] if name.endswith("8") else [first]
    wild = [{"jokers": 2}, {"bug": True}, {"wild": "9"}]
    several = [{"decks": 2}, {"decks": 8, "jokers": 1}]
    for kind, decks in enumerate([[{}], wild, several]):
        for deck in decks:
            found = [checksum(order) for order in Game.named(name, **deck).orders]
            assert found == [NUMBERINGS[half][kind] for half in halves], deck
