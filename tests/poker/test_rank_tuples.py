import random
from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handscore import Card, InputError, best_hand, hand_rank, parse_cards, winners
from handscore.cards import DECK, MAX_CARDS
from handscore.poker.rank_tuples import plain_rank

# Small decks, dealt with repeats, make the rare categories and their overlaps common.
DECKS = [
    DECK,
    DECK[:16] + DECK[-4:],
    DECK[-20:],
    DECK[3::4] + DECK[-4:],
    parse_cards("As Ks Qs Js Ts 2s 3s 4s 5s Ah Kh"),
    parse_cards("As Ks Ah"),
]
hands = st.one_of(st.lists(st.sampled_from(deck), min_size=1, max_size=9) for deck in DECKS)


def deals(sizes, number):
    rng = random.Random(2)
    for _ in range(number):
        deck, size = rng.choice(DECKS), rng.choice(sizes)
        repeats = size > len(deck) or rng.random() < 0.5
        yield rng.choices(deck, k=size) if repeats else rng.sample(deck, size)


def rank_of_five(cards, ace_low):
    """The table of tuples, written out apart from the ranker."""
    ranks = sorted((card.low_rank if ace_low else card.rank for card in cards), reverse=True)
    held, shape = zip(*Counter(ranks).most_common(), strict=True)
    flush = len({card.suit for card in cards}) == 1
    wheel = ranks == [14, 5, 4, 3, 2]
    straight = wheel or ranks == list(range(ranks[0], ranks[0] - 5, -1))
    top = 5 if wheel else ranks[0]
    table = [
        (shape == (5,), (9, *held)),
        (straight and flush, (8, top)),
        (shape == (4, 1), (7, *held)),
        (shape == (3, 2), (6, *held)),
        (flush, (5, ranks)),
        (straight, (4, top)),
        (shape == (3, 1, 1), (3, held[0], ranks)),
        (shape == (2, 2, 1), (2, *held[:2], ranks)),
        (shape == (2, 1, 1, 1), (1, held[0], ranks)),
        (True, (0, ranks)),
    ]
    return next(rank for fits, rank in table if fits)


@pytest.mark.parametrize(
    ("hand", "rank"),
    [
        ("AS AS AH AD AC", (9, 14)),
        ("5S 4S 3S 2S AS", (8, 5)),
        ("KH KD KS KC 2D", (7, 13, 2)),
        ("TD TC TH 7C 7D", (6, 10, 7)),
        ("10D 8D 7D 5D 3D", (5, [10, 8, 7, 5, 3])),
        ("JD 10D 9H 8C 7D", (4, 11)),
        ("7D 7H 7C 5D 2H", (3, 7, [7, 7, 7, 5, 2])),
        ("JD JH 3D 3H KD", (2, 11, 3, [13, 11, 11, 3, 3])),
        ("2H 2S JD 6C 3H", (1, 2, [11, 6, 3, 2, 2])),
        ("7C 5D 4H 3S 2S", (0, [7, 5, 4, 3, 2])),
        ("4H 4D 4S 4C 1C", (7, 4, 14)),
        ("AS AS KS QS 9S", (5, [14, 14, 13, 12, 9])),
        ("QS KD AH 2C 3C", (0, [14, 13, 12, 3, 2])),
        ("Qh Kh Js 2d Qd 10d 9s", (4, 13)),
        ("AsAh Kd Kc 2s", (2, 14, 13, [14, 14, 13, 13, 2])),
        ("9c", (0, [9])),
        ("5s 4s 3s 2s", (0, [5, 4, 3, 2])),
        ("9c 9d Ks", (1, 9, [13, 9, 9])),
        ("9c 9d 3s 3h", (2, 9, 3, [9, 9, 3, 3])),
        ("9c 9d 9h", (3, 9, [9, 9, 9])),
        ("9c 9d 9h 9s", (7, 9)),
    ],
)
def test_examples(hand, rank):
    assert hand_rank(hand) == hand_rank(hand.split()) == hand_rank(hand.split()) == rank


@pytest.mark.parametrize(
    ("hand", "rank"),
    [
        ("4H 4D 4S 4C 1C", (7, 4, 1)),
        ("10h Jd Qs Kc Ac", (0, [13, 12, 11, 10, 1])),
        ("Ac 2d 3h 4s 5c", (4, 5)),
    ],
)
def test_a_low_ace_is_one_and_nothing_else(hand, rank):
    assert hand_rank(hand, ace_low=True) == rank


