from pathlib import Path

import polars as pl
import pytest

from handscore import potential


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_part_of_a_short_deck_against_a_file(run, run_json):
    Path("range.txt").write_text("99+, AJs+")
    line = "features turn -o out --game shortdeck --against @range.txt --bins 8 --parts 2"
    report = run_json(line)
    rows = pl.read_parquet("out")
    assert (report["written"], report["rows"]) == (1, rows.height)
    assert report["missing"] == report["parts"] - 1
    row = rows.row(1000, named=True)
    assert row["ehs"] == potential(row["hand"], row["board"], against="99+,AJs+", game="6+").ehs
    assert len(row["histogram"]) == 8
    assert "Wrote 0 parts, with 0 rows. Skipped 1 finished part." in run(line).stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("flop -o out --against AsKs", "--against depends on the names of the suits: As Ks has"),
        ("flop -o out --against AKz", "--against: "),
        ("flop -o out --against @none.txt", "none.txt"),
        ("river -o out --bins 5", "leave out --bins"),
        ("flop -o out --parts 111", "--parts takes"),
        ("flop -o out --game omaha", "no table for omaha"),
        ("flop -o out --threads 0", "--threads"),
        ("flop -o -", "--output must be a folder"),
        ("flip -o out", "flop, turn, river"),
    ],
)
def test_refusals_leave_nothing(refusal, line, message):
    assert message in refusal(f"features {line}")
    assert not [*Path().iterdir()]
