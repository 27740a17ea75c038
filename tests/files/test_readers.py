"""Seeded property tests: whatever is written comes back, wherever the blocks happen to end."""

import csv
import gzip
import io
import json
from contextlib import suppress
from pathlib import Path

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from handscore import Card, InputError, evaluate, score_file
from handscore.cards.spellings import SPELLINGS
from handscore.files.read import json_lines
from handscore.files.read.records import Reader, Splitter
from handscore.files.summary import Tally
from handscore.text.lines import TextBlock, read_lines

pytestmark = pytest.mark.usefixtures("small_blocks")
with_files = settings(max_examples=40, suppress_health_check=list(HealthCheck))

ENDS = st.sampled_from(["\n", "\r\n", "\r"])
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
NOTES = st.text(" \"',;\t|\r\n\\#=-07xyzé€", max_size=12)
WAYS = {code: [text for text, its in SPELLINGS.items() if its == code] for code in range(52)}


@st.composite
def hands(draw):
    """Card codes, and a text that spells each in its own way."""
    codes = draw(st.lists(st.integers(0, 51), min_size=1, max_size=7, unique=True))
    words = [draw(st.sampled_from(WAYS[code])) for code in codes]
    return codes, draw(st.sampled_from([" ", ",", "; ", "-"])).join(words)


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


@with_files
@given(st.lists(st.tuples(st.text("As é€,", max_size=40), ENDS), max_size=20), ENCODINGS)
def test_lines_are_numbered_as_in_an_editor(lines, encoding):
    text = "hand\n" + "".join(line + end for line, end in lines)
    Path("in.txt").write_bytes(text.encode(encoding))
    assert list(read_lines("in.txt")) == list(enumerate(text.splitlines(), 1))


@given(st.lists(st.tuples(st.text('a, "', max_size=8), ENDS), min_size=1, max_size=12), st.data())
def test_polars_splits_lines_as_the_plain_splitter_does(lines, data):
    text = "".join(line + end for line, end in lines).encode()
    splitter, pieces = Splitter(","), text.splitlines(keepends=True)
    reader, cut = Reader(splitter, ["a", "b", "c"]), data.draw(st.integers(1, len(pieces)))
    blocks = [TextBlock(1, b"".join(pieces[:cut])), TextBlock(cut + 1, b"".join(pieces[cut:]))]
    chunks = list(reader.chunks([block for block in blocks if block.data], 1))
    records = list(splitter.records(text))
    starts = [0, *(record.end for record in records[:-1])]
    assert [[cell or None for cell in row] for c in chunks for row in c.cells.rows()] == [
        reader._fitted(record.cells) for record in records
    ]
    assert [line for chunk in chunks for line in chunk.places] == [
        len(text[:start].splitlines()) + 1 for start in starts
    ]
    assert [c.faults.get(row) for c in chunks for row in range(len(c.places))] == [
        reader._fault(record) for record in records
    ]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@with_files
@given(
    st.lists(
        st.tuples(st.dictionaries(st.sampled_from("abc"), VALUES), hands()), min_size=1, max_size=5
    )
)
def test_json_lines_come_back_with_their_own_values(rows):
    objects = [others | {"hand": text} for others, (_, text) in rows]
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in objects))
    for name in ("out.jsonl", "out.parquet"):
        score_file("in.jsonl", name, hand="hand", columns="category")
    categories = [evaluate(codes).category for _, (codes, _) in rows]
    assert [*map(json.loads, Path("out.jsonl").read_bytes().splitlines())] == [
        row | {"category": category} for row, category in zip(objects, categories, strict=True)
    ]
    assert pl.read_parquet("out.parquet")["category"].to_list() == categories


USUAL = [st.text(), st.integers(), st.floats(), st.booleans(), st.lists(st.text(max_size=2))]


@given(st.data(), st.booleans(), st.sampled_from([(",", ":"), (", ", ": ")]))
def test_polars_reads_json_as_python_does(data, escaped, separators):
    kinds = data.draw(st.dictionaries(st.text(max_size=2), st.sampled_from(USUAL), max_size=2))
    objects = st.fixed_dictionaries({key: kind | st.none() for key, kind in kinds.items()})
    rows = data.draw(st.lists(objects, min_size=1, max_size=3))
    texts = [json.dumps(row, ensure_ascii=escaped, separators=separators) for row in rows]
    (ours,) = json_lines._chunks(TextBlock(1, "\n".join([*texts, ""]).encode()), "", Tally())
    (plain,) = json_lines._plain_chunks(texts, ours.places, "")
    assert ours.cells.schema == plain.cells.schema
    assert repr(ours.cells.rows()) == repr(plain.cells.rows())


def test_an_odd_object_slows_only_its_neighbours_and_changes_no_value(score, monkeypatch):
    slow, plain = [], json_lines._plain_chunks
    monkeypatch.setattr("handscore.text.lines.BLOCK_BYTES", 1 << 20)
    monkeypatch.setattr(json_lines, "RUN_ROWS", 2)
    monkeypatch.setattr(json_lines, "_plain_chunks", lambda *a: slow.extend(a[0]) or plain(*a))
    numbers = [7] * 101 + [2**53 + 1] + [7] * 101 + [0.5]
    result = score("".join(f'{{"n": {n}, "hand": "As"}}\n' for n in numbers), "in.jsonl")
    assert [*map(json.loads, result.column("n"))] == numbers
    assert 0 < len(slow) <= 4


PIECES = [b"As", b"10", b"c1", b"hand", b"board", b"sep=", b"suit1", b"rank1", b"\xef\xbb\xbf"]


@settings(with_files, max_examples=150)
@given(
    st.lists(st.sampled_from([*PIECES, *(bytes([b]) for b in b'\n\n\r,,;\t "{}[]:1\xe9')])),
    st.sampled_from(["in.csv", "in.txt", "in.jsonl"]),
    st.sampled_from([None, "uci"]),
)
def test_any_bytes_are_scored_or_refused_and_every_row_is_counted(score, pieces, name, layout):
    with suppress(InputError):
        result = score(b"".join(pieces), name, layout=layout, on_error="keep")
        assert len(result.rows) == result.summary.rows
        assert sum(map(bool, result.column("error"))) == result.summary.bad
        assert sum(map(bool, result.column("category"))) == result.summary.scored
