import pytest

from handscore import Combo, Game, InputError, Range, parse_cards
from handscore.report.grids import COLOURS, check_grid, equity_grid, weight_grid


def test_pairs_are_on_the_diagonal_and_suited_hands_above_it():
    grid = weight_grid("", Range("AA", game="shortdeck"))
    assert grid.ranks == list("AKQJT9876")
    assert [row[:2] for row in grid.names[:2]] == [["AA", "AKs"], ["AKo", "KK"]]


def test_a_full_weight_needs_no_figure():
    grid = weight_grid("", Range("AA,KK:0.5"))
    assert [grid.figure(name) for name in ("AA", "KK", "QQ")] == ["", "50%", ""]
    assert (grid.colour("KK"), grid.colour("AA")) == COLOURS["weight"][1:]


def test_a_class_has_the_equity_of_its_combos_by_their_frequency():
    held = [
        ("AsAh", 1, 0.3),
        ("AdAc", 0, 0.1),
        ("7s2d", 0, 0.2),
        ("KsKd", 1, 0.2),
        ("AsJk", 1, 0.2),
    ]
    combos = [Combo(parse_cards(cards), equity, frequency) for cards, equity, frequency in held]
    grid = equity_grid("", Game.named("holdem", jokers=1), combos)
    assert {name: grid.figure(name) for name in grid.values} == {
        "AA": "75%",
        "72o": "0%",
        "KK": "100%",
    }
    assert grid.colour("72o") == COLOURS["equity"][0]


def test_only_games_of_two_cards_have_a_grid():
    check_grid(Game.named("holdem"), "grid")
    with pytest.raises(InputError, match=r"^grid draws .* omaha does not") as caught:
        check_grid(Game.named("omaha"), "grid")
    assert caught.value.option == "grid"
