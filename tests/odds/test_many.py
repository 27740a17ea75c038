import numpy as np
import pytest

from handscore import Game, InputError, equity, equity_many
from handscore.cards import DECK
from tests.dealing import EVERY_GAME, deal

ROWS = ["AsKs", "7d2c", "", "Ah", "QsQh"]
BOARDS = ["", "2h7h9c", "", "2h7h9cKd", "2h7h9cKd3s"]


def one_by_one(hands, boards, opponents=1, **options):
    return [
        equity([hand, *["random"] * opponents], board, **options).equity[0] if len(hand) else np.nan
        for hand, board in zip(hands, boards, strict=True)
    ]


def test_exact_rows_are_what_equity_gives():
    found = equity_many(ROWS * 2, BOARDS * 2, method="exact")
    assert found.dtype == np.float64
    assert found == pytest.approx(one_by_one(ROWS, BOARDS) * 2, abs=1e-12, nan_ok=True)


def test_auto_is_exact_where_there_are_no_more_deals_than_trials():
    found, wanted = equity_many(ROWS, BOARDS, seed=1), one_by_one(ROWS, BOARDS)
    assert found[4] == pytest.approx(wanted[4], abs=1e-12)
    assert found == pytest.approx(wanted, abs=0.02, nan_ok=True)
    assert found[0] != pytest.approx(wanted[0], abs=1e-6)


@pytest.mark.parametrize("name", ["shortdeck", "omaha8", "razz", "two decks", "jokers"])
def test_other_games(name):
    game = EVERY_GAME[name]
    cards = deal(6, game.hole + min(game.board, 4), game)
    hands, boards = cards[:, : game.hole], cards[:, game.hole :]
    found = equity_many(hands, boards, opponents=2, game=game, trials=40_000, seed=1)
    wanted = one_by_one(hands, boards, 2, game=game, trials=200_000, seed=2)
    assert found == pytest.approx(wanted, abs=0.012)


def test_a_deck_too_large_for_the_kernel():
    game, board = Game.named("holdem", decks=4), "2h7h9cKd3s"
    found = equity_many(ROWS[:2], board=board, game=game, method="sample", seed=1)
    assert found == pytest.approx(one_by_one(ROWS[:2], [board] * 2, game=game), abs=0.02)


def test_auto_samples_such_rows_when_they_have_more_deals_than_trials():
    options = {"board": "2h7h9c", "game": Game.named("holdem", decks=2), "seed": 1}
    assert equity_many(["AsKs"], **options) == equity_many(["AsKs"], method="sample", **options)


def test_exact_rows_from_a_nearly_empty_deck():
    hand, options = [*DECK[:4], *DECK[16:22]], {"game": "poker", "dead": DECK[30:]}
    found = equity_many([hand], opponents=2, method="exact", **options)
    wanted = equity([hand, "random", "random"], trials=50_000, seed=1, **options)
    assert found[0] == pytest.approx(wanted.equity[0], abs=0.01)


def test_dead_cards_and_one_board_for_all():
    found = equity_many(["AhKh", "QsQd"], board="2h7h9c3s", dead="4h5h6h", method="exact")
    assert found == pytest.approx(one_by_one(["AhKh", "QsQd"], ["2h7h9c3s"] * 2, dead="4h5h6h"))


def test_a_row_depends_only_on_its_cards_and_the_seed():
    cards = deal(600, 5)
    found = equity_many(cards[:, :2], cards[:, 2:], opponents=3, trials=2000, seed=5, threads=1)
    turned = cards[::-3, [1, 0, 4, 2, 3]]
    again = equity_many(turned[:, :2], turned[:, 2:], opponents=3, trials=2000, seed=5, threads=3)
    assert again.tolist() == found[::-3].tolist()
    other = equity_many(cards[:, :2], cards[:, 2:], opponents=3, trials=2000, seed=6)
    assert (other != found).mean() > 0.9


def test_each_row_stops_at_the_standard_error():
    suited = [f"A{suit} K{suit}" for suit in "cdhs"]
    found = np.array([equity_many(suited, stderr=0.005, seed=seed) for seed in range(100)])
    assert 0.004 < (found - 0.670446).std() < 0.0055
    assert found.mean() == pytest.approx(0.670446, abs=0.001)


def test_no_rows_and_progress():
    fractions = []
    assert equity_many([]).shape == (0,)
    equity_many(deal(1000, 2), progress=fractions.append)
    assert 0 < fractions[0] < fractions[-1] == 1


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        (["AsKs", "QdQd"], {}, r"Row 1 .*Qd appears twice"),
        (["AsKs", "QdQc"], {"board": "Qc2d3h"}, r"Row 1 .*Qc appears twice"),
        (["AsKs", "QdQc"], {"dead": "Qc"}, r"Row 1 .*Qc appears twice"),
        (["AsKs", "QdQcQh"], {}, r"Row 1 .*exactly 2"),
        (["AsKs", "Qd Jk"], {}, r"Row 1 .*joker"),
        (np.array([[0, 1], [2, 307]]), {}, "Row 1"),
        (["AsKs"], {"boards": np.array([[0, 1, 258]])}, "boards: Row 0"),
        (["AsKs"], {"boards": ["2c3c4c5c6c7c"]}, "Row 0 .*up to 5"),
        (["AsKs"], {"opponents": 0}, "opponents must be"),
        (["AsKs"], {"opponents": 23}, "the deck has 50 left"),
        (["AsKs"], {"opponents": 3, "method": "exact"}, "would take hours"),
        (["AsKs"], {"stderr": 1e-9, "opponents": 3}, "would run for hours"),
    ],
)
def test_bad_input(hands, options, message):
    with pytest.raises(InputError, match=message):
        equity_many(hands, **options)
