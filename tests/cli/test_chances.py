import re

from handscore import chances


def test_the_table(run):
    lines = run("chances KsQs --board KdKh2s").stdout.splitlines()
    assert lines[0].split() == ["Category", "Chance", "Or", "better"]
    assert lines[1].split() == ["Straight", "flush", "-", "-"]
    assert lines[3].split()[:4] == ["Full", "house", "29.14%", "33.40%"]


def test_both_halves(run, run_json):
    line = "chances As2s3dKh --board 4s7sQd --game omaha8"
    low = chances("As2s3dKh", "4s7sQd", game="omaha8", low=True)
    assert run_json(line)["low"] == low
    assert re.search(rf"^High .*^No low +{low['not qualified']:.2%}", run(line).stdout, re.M | re.S)


def test_a_range_file(run_json, tmp_path):
    (tmp_path / "open.txt").write_text("AA, KQs:0.5\n")
    expected = {"chances": chances("AA, KQs:0.5", "2h7h9c"), "low": None}
    assert run_json("chances --board 2h7h9c", f"@{tmp_path / 'open.txt'}") == expected


def test_two_hands_are_refused(refusal):
    assert "one hand or one range" in refusal("chances AhKh QsQd")


def test_the_examples_in_help_run(run):
    lines = re.findall(r"^ +handscore (.*)", run("chances --help").stdout, re.MULTILINE)
    assert {run(line).exit_code for line in lines} == {0}
