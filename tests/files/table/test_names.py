from itertools import pairwise
from pathlib import Path

import polars as pl
import pytest

from handscore import score_file, score_frame


def test_no_input_column_is_overwritten(score):
    result = score("hand,category,category_2,error,x,x\nAs Ad,a,b,c,d,e\n", on_error="keep")
    assert dict(zip(result.header, result.rows[0], strict=True)) == {
        **{"hand": "As Ad", "category": "a", "category_2": "b", "error": "c", "x": "d", "x_2": "e"},
        **{"category_3": "pair", "strength": "0", "points": "2", "error_2": ""},
    }


@pytest.mark.parametrize("name", ["", "*", "^.*$", "deal", "row", "literal"])
def test_a_column_may_have_any_name(name):
    frame = pl.DataFrame({"x": [1, 1], name: ["As Ad", "Ks Kd"]})
    frame.write_parquet("in.parquet")
    for source, output in pairwise(["in.parquet", "a.jsonl", "b.parquet", "c.csv"]):
        score_file(source, output, deal="x", columns="winner")
    assert Path("c.csv").read_text().replace('""', "").splitlines()[:2] == [
        f"x,{name},winner,winner_2,winner_3",
        "1,As Ad,true,true,true",
    ]
    assert score_frame(frame, columns="best").columns == ["x", name, "best"]
