import json
import random
from collections import Counter
from pathlib import Path

import pytest

from handscore import InputError, score_file

ROWS = [{"n": n, "note": 'é♠ ],"\n ' * n, "hand": "As Ad", "more": {"a": [1.50]}} for n in range(9)]


@pytest.fixture
def _small_pieces(small_blocks, monkeypatch):
    monkeypatch.setattr("handscore.files.read.json_array.BLOCK_BYTES", 150)
    monkeypatch.setattr("handscore.files.read.json_array.MAX_LINE", 300)


@pytest.mark.usefixtures("_small_pieces")
@pytest.mark.parametrize("indent", [None, 0, 2])
def test_rows_come_back_wherever_the_pieces_end(indent):
    Path("in.json").write_bytes(json.dumps(ROWS, indent=indent, ensure_ascii=False).encode())
    score_file("in.json", "out.jsonl", columns="category")
    written = map(json.loads, Path("out.jsonl").read_bytes().splitlines())
    assert list(written) == [row | {"category": "pair"} for row in ROWS]


def test_the_one_line_of_an_array_has_no_limit(score):
    rows = [{"hand": "As Ad", "note": "x" * 1_000}] * 3_000
    assert score(json.dumps(rows), "in.json").summary.scored == 3_000


@pytest.mark.parametrize(("content", "categories"), [("[]", []), ('["As", "Ad"]', ["pair"])])
def test_no_rows_and_one_hand(score, content, categories):
    assert score(content, "in.json").column("category") == categories


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[{"hand": "As"}, {"hand": "Zz"}]', 'row 2, column "hand"'),
        ('[{"hand": "As"},\n{"hand": As}]', 'line 2, row 2: "{"hand": As}]" is not JSON'),
        ('[\n{"hand": "As"}\n{"hand": "Ks"}]', "line 3, row 1: .* should come after a comma"),
        ('[\n{"hand": "As"}', "ends before its array"),
        ('[\n{"hand": "As"}] []', "more after the array"),
        ('[{"hand": "' + "x" * 1_000_000 + '"}]', "over the limit of 1,000,000"),
        ("[" * 100_000, "is not JSON"),
    ],
    ids=range(7),
)
def test_faults_are_placed(score, content, cause):
    with pytest.raises(InputError, match=f"in.json, .*{cause}"):
        score(content, "in.json")


@pytest.mark.usefixtures("_small_pieces")
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_changed_array_is_read_as_python_reads_it_or_refused(score):
    generator, outcomes = random.Random(3), Counter()
    for _ in range(150):
        text = list(json.dumps(ROWS[:3], indent=1))
        for _ in range(generator.randint(1, 2)):
            text[generator.randrange(2, len(text))] = generator.choice(["", *' \n,"[]{}1'])
        try:
            expected = len(json.loads("".join(text)))
        except ValueError:
            expected = None
        try:
            rows = score("".join(text), "in.json", on_error="keep").summary.rows
        except InputError:
            rows = None
        assert rows == expected, "".join(text)
        outcomes[rows is None] += 1
    assert min(outcomes.values()) >= 15, outcomes
