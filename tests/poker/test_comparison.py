import itertools
import pickle
import random

import pytest

from handscore import InputError, compare, hand_rank
from handscore.cards import DECK


@pytest.mark.parametrize(
    ("hands", "board", "winners", "phrases"),
    [
        (["AhQd", "AsJc"], "Ad9s7h4c2d", (0,), ["pair of aces", "queen kicker beats the jack"]),
        (["5dAh", "Qc7d"], "QdJd9dKc6d", (1,), ["queen-high flush", "seven beats the six"]),
        (["9c2s", "JhKh", "Qc4h"], "JdTcQsKs9s", (0, 1, 2), ["All three play the board"]),
        (["7s5c", "Ks6c"], "4d8s4h7d8c", (0,), ["eights and sevens", "eights and fours"]),
        (["TsTh", "9s9h"], "2s3s2h3h3d", (0,), ["threes full of tens", "threes full of nines"]),
        (["Ah3d", "As2c"], "AdKsQh9c7d", (0, 1), ["same kickers", "sixth card cannot"]),
        (["Ah9d", "As8c"], "AdKsQh4c2d", (0,), ["third kicker", "nine beats the eight"]),
        (["AhKd", "AsKc"], "Ad9s7h4c2d", (0, 1), ["Suits never break a tie"]),
        (["3c3d", "AhKd", "AsKc"], "Ad9s7h4c2d", (1, 2), ["2 and", "3 have a pair of aces"]),
        (["AhKd", "6s9c"], "2d3s4h5cJd", (1,), ["six-high straight beats", "ace", "counts low"]),
        (["2h5h", "AsAc"], "Ah9h7hKc3d", (0,), ["flush beats three aces"]),
        (["AsAd", "AhAc2d"], "", (1,), ["no more cards"]),
        (["As Ad"], "", (0,), ["Hand 1 has a pair of aces."]),
    ],
)
def test_who_wins_and_why(hands, board, winners, phrases):
    result = compare(hands, board)
    assert (result.winners, result.low_winners) == (winners, ())
    for phrase in phrases:
        assert phrase in result.reason


def test_any_deal_gets_the_winners_of_the_tuples_and_a_short_reason():
    rng = random.Random(4)
    for _ in range(1000):
        cards = rng.sample(rng.choice([DECK, DECK[-20:], DECK[2::4] + DECK[3::4]]), 17)
        size, shared = rng.choice([(2, 5), (2, 3), (2, 0), (1, 0), (4, 1)])
        hands = [cards[4 * n : 4 * n + size] for n in range(rng.randint(2, 3))]
        board = cards[12 : 12 + shared]
        ranks = [hand_rank(hand + board) for hand in hands]
        result = compare(hands, board)
        assert result.winners == tuple(n for n, rank in enumerate(ranks) if rank == max(ranks))
        assert result.evaluations[result.winners[0]].description in result.reason.lower()
        assert result.reason[0].isupper()
        assert result.reason.count(".") in (1, 2)


def test_a_comparison_reads_well_is_frozen_and_pickles():
    result = compare(["Ah Qd", "As Jc"], "Ad 9s 7h 4c 2d")
    assert str(result).splitlines() == [
        "1  Pair of aces: Ah Ad Qd 9s 7h  wins",
        "2  Pair of aces: As Ad Jc 9s 7h",
        "Both have a pair of aces. The queen kicker beats the jack.",
    ]
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(AttributeError):
        result.winners = ()


@pytest.mark.parametrize(
    ("hands", "board", "message"),
    [
        (["As Ks", "Qd As"], "", r"As appears twice \(card 1 of hand 1, card 2 of hand 2\)"),
        (["As 8s", "2c 2d"], "Ac Kd Ks 8s 3s", "8s appears twice"),
        (["As Ks", "Qx"], "", '^Hand 2: "Qx"'),
        (["As Ks", ""], "", "^Hand 2: .*no cards"),
        ([], "", "no hands"),
        ("As Ks", "", "not a list of hands"),
        (itertools.repeat("As"), "", "As appears"),
    ],
)
def test_bad_deals_are_refused(hands, board, message):
    with pytest.raises(InputError, match=message):
        compare(hands, board)
