import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from handscore import equity
from tests.cli.test_app import posix

RIVER = "--board 2c3d8h9sJc"


def test_the_table(run):
    assert run("equity AhKh QsQd --board 2h7h9c").stdout == (
        "    Player   Equity      Win     Tie\n"
        "1   AhKh     54.14%   54.14%   0.00%   ###########\n"
        "2   QsQd     45.86%   45.86%   0.00%   #########\n"
        "Exact.\n"
    )


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("KcQc 6c5c,AQo+", 0.313757),
        ("AA QQ:0.01,22", 0.822101),
        (f"7c7d 99-22 {RIVER}", 0.596774),
        (f"7c7d AA,50%(65s) {RIVER}", 0.25),
    ],
)
def test_ranges_that_other_tools_have_misread(run_json, line, first):
    assert run_json(f"equity {line}")["equity"][0] == pytest.approx(first, abs=5e-7)


def test_json(run_json):
    assert run_json(f"equity 7c7d AsAh,6s5s {RIVER}") == {
        "players": ["7c7d", "AsAh,6s5s"],
        "equity": [0.5, 0.5],
        "win": [0.5, 0.5],
        "tie": [0, 0],
        "stderr": [0, 0],
        "exact": True,
        "trials": 2,
        "seed": None,
        "high": None,
        "low": None,
        "by_combo": None,
        "by_card": None,
    }
    assert run_json(f"equity 7c7d AsAh,6s5s {RIVER} --by-combo")["by_combo"][1] == [
        {"cards": ["6s", "5s"], "equity": 0, "frequency": 0.5},
        {"cards": ["As", "Ah"], "equity": 1, "frequency": 0.5},
    ]


def test_sampling_takes_its_options(run, run_json):
    line = "equity AsKs 22+ --dead 2c --method sample --trials 5000 --seed 7 --threads 1"
    result = equity(["AsKs", "22+"], dead="2c", method="sample", trials=5000, seed=7)
    assert run_json(line)["equity"] == list(result.equity)
    assert re.search(r"Sampled: 5,000 trials, standard error 0\.\d+%, seed 7\.", run(line).stdout)
    loose = run_json("equity AsKs 22+ --method sample --stderr 0.002 --seed 7")
    assert 0.0002 < max(loose["stderr"]) <= 0.002


def test_a_split_game_shows_both_halves(run):
    lines = run("equity As2s3dKh QcQdJhTh --board 4c5d8hQsKd --game omaha8").stdout.splitlines()
    assert lines[0].split()[-2:] == ["High", "Low"]
    assert lines[2].split()[2:7] == ["50.00%", "0.00%", "100.00%", "50.00%", "0.00%"]
    assert lines[1].split()[2:7] == ["50.00%", "0.00%", "100.00%", "0.00%", "50.00%"]


def test_by_card(run, run_json):
    line = "equity AhKh 9s9d --board 2h7h9c3s --by-card"
    lines = run(line).stdout.splitlines()
    assert lines[5:7] == [
        "Player 1   Player 2   Next card",
        " 100.00%      0.00%   Qh Jh Th 8h 6h 5h 4h",
    ]
    by_card = run_json(line)["by_card"]
    assert (len(by_card), by_card["Qh"], by_card["9h"]) == (44, [1, 0], [0, 1])


def test_grid_and_combos(run):
    lines = run(f"equity 7c7d AA,AKo,KsQs {RIVER} --grid --by-combo").stdout.splitlines()
    assert lines[5] == "Player 2 (AA,AKo,KsQs): 31.58%"
    assert [line.split()[:4] for line in lines[7:9]] == [
        ["A", "100%", ".", "."],
        ["K", "0%", ".", "0%"],
    ]
    assert lines[23].split() == ["As", "Ah", "100.00%", "5.263%"]
    assert len(lines) == 23 + 19


def test_files_take_their_place_among_the_players(run_json):
    from_file = run_json(f"equity @- 7c7d {RIVER}", stdin="hand,weight\nAA,1\n65s,0.5\n")
    assert from_file["equity"] == [0.75, 0.25]


def test_a_plot_has_a_grid_and_a_curve_for_each_range(run, tmp_path):
    assert run("equity QQ+ AK 7c7d --board 2h7h9c --plot", tmp_path / "a.svg").exit_code == 0
    picture = (tmp_path / "a.svg").read_text()
    assert re.findall(r"<!-- Player (\d)", picture) == ["1", "2", "1", "2", "3"]
    assert "Equity in holdem on 2h 7h 9c" in picture


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("AA", "two players"),
        ("AA AA AA", "no deal"),
        ("AA KK,AZs", 'Player 2: "AZs" (term 2, column 4)'),
        ("AsKs AsQd", "As appears twice"),
        (f"AA KK {RIVER} --by-card", "No board card"),
        ("AA** KK** --game omaha --grid", "--by-combo"),
        ("AA KK --plot equity.gif", ".png or .svg"),
        ("AA KK --method guess", "--method"),
        ("random random random random --method exact", "hours"),
    ],
)
def test_refusals(refusal, line, words):
    assert words in refusal(f"equity {line}")


def test_the_examples_in_help_run(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("open.txt").write_text("TT+")
    Path("call.txt").write_text("AQ+")
    lines = re.findall(r"^ +handscore (.*)", run("equity --help").stdout, re.MULTILINE)
    assert {run(line).exit_code for line in lines} == {0}
    assert Path("equity.png").read_bytes().startswith(b"\x89PNG")


@posix
def test_a_long_run_shows_progress_and_stops_at_ctrl_c():
    import pty

    screen, terminal = pty.openpty()
    line = f"-m handscore equity AsKs random --method sample --trials {10**11} --threads 1"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env={"TERM": "xterm"} | {k: v for k, v in os.environ.items() if not re.match("TE|TTY", k)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"Dealing" not in shown:
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=30)[0], process.returncode) == (b"", 130)
            assert b"\x1b[?25h" in os.read(screen, 65536)  # The cursor is back.
        finally:
            process.kill()
            os.close(screen)


def test_the_generic_syntax_can_be_forced(run, refusal):
    spot = "QcQdJhTh --board 4c5d8hQs2d --game omaha"
    assert "could be suited" in refusal(f"equity AKs {spot}")
    forced = run(f"equity AKs {spot} --syntax ppt").stdout
    assert "AKs" in forced
    assert forced.replace("AKs", "KsA") == run(f"equity KsA {spot}").stdout
    assert "5,256 combos" in run("range AAxx --game omaha --syntax ppt").stdout
