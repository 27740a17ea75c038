import gc
import struct
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from handscore import score_file
from handscore.errors import within
from handscore.files.read import row_groups

LIMIT = 50_000
LONG = "x" * 4096


@pytest.mark.parametrize(
    ("notes", "options"),
    [
        (pa.array([LONG] * 300), {}),
        (pa.array([LONG] * 300).dictionary_encode(), {}),
        (pa.array(["a"] * 3000 + [LONG] * 300), {}),
        (pa.array([None] * 3000 + [LONG] * 300), {}),
        (pa.array([[{"text": LONG}]] * 300), {}),
        (pa.array([LONG] * 300), {"use_dictionary": False, "compression": "zstd"}),
        (pa.array([LONG] * 300), {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"}),
    ],
    ids=["repeated", "category", "late", "after nulls", "nested", "packed", "delta"],
)
def test_a_chunk_is_bounded_in_bytes_however_small_the_file(notes, options, monkeypatch):
    monkeypatch.setattr(row_groups, "CHUNK_BYTES", LIMIT)
    pq.write_table(pa.table({"note": notes}), "in.parquet", **options)
    with Path("in.parquet").open("rb") as file:
        chunks = [table["note"] for table in row_groups.RowGroups(file, within("in")).tables()]
    cells = [chunk.to_pylist() for chunk in chunks]
    assert [cell for some in cells for cell in some] == notes.to_pylist()
    assert max(str(some).count(LONG) for some in cells) * len(LONG) < 2 * LIMIT
    assert len(chunks) < 40


def test_no_chunk_is_kept_once_it_is_written(monkeypatch):
    """A column of placeholders is watched for late cards, chunk after chunk."""
    monkeypatch.setattr(row_groups, "CHUNK_BYTES", LIMIT)
    pq.write_table(pa.table({"hand": ["As"] * 300, "note": [LONG] * 300}), "in.parquet")
    gc.collect()
    before = pa.total_allocated_bytes()
    gc.disable()
    try:
        score_file("in.parquet", "out.csv")
        assert pa.total_allocated_bytes() - before < 2 * LIMIT
    finally:
        gc.enable()


def test_an_interval_is_written_out():
    cells = pa.array([struct.pack("<3I", 1, 2, 3_500), None], pa.binary(12))
    table = pa.table({"hand": ["As Ks"] * 2, "wait": cells, "bytes": cells})
    pq.write_table(table, "in.parquet", store_schema=False)
    # pyarrow cannot write one, so the converted type (field 6, value 21) is put in the footer.
    data = Path("in.parquet").read_bytes().replace(b"wait\x00", b"wait\x25\x2a\x00", 1)
    (footer,) = struct.unpack("<I", data[-8:-4])
    Path("in.parquet").write_bytes(data[:-8] + struct.pack("<I", footer + 2) + b"PAR1")
    score_file("in.parquet", "out.parquet")
    scored = pq.read_table("out.parquet")
    assert scored["wait"].to_pylist() == ["P1M2DT3.500S", None]
    assert scored["bytes"].equals(table["bytes"])
