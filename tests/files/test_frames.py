import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from handscore import InputError, parse_cards, score_file, score_frame

DATA = {"id": ["007", "8", "9"], "hand": ["As Ks Qs Js Ts", None, "2c 2d"]}
ADDED = {"category": ["straight flush", None, "pair"], "strength": [7462, None, 0]}


@pytest.mark.parametrize(
    "kind", [pl.DataFrame, pl.LazyFrame, pd.DataFrame, pa.table, pa.record_batch]
)
def test_a_table_comes_back_as_its_own_kind(kind):
    frame = kind(DATA)
    scored = score_frame(frame, columns=["category", "strength"])
    assert type(scored) is type(frame)
    for table, expected in ((scored, DATA | ADDED), (frame, DATA)):
        table = table.collect() if kind is pl.LazyFrame else table
        assert pl.DataFrame(table).to_dict(as_series=False) == expected


def test_pandas_keeps_its_index_labels_and_objects():
    marker = object()
    frame = pd.DataFrame({0: ["As", "2c"], 1: ["Ad", "3c"], "x": [marker, 1]}, index=["b", "b"])
    scored = score_frame(frame, hand=["0", "1"], deal="x")
    assert scored.iloc[:, :3].equals(frame)
    assert scored["category"].tolist() == ["pair", "high card"]
    assert scored.dtypes[["strength", "winner"]].tolist() == ["Int32", "boolean"]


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


def test_a_type_that_only_pandas_has_is_passed_through():
    frame = pd.DataFrame({"month": pd.period_range("2024", periods=1, freq="M"), "hand": "As Ad"})
    assert score_frame(frame, deal="month").iloc[:, :2].equals(frame)
    frame.to_parquet("in.parquet")
    for name in ("out.csv", "out.jsonl", "out.parquet"):
        assert score_file("in.parquet", name).scored == 1
    assert pd.read_parquet("out.parquet")["month"].equals(frame["month"])


def test_a_column_may_hold_card_objects():
    frame = pd.DataFrame([parse_cards("As Ad")], columns=["card1", "card2"], dtype=object)
    assert score_frame(frame)["category"][0] == "pair"


def test_ranks_that_pandas_made_floats():
    frame = pd.DataFrame({"S1": [1, 1], "C1": [10, 2], "S2": [2, np.nan], "C2": [10, np.nan]})
    assert score_frame(frame, layout="uci")["category"].tolist() == ["pair", "high card"]


def test_cards_that_start_late_are_found():
    frame = pl.DataFrame({"hand": "As Ad", "flop": [None] * 2_000 + ["Ah Ac 2d"]})
    assert score_frame(frame)["category"][-1] == "four of a kind"


def test_a_frame_with_no_rows():
    scored = score_frame(pl.DataFrame(DATA).clear(), deal="id")
    assert (scored.height, scored.columns[-1]) == (0, "winner")


def test_errors():
    frame = pl.DataFrame({"hand": ["As", "Kx"]})
    with pytest.raises(InputError, match='row 1, column "hand": "Kx"') as caught:
        score_frame(frame)
    assert 'on_error="keep"' in str(caught.value)
    assert score_frame(frame, on_error="keep")["error"].is_null().to_list() == [True, False]
    with pytest.raises(InputError, match="score_file"):
        score_frame(sys.executable)
