import pytest

from handscore import InputError
from handscore.cards import spell
from handscore.cribbage import peg


@pytest.mark.parametrize(
    ("cards", "points", "if_last"),
    [
        ("5h", 0, 1),
        ("5h Kd", 2, 3),
        ("Qh Kd", 0, 1),
        ("5h 5d", 2, 3),
        ("5h 5d 5c", 8, 9),
        ("2h 2d 2c 2s", 12, 13),
        ("3c 7h 7d 7c 7s", 14, 14),
        ("6d 5s 6c 5c", 0, 1),  # No pair across another card.
        ("Kd 9c 4h 5s 3d", 5, 5),  # A run does not hide the 31.
        ("Kd Qc Jh As", 2, 2),
        ("Qd Kc Ah", 0, 1),
        ("2c 3d 3h 4s", 0, 1),
        ("3h 2c 4d 3s", 3, 4),
        ("2c 4d 5h Ks 3c", 0, 1),
        ("4c 2d Ah 5s 3c", 7, 8),
        ("7c Ad 6h 2s 5c 3d 4h", 7, 8),
        ("Ac Ad Ah As 2c 2d 2h 2s 3c 3d 3h 3s 4c", 0, 1),
    ],
)
def test_the_newest_card(cards, points, if_last):
    assert (peg(cards).total, peg(cards, last=True).total) == (points, if_last)


def test_each_item_has_its_cards():
    items = peg("9c 2h 2d 2s", last=True).items + peg("Kd 9c 4h 5s 3d").items
    assert [(item.kind, spell(item.cards), item.points) for item in items] == [
        ("fifteen", "9c 2h 2d 2s", 2),
        ("three of a kind", "2h 2d 2s", 6),
        ("last card", "2s", 1),
        ("thirty-one", "Kd 9c 4h 5s 3d", 2),
        ("run", "3d 4h 5s", 3),
    ]


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("", "No cards"),
        ("Kd Qc Jh 2s", r"2s \(card 4\) takes the count to 32"),
        ("Kd Qc Jh 5s As", r"5s \(card 4\) takes the count to 35"),
        ("5h 6d 5h", "5h appears twice"),
        ("5h Jk", "Card 2 is a joker"),
    ],
)
def test_bad_input_is_named(cards, message):
    with pytest.raises(InputError, match=message):
        peg(cards)


def test_last_is_true_or_false():
    with pytest.raises(InputError, match="last must be True or False"):
        peg("5h", last="no")
