from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import comb

import pytest

from handscore import Game, InputError, Ranking, frequencies
from handscore.poker.best_five import best_play, class_of_play
from handscore.poker.game import GAMES
from tests.poker import house

named = Game.named

# From five of a kind down to high card. The first three are Kevin Suffecool's and Brian Alspach's.
TABLES = [
    ("poker", 5, [0, 40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]),
    ("poker", 6, [0, 1844, 14664, 165984, 205792, 361620, 732160, 2532816, 9730740, 6612900]),
    ("stud", 7,
     [0, 41584, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460]),
    ("shortdeck", 5, [0, 24, 288, 1728, 480, 6120, 16128, 36288, 193536, 122400]),
    (Game(jokers=1), 5, [13, 204, 3120, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540]),
    (Game(bug=True), 5, [1, 204, 828, 4368, 7804, 20532, 63360, 138600, 1215024, 1418964]),
    (Game(wild="2"), 5, [672, 2552, 31552, 12672, 14472, 62232, 355080, 95040, 1225008, 799680]),
    (Game(decks=2), 5,
     [728, 1280, 87360, 244608, 261840, 326400, 3075072, 5374512, 40909440, 41681280]),
]  # fmt: skip


@pytest.mark.parametrize(("game", "cards", "counts"), TABLES)
def test_the_known_tables(game, cards, counts):
    assert frequencies(game, cards) == dict(zip(Game().categories[::-1], counts, strict=True))


def test_the_three_card_table():
    assert list(frequencies("threecard").items()) == [
        ("high card", 16440),
        ("pair", 3744),
        ("flush", 1096),
        ("straight", 720),
        ("three of a kind", 52),
        ("straight flush", 48),
    ]


def dealt_one_by_one(game, cards):
    """Judge every hand, though only once for hands that differ just in the names of their suits."""
    order, known, counts = game.orders[0], {}, Counter()
    deck = [card for card, copies in game.copies.items() for _ in range(copies)]
    rows = {card: 4 + (card == 52) if card in game.wild_cards else card % 4 for card in deck}
    for hand in combinations(deck, cards):
        held = [0] * 6
        for card in hand:
            held[rows[card]] += 8 ** (card // 4)
        key = (*sorted(held[:4]), *held[4:])
        if key not in known:
            known[key] = class_of_play(order, best_play(game, order, hand)).category
        counts[known[key]] += 1
    return counts


def small(ranking, ranks, **deck):
    return Game(ranking=ranking, ranks=ranks, hole=ranking.size, board=0, **deck)


HIGH, BADUGI = Ranking(), GAMES["badugi"].ranking
SMALL_DECKS = {
    "a hand too short to be a straight": (small(HIGH, "9TJQKA", jokers=2), 4),
    "seven of a royal deck": (small(HIGH, "TJQKA"), 7),
    "wild cards of three kinds": (small(HIGH, "TJQKA", wild="T Js Qh", bug=True), 6),
    "bugs and a wheel": (small(HIGH, "23456A", jokers=2, bug=True), 5),
    "every card wild": (small(HIGH, "TJQKA", wild="T J Q K A"), 5),
    "upside down": (small(house.UPSIDE_DOWN, "9TJQKA", wild="Js"), 5),
    "no straight flush": (small(house.NO_STRAIGHT_FLUSH, "9TJQKA", bug=True), 5),
    "only straight flushes": (small(house.ONLY_STRAIGHT_FLUSH, "9TJQKA", jokers=1), 5),
    "two decks": (small(house.FOUR_CARD, "JQKA", decks=2, bug=True), 4),
    "two flushes at once": (small(house.THREE_CARD, "JQKA", jokers=1), 7),
    "two flushes from two decks": (small(house.THREE_CARD, "QKA", decks=2), 6),
    "three of five": (small(house.THREE_CARD, "23456A", wild="4d"), 5),
    "two cards": (small(house.TWO_CARD, "789TJA", bug=True), 3),
    "2-7": (small(GAMES["2-7"].ranking, "2345678", wild="8s 7h"), 5),
    "razz": (small(GAMES["razz"].ranking, "A234567", wild="7", bug=True), 5),
    "a low of three in six": (small(house.THREE_CARD_LOW, "TJQKA", wild="Qs"), 6),
    "a low from two decks": (small(house.FLUSH_BEFORE_PAIR_LOW, "A2345", decks=2), 4),
    "badugi of five": (small(BADUGI, "A23456", wild="6s 5h"), 5),
    "badugi from two decks": (small(BADUGI, "A23456", decks=2, jokers=1), 3),
}


@pytest.mark.parametrize("name", SMALL_DECKS)
def test_counting_agrees_with_dealing_every_hand(name):
    game, cards = SMALL_DECKS[name]
    assert Counter(frequencies(game, cards)) == dealt_one_by_one(game, cards)


def test_the_lows_of_seven_cards_that_cannot_miss_a_flush():
    # Only seven cards of one suit are stuck with a flush, and even they can miss a straight.
    counts = frequencies("2-7", 7)
    assert (counts["flush"], counts["straight flush"]) == (4 * comb(13, 7), 0)


@pytest.mark.parametrize("name", GAMES)
def test_every_game_lists_all_its_categories_and_all_its_hands(name):
    game = named(name, decks=8, jokers=3)
    counts = frequencies(game)
    assert tuple(counts) == game.categories
    assert sum(counts.values()) == comb(32 * len(game.ranks) + 3, game.ranking.size)


def test_counts_stay_exact_beyond_sixty_four_bits():
    counts = frequencies(Game(decks=10_000))
    assert counts["five of a kind"] == 13 * comb(40_000, 5)
    assert counts["straight flush"] == 40 * 10_000**5
    assert sum(counts.values()) == comb(520_000, 5) > 2**64


def test_the_deal_the_qualifier_and_the_second_half_have_no_part():
    assert frequencies("omaha8") == frequencies("poker")
    assert frequencies(replace(GAMES["stud"], ranking=Ranking(qualifier=11))) == frequencies()


@pytest.mark.parametrize("cards", [0, -1, 8, 10**9, 5.0, "5", True])
def test_a_number_of_cards_past_the_limits(cards):
    with pytest.raises(InputError, match="cards must be a whole number from 1 to 7"):
        frequencies("poker", cards)


def test_omaha_is_not_passed_off_as_holdem():
    with pytest.raises(InputError, match="depends on which are hole cards"):
        frequencies("omaha", 7)
