import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handscore import InputError, cribbage_many
from handscore.cards import DECK
from handscore.cribbage import discards, peg, play, show


def ranks(cards):
    return " ".join(str(card)[0] for card in cards)


@pytest.mark.parametrize(
    ("hand", "starter", "points"),
    [
        ("3 3 4 5", "5", 20),
        ("33455", None, 20),
        (["5", "5", "5", "jack"], "5", 28),
        ("5h 5c 5d Js 5s", None, 29),
        ("5 5 5 Js", "5s", 29),
        ("2h 4h 6h 8h", "K", 4),
        ("2h 4h 6h 8", "Kh", 0),
        ("10,J,Q,K", "1", 4),
        ("0 J Q K", "5", 12),
    ],
)
def test_shows(hand, starter, points):
    assert show(hand, starter).total == points


@given(st.lists(st.sampled_from(DECK), min_size=5, max_size=5, unique=True))
def test_ranks_score_all_but_the_flush_and_nobs(cards):
    items = [item for item in show(cards).items if item.kind not in ("flush", "nobs")]
    found = show(ranks(cards)).items
    assert [(i.kind, ranks(i.cards)) for i in items] == [(i.kind, ranks(i.cards)) for i in found]


def test_no_suit_is_made_up(caplog):
    with caplog.at_level("INFO", "handscore"):
        score = pickle.loads(pickle.dumps(show("7 8 8 K", "2")))
    assert score.to_dict()["items"][-1]["cards"] == ["8", "8"]
    assert "no flush" in caplog.text


def test_the_play_needs_no_suits(caplog):
    with caplog.at_level("INFO", "handscore"):
        assert (peg("7 8").total, peg("5 5h 5").total) == (2, 8)
        scores = play(zip("ABABABAB", "K5Q59678", strict=True))
    assert [score.total for score in scores] == [0, 2, 0, 1, 0, 2, 0, 5]
    assert not caplog.text


def test_discards_by_rank():
    best = discards("5 5 6 7 J K", dealer=True)[0]
    shows = [
        show(best.keep, str(card)[0]).total for card in DECK if card not in best.keep + best.discard
    ]
    assert best.hand == pytest.approx(sum(shows) / 46)
    assert discards("K J 7 6 5 5", dealer=True)[0].net == best.net


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: show("5 5 5 5h", "5"), "more than four"),
        (lambda: peg("A A A A A"), "more than four"),
        (lambda: show("3 3 4 X", "5"), "card 4"),
        (lambda: show("112 3", "5"), "is not a card"),
        (lambda: show("3 3 4 5"), "starter is missing"),
        (lambda: show("5h 5c 5d Js 5h"), "appears twice"),
        (lambda: cribbage_many(["3h 3c 4d 5s"], starter="5"), "has no suit"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
