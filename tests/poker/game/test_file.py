from dataclasses import replace

import pytest

from handscore import Game, InputError, Ranking

# Every key of format 1. People keep such files, so this one must always mean the same game.
FORMAT_1 = """
format = 1
base = "omaha8"
name = "Friday night"
hole = 3
board = 4
must_play = 1
stud = false
ranks = "23456789TA"
decks = 2
jokers = 3
bug = true
wild = "2 9s"

[ranking]
categories = ["high card", "pair", "straight", "flush", "three of a kind"]
size = 3
ace = "high"
low = false
qualifier = 9

[split]
qualifier = 7
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "house.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Game.load(path)

    return load


def test_format_1_keeps_its_meaning(load):
    high = ("high card", "pair", "straight", "flush", "three of a kind")
    low = ("high card", "pair", "two pair", "three of a kind", "full house", "four of a kind")
    game = load(FORMAT_1)
    assert game.name == "Friday night"
    assert game == Game(
        ranking=Ranking(categories=high, size=3, ace="high", low=False, qualifier=9),
        split=Ranking(categories=low, size=5, ace="low", low=True, qualifier=7),
        hole=3,
        board=4,
        must_play=1,
        stud=False,
        ranks="23456789TA",
        decks=2,
        jokers=3,
        bug=True,
        wild="2 9s",
    )


def test_the_base_is_poker_and_the_name_is_the_files(load):
    game = load('wild = "2"')
    assert (game, game.name) == (Game(wild="2"), "house")


def test_false_takes_a_rule_away(load):
    assert load('base = "PLO8"\nsplit = false') == Game.named("omaha")
    game = load('base = "omaha8"\nmust_play = false\n[split]\nqualifier = false')
    assert game == Game(hole=4, board=5, split=Game.named("razz").ranking)


def test_a_new_split_starts_as_standard_poker(load):
    game = load('base = "a-5"\n[split]')
    assert game == replace(Game.named("a-5"), split=Ranking())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_files_as_people_save_them(load, encoding, newline):
    mark = "\ufeff" if "16" in encoding else ""
    game = load(f'{mark}name = "Café"{newline}base = "razz"{newline}'.encode(encoding))
    assert (game, game.name) == (Game.named("razz"), "Café")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("format = 2\nnovelty = 1", "in format 2, .* Upgrade"),
        ('format = "1"', "format must be a whole number"),
        ("joker = 2", 'no key called "joker". Did you mean "jokers"'),
        ("[rankings]", 'Did you mean "ranking"'),
        ("[split]\nqualifer = 8", r'\[split\]: .* Did you mean "qualifier"'),
        ("low = true", r"Put it under \[ranking\]"),
        ("[ranking]\ndecks = 2", "Put it above the first table"),
        ('ranking = "razz"', "must be a table"),
        ("ranking = false", "must be a table"),
        ('base = "omahaa"', 'base: .* Did you mean "omaha"'),
        ("wild = 2", "wild must be text"),
        ("decks = 0", "decks must be"),
        ('[ranking]\ncategories = ["pair"]', "leave out high card"),
        ("base = holdem", "not TOML: .*line 1"),
        ("decks = " + "9" * 5000, "not TOML"),
        ("decks = " + "[" * 5000, "not TOML"),
        ("# nothing\n", "sets nothing"),
        ("#" * 16_001, "at most 16,000 bytes"),
        (b"\x81\xff", "not a text file"),
        ('"\\u001b[2J" = 1', r"\\x1b"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_errors_name_the_file_and_the_cause(load, content, message):
    with pytest.raises(InputError, match=rf"house\.toml: .*{message}"):
        load(content)


def test_paths_that_lead_to_no_file(tmp_path):
    for path in (tmp_path / "absent.toml", tmp_path, "nul\0.toml"):
        with pytest.raises(InputError, match="cannot read"):
            Game.load(path)
    with pytest.raises(InputError, match="is a path"):
        Game.load(3)
