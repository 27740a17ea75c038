from handscore import Card
from handscore.cli.output import bar, note, say_json, table


def test_columns_line_up_and_empty_ones_are_left_out(capsys):
    table([["[bold]", "", "1"], ["札", "", "100", "x"], ["a"]], header=["A", "", "N"], align="<<>")
    assert capsys.readouterr().out.splitlines() == [
        "A          N",
        "[bold]     1",
        "札       100   x",
        "a",
    ]


def test_bars_in_a_pipe_are_ascii():
    assert [str(bar(share, 4)) for share in (0, 0.5, 1)] == ["", "##", "####"]


def test_json_spells_cards(capsys):
    say_json({"cards": (Card("As"),), Card("2c"): 51})
    assert capsys.readouterr().out == '{"cards": ["As"], "2c": 51}\n'


def test_a_note_cannot_move_the_cursor(capsys):
    note("a\x1b[2J\nb")
    assert capsys.readouterr() == ("", "a\\x1b[2J\nb\n")
