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
