import pytest

from handscore import Game, InputError, compare
from handscore.report.answers.best import best_report

HANDS = ["As2s3d4h5c", "AsKdKh2c2d"]


def test_inferred_decks_leave_out_the_strength_of_both_halves():
    report = best_report(HANDS, game=Game.named("stud8"), any_decks=True)
    first = report.to_dict()["evaluations"][0]
    assert (report.game.decks, first["strength"], first["low"]["strength"]) == (2, None, None)
    assert "decks=1 forbids" in report.notice()


def test_stated_decks_keep_them():
    report = best_report(HANDS, game=Game(decks=2), any_decks=True)
    assert report.to_dict() == compare(HANDS, game=Game(decks=2)).to_dict()
    assert report.notice() is None


def test_a_bad_card_has_its_place():
    with pytest.raises(InputError) as caught:
        best_report(["AsKs", "QdQx"], game=Game())
    assert caught.value.where == {"player": 2, "card": 2}
