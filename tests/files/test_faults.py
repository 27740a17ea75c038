"""Bad rows, and output that must be whole and safe."""

import gzip
import json
import os
from itertools import pairwise
from pathlib import Path

import polars as pl
import pytest

from handscore import InputError, score_file, score_frame
from handscore.batch import text
from handscore.files.read.records import Splitter
from handscore.files.score import rows

BAD_ROWS = {
    "3,x,As Kx": 'line 6, column "hand" ("As Kx"): "Kx" (card 2) has no suit',
    "3,x,As As": 'line 6, column "hand" ("As As"): As appears twice',
    "3,x,As Jk": 'line 6, column "hand" ("As Jk"): Jk (card 2 of the hand) is a joker',
    "3,x,51": 'line 6, column "hand": "51" (card 1) is not a card',
    "3,x,As,Ks": 'line 6: "3,x,As,Ks" has 4 cells, and the table has 3',
    '3,"x,As Ks': 'line 6: "3,"x,As Ks" opens a quote',
}
AROUND = 'Title\nid,note,hand\n1,"two\nlines",As Ad\n\n{}\n4,y,\n5,z,2c 2d\n'


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("row", BAD_ROWS)
def test_a_bad_row_is_named_by_its_line_in_an_editor(refusal, row, end):
    assert f"in.csv, {BAD_ROWS[row]}" in refusal(AROUND.format(row).replace("\n", end))


@pytest.mark.parametrize("row", BAD_ROWS)
def test_a_bad_row_can_be_kept(score, row):
    result = score(AROUND.format(row), on_error="keep")
    assert result.column("id") == ["1", "3", "4", "5"]
    assert result.column("category") == ["pair", "", "", "pair"]
    assert [bool(error) for error in result.column("error")] == [False, True, False, False]
    assert str(result.summary) == (
        "Scored 2 hands. Kept 1 row with no hand. Kept 1 bad row: see the error column. "
        "Left out 1 blank line."
    )


@pytest.mark.usefixtures("small_blocks")
def test_the_first_bad_row_is_named_in_every_format(refusal):
    frame = pl.DataFrame({"hand": ["As Ks"] * 50 + ["As As", "Zz"]})
    frame.write_parquet("in.parquet")
    frame.write_excel("in.xlsx")
    assert "in.csv, line 52, " in refusal(frame.write_csv())
    assert "in.jsonl, line 51, " in refusal(frame.write_ndjson(), "in.jsonl")
    assert "in.parquet, row 51, " in refusal(Path("in.parquet").read_bytes(), "in.parquet")
    assert "in.xlsx, row 52, " in refusal(Path("in.xlsx").read_bytes(), "in.xlsx")
    assert "line 2: " in refusal('{"hand": "As"}\n{"hand": \n', "in.jsonl")


@pytest.mark.parametrize(
    ("row", "cause"),
    [("5,1", '"S1": "5" is no suit'), ("1,10.5", '"C1": "10.5" is no rank'), ("1,", "has no rank")],
)
def test_a_bad_suit_or_rank(refusal, row, cause):
    assert cause in refusal(f"S1,C1\n1,1\n{row}\n", layout="uci")


def test_odd_rows_alone_take_the_slow_paths(score, monkeypatch):
    split, parsed, record, parse = [], [], Splitter.record, text.parse_cards
    monkeypatch.setattr(Splitter, "record", lambda *given: split.append(1) or record(*given))
    monkeypatch.setattr(text, "parse_cards", lambda hand: parsed.append(1) or parse(hand))
    odd = '1,ace of spades\n2,Zz\n3,As,Ks\n4,"As\n'
    result = score("id,hand\n" + ("0,As Ks Qs Js Ts\n" * 10_000 + odd) * 2, on_error="keep")
    assert (result.summary.scored, result.summary.bad) == (20_002, 6)
    assert len(parsed) <= 8
    assert len(split) < 1_000  # Mostly the sample that shows which separator it is.


def test_one_long_hand_does_not_widen_every_row(score, monkeypatch):
    sizes, read = [], rows.read_cards

    def measured(*given):
        codes, faults = read(*given)
        sizes.append(codes.size)
        return codes, faults

    monkeypatch.setattr(rows, "read_cards", measured)
    result = score("As Ks\n" * 30_000 + "As " * 1_000, "in.txt", on_error="keep")
    assert (result.summary.scored, result.summary.bad) == (30_000, 1)
    assert max(sizes) < 10_000_000


FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =HYPERLINK(1)", "-5+cmd|' /C x'!A0"]
HARMLESS = ["-5", "+7", "-1.5e-3", "-1,234.50", "-5%", "-", "007", "a=b", "1-2", "[red]\x1b[0m"]


@pytest.mark.parametrize("name", ["out.csv", "out.tsv"])
def test_formulas_are_defused_and_nothing_else(name):
    pl.DataFrame({"=note": FORMULAS + HARMLESS, "hand": "As"}).write_parquet("in.parquet")

    def notes(**options):
        score_file("in.parquet", name, **options)
        column = pl.read_csv(name, separator="," if "csv" in name else "\t").to_series()
        return [column.name, *column]

    assert notes() == [f"'{text}" for text in ["=note", *FORMULAS]] + HARMLESS
    assert notes(verbatim=True) == ["=note", *FORMULAS, *HARMLESS]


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


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("nameless", [True, False])
@pytest.mark.parametrize("name", ["out.csv", "out.parquet", "out.jsonl.gz"])
def test_a_bad_row_or_ctrl_c_leaves_the_earlier_file(name, nameless, monkeypatch):
    if not nameless:
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    Path("in.csv").write_text("hand\n" + "As Ks\n" * 60 + "Zz\n")
    Path(name).write_text("earlier")

    def interrupt(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(InputError):
        score_file("in.csv", name)
    with pytest.raises(KeyboardInterrupt):
        score_file("in.csv", name, on_error="keep", progress=interrupt)
    assert Path(name).read_text() == "earlier"
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", name]
    assert score_file("in.csv", name, on_error="keep").rows == 61
    assert Path(name).read_bytes() != b"earlier"


@pytest.mark.parametrize("name", ["in.csv", "./in.csv", "soft.csv", "hard.csv", "."])
def test_writing_over_the_input_is_refused(name):
    Path("in.csv").write_text("hand\nAs\n")
    Path("soft.csv").symlink_to("in.csv")
    Path("hard.csv").hardlink_to("in.csv")
    with pytest.raises(InputError, match=r"would overwrite in\.csv"):
        score_file("in.csv", name)
    assert Path("in.csv").read_text() == "hand\nAs\n"


@pytest.mark.parametrize(
    ("source", "destination", "cause"),
    [
        ("missing.csv", "out.csv", "does not exist"),
        ("*.tsv", "out.csv", "No file matches"),
        ("in.csv", "out.xlsx", "End its name in"),
        ("in.csv", "nowhere/out.csv", "folder for nowhere/out.csv does not exist"),
        (3, "out.csv", "must be a path"),
        ([], "out.csv", "no files"),
    ],
)
def test_bad_paths(source, destination, cause):
    Path("in.csv").write_text("hand\nAs\n")
    with pytest.raises(InputError, match=cause):
        score_file(source, destination)
