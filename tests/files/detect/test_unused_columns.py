import polars as pl
import pytest

from handscore import InputError, score_frame

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
FRAME = pl.DataFrame({"hand": "As Ks", "yours": "7d 7c", "table": "Qs Js Ts"})


def test_a_warning_points_at_the_caller():
    with pytest.warns(UserWarning, match='"yours" and "table" are not used') as caught:
        score_frame(FRAME)
    assert [warning.filename for warning in caught] == [__file__]


def test_naming_columns_passes_over_the_others():
    with pytest.warns(UserWarning, match='column "table" are not used'):
        score_frame(FRAME, hand="hand")
    score_frame(FRAME, hand="hand", board="")
    score_frame(FRAME.drop("table"), hand="hand")
    score_frame(FRAME.drop("yours").rename({"table": "board"}), board="")


@pytest.mark.parametrize(
    ("hand", "name"),
    [("As Ks", "dead"), ("As Ks", "best"), ("As Ks", "villain"), ("As Ks 2c 3c 4d", "x")],
)
def test_some_columns_of_three_cards_are_no_board(hand, name):
    with pytest.warns(UserWarning, match=name):
        scored = score_frame(pl.DataFrame({"hand": hand, name: "Qs Js Ts"}), game="holdem")
    assert scored["category"].to_list() == ["high card"]


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("nothing", ["", "0"])
def test_late_cards_get_a_warning(score, nothing):
    content = "hole,table,note\n" + f"As Ks,{nothing},\n" * 50 + "As Ks,Ad Ac 2c,late\n"
    with pytest.warns(UserWarning, match='cards in column "table" start too late'):
        score(content)


@pytest.mark.parametrize("hand", [None, "hole"])
@pytest.mark.parametrize(
    ("name", "early", "game"),
    [("final_board", None, "poker"), ("flop", "yes", "poker"), ("runout", "-", "holdem")],
)
def test_a_late_board_stops_the_run(name, early, game, hand):
    frame = pl.DataFrame({"hole": "As Ks", name: [early] * 2_000 + ["Qs Js Ts"]})
    with pytest.raises(InputError, match=f'"{name}" start too late'):
        score_frame(frame, game=game, hand=hand)


def test_a_late_hand_stops_the_run():
    frame = pl.DataFrame({"hand": [None] * 2_000 + ["As Ks"], "winning": "Qs Js"})
    with pytest.raises(InputError, match='"hand" start too late'):
        score_frame(frame)


@pytest.mark.parametrize("name", ["river_outs", "best_turn"])
def test_a_card_that_was_not_dealt_is_no_missing_street(name):
    with pytest.warns(UserWarning, match=name):
        scored = score_frame(pl.DataFrame({"hand": "As Ks", "flop": "Qs Js 2c", name: "Ts"}))
    assert scored["category"].to_list() == ["high card"]


@pytest.mark.parametrize(
    "cell", [{"id": 7, "board": ["Qs", "Js", "Ts"]}, "State(pot=30, board=['Qs', 'Js', 'Ts'])"]
)
def test_a_board_among_other_things_gets_a_warning(cell):
    frame = pl.DataFrame({"hand": ["As Ks"], "state": [cell], "note": "villain showed Qd Qh"})
    with pytest.warns(UserWarning, match='column "state" are among other things'):
        score_frame(frame)
    score_frame(frame, board="")
    score_frame(frame.with_columns(board=pl.lit("Qs Js Ts")))


def test_printed_cards_under_no_name_of_a_board_get_a_warning():
    frame = pl.DataFrame({"hand": ["As Ks"], "state": ["[Card('Qs'), Card('Js'), Card('Ts')]"]})
    with pytest.warns(UserWarning, match='column "state" are not used'):
        score_frame(frame)
    assert score_frame(frame, board="state")["category"].to_list() == ["straight flush"]
