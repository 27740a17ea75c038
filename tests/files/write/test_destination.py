import os
from pathlib import Path

import pytest

from handscore import InputError, score_file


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
