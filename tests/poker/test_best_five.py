"""The ranker against brute force, and the decisions about wild cards."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

from handscore import Game, Ranking, compare, evaluate
from handscore.poker.game import GAMES
from tests.poker import brute, house

named = Game.named
SEVENS_UP = "789TJQKA"

WILD_GAMES = {
    "jokers": named("stud", jokers=3),
    "bugs": named("stud", jokers=3, bug=True),
    "bugs and deuces": named("holdem", jokers=2, bug=True, wild="2"),
    "aces wild with the bug": named("holdem", bug=True, wild="A"),
    "one-eyed jacks": named("holdem", wild="Js Jh Kd"),
    "three decks": named("stud", decks=3, jokers=2),
    "three decks with bugs": named("stud", decks=3, jokers=2, bug=True),
    "omaha8": named("omaha8", jokers=1, wild="Js Jh"),
    "stud8 with bugs": named("stud8", jokers=2, bug=True),
    "razz": named("razz", decks=2, wild="K"),
    "2-7": named("2-7", jokers=3),
    "2-7 from two decks": named("2-7", decks=2, bug=True),
    "shortdeck": named("shortdeck", jokers=2, bug=True, wild="6s"),
    "shortdeck-trips": named("shortdeck-trips", wild="9"),
    "threecard": named("threecard", jokers=2, bug=True, wild="2"),
    "badugi": replace(named("badugi", jokers=2), ranks="A23456"),
    "badugi of five": replace(named("badugi", decks=2, wild="3s"), ranks="A234JQ", hole=5),
    "royal hold'em": replace(named("holdem", jokers=2), ranks="TJQKA"),
    "a deck with a gap": Game(hole=6, ranks="A234567JQK", bug=True),
    "ace low": Game(hole=6, ranking=Ranking(ace="low"), jokers=2, bug=True),
    "ace high": Game(hole=6, ranking=Ranking(ace="high"), jokers=2),
} | {
    f"{name.lower()}, {decks} decks": Game(
        ranking=ranking, hole=ranking.size + 1, board=0, ranks=SEVENS_UP, decks=decks, **wild
    )
    for name, ranking in vars(house).items()
    if isinstance(ranking, Ranking)
    for decks, wild in ((1, {"jokers": 3}), (2, {"jokers": 2, "bug": True, "wild": "9s"}))
}
LONG_HANDS = {
    "nine cards": Game(hole=9),
    "nine cards from four decks": Game(hole=9, decks=4),
    "upside down": Game(hole=8, decks=2, ranking=house.UPSIDE_DOWN),
    "2-7 of seven": replace(named("2-7"), hole=7),
}


def deals(game, number):
    """Random deals, most from a few ranks or suits, so that rare categories come up."""
    rng, size = random.Random(1), (game.hole or 7) + (game.board or 0)
    deck = [str(card) for card, copies in game.copies.items() for _ in range(copies)]
    while number:
        start, suits = rng.randrange(len(game.ranks)), rng.sample("cdhs", rng.choice((1, 2, 4)))
        ranks = (game.ranks * 5)[start : start + rng.choice((3, 6, 8, 13))]
        pool = [c for c in deck if brute.is_wild(c, game) or (c[0] in ranks and c[1] in suits)]
        if len(pool) >= size:
            cards = rng.sample(pool, size)
            yield cards[: game.hole], cards[game.hole or size :]
            number -= 1


def check_against_brute_force(game, number):
    for half, ranking in enumerate(game.rankings):
        found = set()
        for hole, board in deals(game, number):
            hand = evaluate(hole, board, game=game)
            hand = hand.low if half else hand
            key, category = brute.best(game, ranking, hole, board)
            if ranking.qualifier and (category != "high card" or -key[1] > ranking.qualifier):
                assert hand is None, (hole, board)
                continue
            assert hand.category == category, (hole, board)
            # The cards shown, each wild one as what it became, make that very hand.
            became = [str(face) for _, face in hand.wilds]
            faces = [str(card) for card in hand.cards if card not in game.wild_cards] + became
            if not ranking.is_badugi:
                plain = replace(game, jokers=0, bug=False, wild="", must_play=None)
                assert brute.best(plain, ranking, faces)[0] == key, (hole, board)
            found.add((key, hand.strength))
        assert len(found) > 3
        for (key, strength), (next_key, next_strength) in pairwise(sorted(found)):
            assert key < next_key
            assert 0 < strength < next_strength


@pytest.mark.parametrize("name", WILD_GAMES)
def test_wild_hands_agree_with_every_substitution(name):
    check_against_brute_force(WILD_GAMES[name], 80)


@pytest.mark.parametrize("name", [*GAMES, *LONG_HANDS])
def test_a_hand_is_the_best_of_all_its_subsets(name):
    check_against_brute_force((GAMES | LONG_HANDS)[name], 50)


@pytest.mark.parametrize(
    ("game", "hand", "description", "became"),
    [
        (named("poker", wild="2"), "5c 6h 7d 9c 4d 2s Tc", "ten-high straight", "8"),
        (named("poker", jokers=1), "As Ah Ad Ac Jk", "five aces", "A"),
        (named("poker", jokers=1), "As 9s 7s 3s Jk", "ace-high flush", "K"),
        (named("poker", jokers=1, decks=2), "As 9s 7s 3s Jk", "ace-high flush", "K"),
        (named("poker", jokers=5), "Jk Jk Jk Jk Jk", "five aces", "AAAAA"),
        (named("poker", bug=True), "Ks Kh 7d 3c Jk", "pair of kings", "A"),
        (named("poker", bug=True), "As Kh 7d 3c Jk", "pair of aces", "A"),
        (named("poker", bug=True), "9s 8h 6d 5c Jk", "nine-high straight", "7"),
        (named("a-5", bug=True), "As 2h 4d 7c Jk", "seven-four low", "3"),
        (named("2-7", jokers=1), "3s 4h 5d 6c Jk", "eight-six low", "8"),
        (named("badugi", jokers=1), "As 2h 4h Jk", "three-card badugi, 3-2-A", "3"),
    ],
)
def test_what_a_wild_card_becomes(game, hand, description, became):
    result = evaluate(hand, game=game)
    assert result.description == description
    assert "".join(str(face)[0] for _, face in result.wilds) == became


def test_a_wild_card_is_one_thing_for_high_and_another_for_low():
    hand = evaluate("Ks Kh 2d 3c 4h 7s Jk", game=named("stud8", jokers=1))
    assert (hand.description, hand.low.description) == ("three kings", "seven-four low")
    assert (hand.wilds[0][1].rank, hand.low.wilds[0][1].rank) == (13, 14)


def test_a_wild_hand_ties_with_the_natural_one():
    result = compare(["9s 8h 7d 6c 5s", "9h 8d Jk 6s 5c"], game=named("poker", jokers=1))
    assert result.winners == (0, 1)


@pytest.mark.parametrize(
    ("game", "hands", "board", "winners"),
    [
        ("holdem", "5dAh Qc7d", "QdJd9dKc6d", (1,)),
        ("holdem", "9c2s JhKh Qc4h", "JdTcQsKs9s", (0, 1, 2)),
        ("holdem", "7s5c Ks6c", "4d8s4h7d8c", (0,)),
        ("holdem", "TsTh 9s9h", "2s3s2h3h3d", (0,)),
        ("2-7", "Ac2d3h4s5c 2c2h7h8s9c", "", (0,)),
        ("2-7", "Ac2d3h4s5c Kc5d4h3s2c", "", (1,)),
    ],
)
def test_hands_that_other_libraries_misjudge(game, hands, board, winners):
    assert compare(hands.split(), board, game=game).winners == winners


def test_the_wheel_beats_a_pair_in_deuce_to_seven():
    assert evaluate("Ac2d3h4s5c", game="2-7") > evaluate("2c2d7h8s9c", game="2-7")
