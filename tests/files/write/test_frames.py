import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from handscore import score_frame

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


def test_a_frame_with_no_rows():
    scored = score_frame(pl.DataFrame(DATA).clear(), deal="id")
    assert (scored.height, scored.columns[-1]) == (0, "winner")


@pytest.mark.parametrize(
    ("labels", "added"),
    [
        (pd.MultiIndex.from_tuples([("hand", "first"), ("points", "sum")]), ("points_2", "")),
        (pd.MultiIndex.from_tuples([("hand", "", ""), ("points", "", "")]), ("points_2", "", "")),
        (pd.MultiIndex.from_tuples([("hand", 1), ("x", 2)]), ("points", "")),
        (pd.MultiIndex.from_tuples([("hand",), ("points",)]), ("points_2",)),
        (pd.Index(["hand", ("points", "sum")], tupleize_cols=False), "points"),
        (pd.CategoricalIndex(["hand", "points"]), "points_2"),
        (pd.Index(["points", "points"]), "points_3"),
        (pd.Index([None, "\ud800"], dtype=object), "points"),
        (pd.date_range("2024", periods=2), "points"),
        (pd.interval_range(0, 2), "points"),
    ],
    ids=range(10),
)
def test_no_label_of_pandas_is_overwritten(labels, added):
    scored = score_frame(pd.DataFrame([["As Ad", 99]], columns=labels), columns="points")
    assert scored.columns.tolist() == [*labels, added]
    assert scored.to_numpy().tolist() == [["As Ad", 99, 2]]
