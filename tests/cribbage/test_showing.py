import pickle
import random

import pytest

from handscore import InputError, Score, parse_cards
from handscore.cards import DECK, spell
from handscore.cribbage import show


@pytest.mark.parametrize(
    ("hand", "starter", "as_hand", "as_crib"),
    [
        ("5h 5c 5d Js", "5s", 29, 29),
        ("5h 5c 5d 5s", "Js", 28, 28),
        ("2h 4d 6s 8c", "Jh", 0, 0),  # A jack as the starter is not nobs.
        ("2h 4h 6h 8c", "Kh", 0, 0),  # Nor does the starter fill a flush.
        ("2h 4h 6h 8h", "Kc", 4, 0),
        ("2h 4h 6h 8h", "Kh", 5, 5),
        ("2h 4d 6s Jc", "8c", 1, 1),
        ("Qh Kd As 2c", "6c", 0, 0),  # The ace is low.
        ("7h 7d 8s 8c", "9c", 24, 24),
        ("Ah 2d 3s 4c", "5c", 7, 7),
        ("2h 4h 6h", "Kc", 3, 0),
        ("2h 4h 6h", "Kh", 4, 4),
        ("2h 4h 6h 8h Th", "Kc", 5, 0),
        ("2h 4h 6h 8h Th", "Kh", 6, 6),
        ("4h 4d 5s 5c 6h", "6d", 46, 46),
        ("Ah 2d 3s Jc Qh", "Kd", 12, 12),  # Two runs that share no card.
    ],
)
def test_totals(hand, starter, as_hand, as_crib):
    assert (show(hand, starter).total, show(hand, starter, crib=True).total) == (as_hand, as_crib)


def test_each_item_has_its_cards():
    items = show("9h Th Jh 6h", "9d").items + show("Jd 2c 4c 6c", "8d").items
    assert [(item.kind, spell(item.cards), item.points) for item in items] == [
        ("fifteen", "9h 6h", 2),
        ("fifteen", "6h 9d", 2),
        ("pair", "9h 9d", 2),
        ("run", "9h Th Jh", 3),
        ("run", "9d Th Jh", 3),
        ("flush", "9h Th Jh 6h", 4),
        ("nobs", "Jd", 1),
    ]


@pytest.mark.parametrize(
    ("hand", "starter", "words"),
    [
        ("7h 8c 8d Ks", "2c", "fifteen two, fifteen four, and a pair is six"),
        ("5h Tc Qd 2s", "4c", "fifteen two, fifteen four"),
        ("2h 4d 6s 8c", "Jh", "nineteen, which is no score"),
        ("2h 2d 8s 8c", "Kh", "a pair is two, and a pair is four"),
        ("Th Jh Qh 2h", "8h", "a run of three is three, a flush of five is eight, "
            "and one for his nobs is nine"),
        ("Qh Qd Qs Kc", "Jh", "three of a kind is six, and three runs of three are fifteen"),
    ],
)  # fmt: skip
def test_the_count_aloud(hand, starter, words):
    assert show(hand, starter).spoken == words


def test_the_best_hands_can_be_said():
    assert show("5h 5c 5d Js", "5s").spoken.endswith(
        "four of a kind is twenty-eight, and one for his nobs is twenty-nine"
    )
    assert show("4h 4d 5s 5c 6h", "6d").spoken.endswith("eight runs of three are forty-six")


def test_order_and_the_names_of_suits_do_not_matter():
    generator = random.Random(0)
    for _ in range(300):
        starter, *hand = generator.sample(DECK[8:44], generator.randint(4, 6))
        suits = generator.sample(range(4), 4)
        other, *others = (card // 4 * 4 + suits[card % 4] for card in (starter, *hand[::-1]))
        assert show(others, other).total == show(hand, starter).total


@pytest.mark.parametrize("starter", ["5s", "S5", "five of spades", (5, "S"), 15, ["5s"]])
def test_the_starter_is_written_like_any_card(starter):
    assert show(parse_cards("5h 5c 5d Js"), starter).total == 29


def test_the_result_is_a_score_that_prints_and_pickles():
    score = show("2h 2d 8s Qc", "Kh")
    assert isinstance(score, Score)
    assert pickle.loads(pickle.dumps(score)) == score
    assert str(score) == "Pair: 2h 2d for 2\nTotal: 2 (a pair is two)"


@pytest.mark.parametrize(
    ("hand", "starter", "message"),
    [
        ("", "5s", "has 0 cards"),
        ("5h 5c", "5s", "has 2 cards"),
        ("5h 5c 5d Js Qs Ks", "5s", "has 6 cards"),
        ("5h 5c 5h Js", "5s", r"5h appears twice \(cards 1 and 3\)"),
        ("5h 5c 5d Js", "5c", "5c is both the starter and card 2"),
        ("5h Jk 5d Js", "5s", "Card 2 is a joker"),
        ("5h 5c 5d Js", "Jk", "starter is a joker"),
        ("5h 5c 5d Js", "5s 6s", "starter has 2 cards"),
        ("5h 5c 5d Js", None, "starter is missing"),
        ("5h 5c 5d Js", "5x", 'starter: "5x"'),
    ],
)
def test_bad_input_is_named(hand, starter, message):
    with pytest.raises(InputError, match=message):
        show(hand, starter)


@pytest.mark.parametrize("crib", ["no", None, 2])
def test_crib_is_true_or_false(crib):
    with pytest.raises(InputError, match="crib must be True or False"):
        show("2h 4h 6h 8h", "Kc", crib=crib)
