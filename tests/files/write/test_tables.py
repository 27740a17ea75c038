import gzip
import json
from pathlib import Path

import polars as pl
import pytest

from handscore import (
    score_file,
)


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("out.parquet", pl.read_parquet),
        ("out.jsonl", pl.read_ndjson),
        ("OUT.NDJSON.GZ", lambda name: pl.read_ndjson(gzip.decompress(Path(name).read_bytes()))),
    ],
)
def test_other_formats_keep_every_cell(name, read):
    Path("in.csv").write_text("id,note,hand\n007,=1+1,As Ad\n1.50,,\n")
    score_file("in.csv", name)
    assert read(name).rows() == [
        ("007", "=1+1", "As Ad", "pair", 0, 2),
        ("1.50", None, None, None, None, None),
    ]


def test_parquet_keeps_its_types_and_any_of_them_can_be_written_as_text():
    frame = pl.select(
        hand=pl.lit("As Ad", pl.Categorical),
        when=pl.datetime(2024, 1, 15, time_zone="UTC"),
        took=pl.duration(seconds=5),
        pot=pl.lit("-1.50").cast(pl.Decimal(5, 2)),
        seats=pl.concat_list(1, 2),
        more=pl.struct(a=pl.lit(b"\xff")),
        raw=pl.lit(b"\xff"),
        nothing=None,
    )
    frame.write_parquet("in.parquet")
    for name in ("out.parquet", "out.csv.gz", "out.jsonl"):
        score_file("in.parquet", name, columns="category")
    assert pl.read_parquet("out.parquet").equals(frame.with_columns(category=pl.lit("pair")))
    assert pl.read_csv("out.csv.gz", infer_schema=False).row(0)[3:5] == ("-1.50", "[1,2]")
    assert json.loads(Path("out.jsonl").read_text())["raw"] == "ff"
