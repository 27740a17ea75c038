import pickle
import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handscore import Card, Game, InputError, evaluate, hand_rank
from handscore.cards import DECK, spell

hands = st.lists(st.sampled_from(DECK), min_size=1, max_size=9, unique=True)


# Each category's strengths follow on from its published number of classes: 1,277 high cards,
# 2,860 pairs, 858 two pairs, 858 threes, 10 straights, 1,277 flushes, 156, 156 and 10.
@pytest.mark.parametrize(
    ("hand", "category", "description", "strength"),
    [
        ("7c 5d 4h 3s 2s", "high card", "seven high", 1),
        ("2c 2d 5h 4s 3s", "pair", "pair of twos", 1278),
        ("3c 3d 2h 2s 4s", "two pair", "two pair, threes and twos", 4138),
        ("2c 2d 2h 4s 3s", "three of a kind", "three twos", 4996),
        ("5c 4d 3h 2s As", "straight", "five-high straight", 5854),
        ("7s 5s 4s 3s 2s", "flush", "seven-high flush", 5864),
        ("2c 2d 2h 3c 3s", "full house", "full house, twos full of threes", 7141),
        ("2c 2d 2h 2s 3s", "four of a kind", "four twos", 7297),
        ("5s 4s 3s 2s As", "straight flush", "five-high straight flush", 7453),
        ("As Ks Qs Js Ts", "straight flush", "royal flush", 7462),
    ],
)
def test_the_edge_of_each_category(hand, category, description, strength):
    result = evaluate(hand)
    assert (result.category, result.description, result.strength) == (
        category,
        description,
        strength,
    )
    assert (spell(result.cards), result.low, result.wilds) == (hand, None, ())


@pytest.mark.parametrize(
    ("hand", "board", "text"),
    [
        ("Ah Qd", "Ad 9s 7h 4c 2d", "Pair of aces: Ah Ad Qd 9s 7h"),
        ("7s 5c", "4d 8s 4h 7d 8c", "Two pair, eights and sevens: 8s 8c 7s 7d 5c"),
        ("Qh Kh Js 2d Qd 10d 9s", "", "King-high straight: Kh Qh Js Td 9s"),
        ("6s 6d 6h Ks Kd Kh 2c", None, "Full house, kings full of sixes: Ks Kd Kh 6s 6d"),
        (["AsAh", "Kd", "Kc", "2s"], (), "Two pair, aces and kings: As Ah Kd Kc 2s"),
        (DECK, (), "Royal flush: As Ks Qs Js Ts"),
    ],
)
def test_the_cards_that_play(hand, board, text):
    assert str(evaluate(hand, board)) == text


def test_a_short_hand_has_a_category_and_an_order_but_no_strength():
    ladder = [
        evaluate(h) for h in ("As Kd 9h 7c 2s", "2s 2d", "2s 2d 3h", "2s 2d 5h 4c 3s", "3s3d")
    ]
    assert [hand.category for hand in ladder] == ["high card", *["pair"] * 4]
    assert [hand.strength > 0 for hand in ladder] == [True, False, False, True, False]
    assert all(lower < higher for lower, higher in pairwise(ladder))


def test_evaluations_and_strengths_order_hands_as_the_tuples_do():
    rng = random.Random(3)
    dealt = sorted((rng.sample(DECK, rng.randint(1, 9)) for _ in range(2000)), key=hand_rank)
    for (rank, hand), (next_rank, next_hand) in pairwise(
        (hand_rank(h), evaluate(h)) for h in dealt
    ):
        assert (hand < next_hand, hand == next_hand) == (rank < next_rank, rank == next_rank)
        if hand.strength and next_hand.strength:
            assert (hand.strength < next_hand.strength) == (rank < next_rank)
            assert hand.strength <= next_hand.strength


@given(hands)
def test_the_cards_that_play_make_the_same_hand_alone(cards):
    result = evaluate(cards)
    assert len(result.cards) == min(len(cards), 5)
    assert set(result.cards) <= set(cards)
    assert evaluate(result.cards) == result


@given(hands.flatmap(lambda h: st.tuples(st.just(h), st.permutations(h))), st.permutations("cdhs"))
def test_order_swapped_suits_and_the_board_change_nothing(orders, suits):
    cards, shuffled = orders
    swapped = [Card((card.rank, suits[card % 4])) for card in shuffled]
    first, second = evaluate(cards), evaluate(swapped[:2], swapped[2:])
    assert (first, hash(first), first.strength) == (second, hash(second), second.strength)


def test_five_of_a_kind_follows_the_royal_flush_in_a_wild_game():
    game = Game.named("poker", jokers=1)
    fives = ("As Ks Qs Js Jk", "2c 2d 2h 2s Jk", "Ac Ad Ah As Jk")
    assert [evaluate(hand, game=game).strength for hand in fives] == [7462, 7463, 7475]


def test_any_number_of_decks_above_one_share_a_numbering():
    one, two, eight = (evaluate("As Ks Qs Js Ts", game=Game(decks=n)).strength for n in (1, 2, 8))
    assert one < two == eight


def test_an_evaluation_is_frozen_and_pickles():
    hand = evaluate("As 2s 3d 4h 8c Kd Kh", game="stud8")
    again = pickle.loads(pickle.dumps(hand))
    assert (again, again.low, str(again)) == (hand, hand.low, str(hand))
    with pytest.raises(AttributeError):
        hand.strength = 1


@pytest.mark.parametrize(
    ("hand", "board", "message"),
    [
        ("As 8s", "Ac Kd Ks 8s 3s", r"8s appears twice \(card 2 of the hand, card 4 of the board"),
        ("As Jk", "", "joker"),
        ([0, 52], "", "joker"),
        ("", "As Ks Qs", "no cards"),
        ("As Ks", "Qs Jx", r'^The board: "Jx" \(card 2\)'),
    ],
)
def test_cards_that_cannot_be_dealt_are_refused(hand, board, message):
    with pytest.raises(InputError, match=message):
        evaluate(hand, board)
