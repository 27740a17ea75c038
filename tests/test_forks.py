"""After a fork, Polars gives an answer or an error, and never a hang."""

import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

PROGRAM = """
import json, multiprocessing
import polars as pl
import pyarrow as pa

HANDS = ["As Ks Qs Js Ts"] * 3

def calls(_=None):
    import handscore as hs

    def outcome(call):
        try:
            return int(call())
        except hs.InputError as error:
            return "spawn" if "spawn" in str(error) else str(error)

    return [
        outcome(lambda: hs.evaluate_many(HANDS, threads=2)[0]),
        outcome(lambda: hs.evaluate_many(pl.Series(HANDS))[0]),
        outcome(lambda: hs.evaluate_many(pa.array(HANDS))[0]),
        outcome(lambda: hs.score_frame(pa.table({"hand": HANDS}))["strength"][0].as_py()),
        outcome(lambda: hs.score_file("hands.txt", "out.parquet").scored),
    ]

def forked():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(calls)

before_any_use = forked()
pl.LazyFrame({"a": [1, 2]}).group_by("a").len().collect()
before_import = forked()
print(json.dumps([before_any_use, before_import, calls(), forked()]))
"""


def test_a_forked_worker_answers_or_says_to_use_spawn(tmp_path):
    (tmp_path / "hands.txt").write_text("As Ks\n")
    command = [sys.executable, "-c", PROGRAM]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=240, check=True)
    before_any_use, before_import, parent, after_use = json.loads(run.stdout)
    assert before_any_use == parent == [7462, 7462, 7462, 7462, 1]
    assert before_import == after_use == [7462, *["spawn"] * 4]


PLAIN_FORK = """
import os, signal
import polars as pl

pl.read_csv(b"a\\n1\\n").lazy().group_by("a").len().collect()
if not os.fork():
    signal.alarm(60)
    import handscore

    try:
        handscore.score_file("hands.txt", "out.csv")
    except handscore.InputError as error:
        print(error, flush=True)
    os._exit(0)
os.wait()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells of an earlier fork")
def test_a_fork_without_multiprocessing_before_the_import(tmp_path):
    (tmp_path / "hands.txt").write_text("As Ks\n")
    command = [sys.executable, "-c", PLAIN_FORK]
    assert b"spawn" in subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
