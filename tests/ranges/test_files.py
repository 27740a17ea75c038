"""Range files. The command's tests try the ways that people save them."""

import pytest

from handscore import InputError, Range


@pytest.fixture
def path(tmp_path):
    return tmp_path / "open.csv"


@pytest.mark.parametrize(
    "text",
    [
        'hand,weight,note\nAKs,0.5,"good, my #1"\n',
        'hand  weight\n  "AKs"   0.5\n',
        '"SEP=;"\nhand;weight\n;\n\ufeff\nAKs;0,5\n',
    ],
)
def test_quotes_spaces_and_blank_lines(path, text):
    path.write_text(text, encoding="utf-8")
    assert Range.load(path) == Range("AKs:0.5")


@pytest.mark.parametrize(("text", "line"), [("hand,weight\n\nAA,x", 3), ("# Mine\nhand,raise", 2)])
def test_an_error_has_its_file_and_line(path, text, line):
    path.write_text(text)
    with pytest.raises(InputError) as caught:
        Range.load(path)
    assert caught.value.where == {"file": str(path), "line": line}
