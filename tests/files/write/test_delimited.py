import polars as pl
import pytest

from handscore import score_file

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
