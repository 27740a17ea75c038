import numpy as np
import pandas as pd
import polars as pl
import pytest

from handscore import InputError, parse_cards, score_file, score_frame


@pytest.mark.parametrize(
    "hand",
    [["As", "Ad"], ("A♠", "1d"), parse_cards("As Ad"), np.array(["As", "Ad"]), ["As", None, "Ad"]],
)
def test_a_cell_may_hold_a_list_of_cards(hand):
    assert score_frame(pd.DataFrame({"hand": [hand, None]}))["category"][0] == "pair"


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame])
def test_a_list_of_numbers_is_no_hand(kind):
    with pytest.raises(InputError, match="row 0"):
        score_frame(kind({"hand": [[1, 2, 3, 4, 5]]}))


def test_a_column_may_hold_card_objects():
    frame = pd.DataFrame([parse_cards("As Ad")], columns=["card1", "card2"], dtype=object)
    assert score_frame(frame)["category"][0] == "pair"


def test_a_type_that_only_pandas_has_is_passed_through():
    frame = pd.DataFrame({"month": pd.period_range("2024", periods=1, freq="M"), "hand": "As Ad"})
    assert score_frame(frame, deal="month").iloc[:, :2].equals(frame)
    frame.to_parquet("in.parquet")
    for name in ("out.csv", "out.jsonl", "out.parquet"):
        assert score_file("in.parquet", name).scored == 1
    assert pd.read_parquet("out.parquet")["month"].equals(frame["month"])
