"""Whatever is written comes back, wherever the blocks happen to end."""

import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handscore import (
    Card,
    evaluate,
)
from handscore.files.detect.cell_kinds import card_count
from handscore.files.read.delimited import DelimitedReader
from handscore.text.cells import CellSplitter
from handscore.text.lines import TextBlock
from tests.files.samples import (
    hands,
    with_files,
)

pytestmark = pytest.mark.usefixtures("small_blocks")
ENDS = st.sampled_from(["\n", "\r\n", "\r"])
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
NOTES = st.text(" \"',;\t|\r\n\\#=-07xyzé€", max_size=12)


@with_files
@given(
    rows=st.lists(st.tuples(NOTES, hands(), NOTES), min_size=1, max_size=12),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    top=st.sampled_from(["", "Friday night\n\n", "sep={}\n"]),
    end=ENDS,
    encoding=ENCODINGS,
    pack=st.sampled_from([bytes, gzip.compress]),
)
def test_any_table_keeps_its_cells(score, rows, separator, quoting, top, end, encoding, pack):
    if encoding == "cp1252":
        rows = [(a, (codes, " ".join(str(Card(c)) for c in codes)), b) for a, (codes, _), b in rows]
    cells = [[before, text, after] for before, (_, text), after in rows]
    content = top.format(separator).replace("\n", end)
    for row in [["note", "hand", "more"], *cells]:
        csv.writer(line := io.StringIO(), delimiter=separator, quoting=quoting).writerow(row)
        content += line.getvalue().removesuffix("\r\n") + end
    result = score(pack(content.encode(encoding)), hand="hand", verbatim=True)
    assert [row[:3] for row in result.rows] == cells
    assert result.column("category") == [evaluate(codes).category for _, (codes, _), _ in rows]


@given(st.lists(st.tuples(st.text('a, "', max_size=8), ENDS), min_size=1, max_size=12), st.data())
def test_polars_splits_lines_as_the_plain_splitter_does(lines, data):
    text = "".join(line + end for line, end in lines).encode()
    splitter, pieces = CellSplitter(",", card_count), text.splitlines(keepends=True)
    reader, cut = DelimitedReader(splitter, ["a", "b", "c"]), data.draw(st.integers(1, len(pieces)))
    blocks = [TextBlock(1, b"".join(pieces[:cut])), TextBlock(cut + 1, b"".join(pieces[cut:]))]
    chunks = list(reader.chunks([block for block in blocks if block.data], 1))
    rows = list(splitter.rows(text))
    starts = [0, *(row.end for row in rows[:-1])]
    assert [[cell or None for cell in row] for c in chunks for row in c.cells.rows()] == [
        reader._fitted(row.cells) for row in rows
    ]
    assert [line for chunk in chunks for line in chunk.numbers] == [
        len(text[:start].splitlines()) + 1 for start in starts
    ]
    assert [c.faults.get(row) for c in chunks for row in range(c.rows)] == [
        reader._fault(row) for row in rows
    ]
