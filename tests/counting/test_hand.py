import pickle
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handscore import Card, InputError, count, count_hand, parse_cards
from handscore.cards import DECK, spell

# Half of the hands come from few ranks, where runs are common.
hands = st.one_of(
    st.lists(st.sampled_from(cards), max_size=9, unique=True)
    for cards in (DECK, DECK[:16] + DECK[-8:])
)


def by_sequences(cards):
    return count_hand([c.low_rank for c in cards], [c.suit for c in cards], len(cards))


def by_trying_every_choice(cards):
    ranks = sorted(card.low_rank for card in cards)
    runs = [
        size
        for size in range(3, len(ranks) + 1)
        for chosen in combinations(ranks, size)
        if chosen == tuple(range(chosen[0], chosen[0] + size))
    ]
    longest = max(runs, default=0)
    pairs = sum(first == second for first, second in combinations(ranks, 2))
    kind = len(cards) if len({card.suit for card in cards}) == 1 else 0
    return longest * runs.count(longest) + 2 * pairs + kind


@pytest.mark.parametrize(
    ("hand", "runs", "pairs", "kinds"),
    [
        ("3H 4D 5S", 3, 0, 0),
        ("9H 10D JD 10C", 6, 2, 0),
        ("1C 2C 3D 4S", 4, 0, 0),
        ("KS KC", 0, 2, 0),
        ("2S 2C 2D", 0, 6, 0),
        ("2H 4H 6H KH", 0, 0, 4),
        ("JD QD KS AD", 3, 0, 0),
        ("AC 2C 3D 4S 9H 10H JD", 4, 0, 0),
        ("AC 2C 3D 9H 10H JD", 6, 0, 0),
        ("5H", 0, 0, 1),
        ("", 0, 0, 0),
        ("QS KD AH", 0, 0, 0),
        (DECK, 13 * 4**13, 156, 0),
    ],
)
def test_examples(hand, runs, pairs, kinds):
    score = count(hand)
    points = [sum(i.points for i in score.items if i.kind == k) for k in ("run", "pair", "kind")]
    assert points == [runs, pairs, kinds]
    assert score.total == by_sequences(parse_cards(hand)) == runs + pairs + kinds


@given(hands)
def test_the_count_agrees_with_trying_every_choice(cards):
    assert count(cards).total == by_sequences(cards) == by_trying_every_choice(cards)


@given(hands.flatmap(lambda h: st.tuples(st.just(h), st.permutations(h))), st.permutations("cdhs"))
def test_order_and_swapped_suits_change_nothing(orders, suits):
    cards, shuffled = orders
    swapped = [Card((card.rank, suits[card % 4])) for card in shuffled]
    assert count(swapped).total == count(cards).total


def test_items_are_shown_one_to_a_line():
    assert str(count("9H 10D JD 10C")).splitlines() == [
        "Run of 3: 9h Td Jd for 3",
        "Run of 3: 9h Tc Jd for 3",
        "Pair: Td Tc for 2",
        "Total: 8",
    ]


def test_many_like_runs_are_one_item():
    (run,) = (item for item in count(DECK).items if item.kind == "run")
    assert (run.ways, sorted(run.cards)) == (4**13, list(DECK))
    assert str(run) == f"67,108,864 runs of 13: {spell(run.cards)} for 872,415,232"


def test_a_score_is_frozen_and_pickles():
    score = count("9H 10D JD 10C")
    assert pickle.loads(pickle.dumps(score)) == score
    with pytest.raises(AttributeError):
        score.items = ()


@pytest.mark.parametrize(
    ("hand", "message"), [("As 2d 1s", r"As appears twice \(cards 1 and 3\)"), ("As Jk", "joker")]
)
def test_count_refuses_what_one_deck_cannot_deal(hand, message):
    with pytest.raises(InputError, match=message):
        count(hand)


@pytest.mark.parametrize("ranks", [[9, 10, 11, 10], (9, 10, 11, 10), np.uint8([9, 10, 11, 10])])
@pytest.mark.parametrize(
    "suits", ["HDDC", "hDdc", b"hddc", bytearray(b"HDDC"), list("hddc"), np.array(list("HDDC"))]
)
def test_count_hand_takes_any_sequences(ranks, suits):
    assert count_hand(ranks, suits, np.int64(4)) == 8


def test_entries_past_the_size_are_not_looked_at():
    assert count_hand([13, 13, 99, None], ["s", "c", "?"], 2) == 2
    assert count_hand([13, 13, 13], b"sc\xff", 2) == 2
    assert count_hand([99], "?", 0) == 0


@pytest.mark.parametrize(
    ("ranks", "suits", "size"),
    [
        *(([rank], "s", 1) for rank in (0, 14, -1, 2.0, True, "2", None, [2])),
        *(([2], [suit], 1) for suit in ("x", "", "ss", "♠", 0, None, ["s"])),
        *(([2, 3], "ss", size) for size in (-1, 3, 53, 10**30, 1.0, True, "1", None)),
        ([2, 3], "s", 2),
        ([2], "ss", 2),
        ([2, 2], "sS", 2),
        ([*range(1, 14)] * 5, "cdhs" * 17, 53),
        (None, None, 0),
        (2, "s", 1),
        ("2", "s", 1),
        ({2}, "s", 1),
        ({0: 2}, "s", 1),
        ([2], iter("s"), 1),
        (np.array(2), "s", 1),
        (np.array([[2]]), "s", 1),
    ],
)
def test_bad_input_scores_minus_one(ranks, suits, size):
    assert count_hand(ranks, suits, size) == -1