@pytest.mark.parametrize("ace_low", [False, True])
def test_the_best_five_play(ace_low):
    for cards in deals([5, 6, 7, 8], 1500):
        best = max(rank_of_five(five, ace_low) for five in combinations(cards, 5))
        assert hand_rank(cards, ace_low=ace_low) == best, cards


def test_remembered_ranks_are_those_of_the_plain_ranker():
    for cards in deals([1, 2, 3, 4, 5, 6, 7, 7, 7, 7, 7, 8], 10_000):
        texts, plain = [str(card) for card in cards], plain_rank(cards)
        # The first call may fill the memory that the others read.
        assert hand_rank(texts) == hand_rank(tuple(texts)) == hand_rank(cards) == plain, cards


def test_every_seven_ranks_are_worth_what_the_plain_ranker_says():
    mixed = combinations_with_replacement(range(13), 7)
    hands = [[4 * rank + place % 4 for place, rank in enumerate(ranks)] for ranks in mixed]
    hands += [[4 * rank for rank in ranks] for ranks in combinations(range(13), 7)]
    for cards in map(parse_cards, hands):
        assert hand_rank([str(card) for card in cards]) == plain_rank(cards)


def test_changing_a_result_changes_no_later_one():
    hand = ["As", "Kd", "9h", "7c", "5s", "3d", "2h"]
    for _ in range(3):
        rank = hand_rank(hand)
        assert rank == (0, [14, 13, 9, 7, 5])
        rank[1].clear()


@given(hands.flatmap(lambda h: st.tuples(st.just(h), st.permutations(h))), st.permutations("cdhs"))
def test_order_and_swapped_suits_change_nothing(orders, suits):
    cards, shuffled = orders
    swapped = [Card((card.rank, suits[card % 4])) for card in shuffled]
    assert hand_rank(swapped) == hand_rank(cards)


def test_the_largest_hand():
    assert hand_rank((DECK * 20)[:MAX_CARDS]) == (9, 14)


@pytest.mark.parametrize(
    ("hand", "message"),
    [
        ("", "no cards"),
        ([], "no cards"),
        (["As", "Ks", "Qs", "Js", "Ts", "9s", "Jk"], r"card 7\) is a joker"),
        (["As", "Ks", "Qs", "Js", "Ts", "9s", "8x"], r'"8x" \(card 7\)'),
        (["As", "Ks", "Qs", "Js", "Ts", "9s", ["8s"]], r"\(card 7\) is not a card"),
        (["As"] * (MAX_CARDS + 1), "at most 1,000"),
    ],
)
@pytest.mark.parametrize("ace_low", [False, True])
def test_bad_hands_are_refused(hand, message, ace_low):
    with pytest.raises(InputError, match=message):
        hand_rank(hand, ace_low=ace_low)


def test_winners_are_the_very_objects_in_their_order():
    given = [["Ks", "Kd"], ["2s", "2d"], ["Ks", "Kd"], ("Kc", "Kh")]
    assert [id(hand) for hand in winners(iter(given))] == [id(given[n]) for n in (0, 2, 3)]
    assert best_hand(given) is given[0]


def test_a_low_ace_changes_the_winner():
    assert best_hand(["As Ad", "2s 2d"]) == "As Ad"
    assert best_hand(["As Ad", "2s 2d"], ace_low=True) == "2s 2d"
    assert winners(["As Ad", "2s 2d"], ace_low=True) == ["2s 2d"]


def test_no_hands():
    assert winners([]) == []
    with pytest.raises(InputError, match="no hands"):
        best_hand([])


@pytest.mark.parametrize(
    ("given", "message"),
    [("As Ks", "not a list of hands"), (None, "not a list"), (["As", "Kx"], '^Hand 2: "Kx"')],
)
def test_bad_lists_of_hands_are_refused(given, message):
    with pytest.raises(InputError, match=message):
        winners(given)


def test_a_word_does_not_make_the_ace_low():
    with pytest.raises(InputError, match="ace_low must be True or False"):
        hand_rank("As Ks", ace_low="no")
