"""Any text, value or file gives a range or an InputError, and soon."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handscore import Game, InputError, Range
from handscore.odds.players import read_player

GAMES = [Game.named("holdem"), Game(hole=4, board=5, ranks="TJQKA", jokers=1), Game.named("stud")]
SAMPLES = [
    "2.6%, QQ+ AK",
    "22+ Ax+ Kxs 96s+86s+ any two (100%)",
    "100:TT+,AKs,40:AQs,44:55",
    "QQ@50,[50]AK[/50],0.5(JJ),AKo:0,33",
    "['AA', ('AKs', 0.5), {'hand': 'As Ks', 'weight': 1}]",
    '{"BU": {"AA": 1, "AKs": "50%"}, "CO": {"range": ["KK"]}}',
    "AA\n1.0;250.0\nA2s\n0.5;-10.0\n",
    "AA(KA)\n0.918;173.1\n(QK)(QK)\n1.0E-4;0\n",
    "[Userdefined]\n.Opens\n..BU {100:AA,40:KK}\n..CO { AK }\n",
    "#Range0#AA,KK:0.5\n#Range1#QQ\nset_range_ip AA\n",
    'Opens\nhand;weight (%);note\nAA;100;"my #1"\n"AK, AQ";50,5;"a\nb"\nTotal;150\n',
    "UTG 15%\nAA,1\nAs Ks\t50%\nTotal,1.5\n",
]
PIECES = [
    *"AKT92015xso*?+-:@,;.%()[]{}/|#\"' \t\n\r\\А٣²\ufeff\x1b\u2028",
    *("any", "10", "Jk", "0.5", "1e999", "null", "total", "hand", "weight", "//", "BU"),
]


def damaged(generator):
    text = generator.choice(SAMPLES)
    for _ in range(generator.randint(1, 4)):
        start = generator.randrange(len(text) + 1)
        new = generator.choice([*PIECES, "", "", "", generator.choice(SAMPLES)[:start]])
        text = text[:start] + new + text[start + generator.choice([0, 0, 1, 2, 9]) :]
    return text


def try_every_way(load, text, game, name=None):
    """The ranges that the text gives."""
    found = []
    with suppress(InputError):
        read_player(text, game)
    with suppress(InputError):
        found.append(Range(text, game=game))
    with suppress(InputError):
        found.append(load(text, game=game, name=name))
    return found


@pytest.mark.parametrize("seed", range(3))
def test_damaged_samples(load, seed):
    generator, answers = Random(seed), 0
    for _ in range(400):
        game, name = generator.choice([GAMES[0], *GAMES]), generator.choice([None, None, "BU"])
        for hands in try_every_way(load, damaged(generator), game, name):
            answers += 1
            assert game.stud or Range(str(hands), game=game) == hands
    assert answers > 20


@settings(max_examples=60)
@given(data=st.binary(max_size=40), sample=st.sampled_from(SAMPLES))
def test_any_bytes(tmp_path_factory, data, sample):
    path = tmp_path_factory.getbasetemp() / "any-bytes"
    for content in (data, sample.encode()[: len(data)] + data):
        path.write_bytes(content)
        with suppress(InputError):
            Range.load(path)


ATOMS = st.sampled_from(["AA", "As", "AsKs", "22", "50%", "hand", "range", "weight", "", None])
VALUES = st.recursive(
    ATOMS | st.integers(-1, 60) | st.floats() | st.booleans() | st.binary(max_size=2),
    lambda inner: (
        st.lists(inner, max_size=3) | st.tuples(inner, inner) | st.dictionaries(ATOMS, inner)
    ),
    max_leaves=6,
)


@given(VALUES)
def test_any_value(value):
    for each in (value, repr(value)):
        with suppress(InputError):
            Range(each)
        with suppress(InputError):
            read_player(each, GAMES[0])


@pytest.mark.parametrize(
    "piece",
    [
        *"[{('\" .#2%:\n",
        "'[",
        '{"a":',
        "['\\",
        ',"',
        "\\'",
        "1,",
        "A+",
        "As ",
        "22:",
        ".a{",
        ". \n",
        ":0,",
    ],
)
def test_long_nonsense_is_refused(load, piece):
    """Work that grew with the square of the length would hang here."""
    for opening in ("", "['", "AA\n1.0;", "hand,weight\nAA,", ".a {AA}\n"):
        for length in (9000, 50_000):  # The first is short enough for a row of a table.
            with pytest.raises(InputError):
                load(opening + piece * (length // len(piece)) + "\n.z {Z\nZ,1")


def test_deep_nesting_is_refused():
    circle = {}
    circle["range"] = circle
    for value in (
        circle,
        '{"a":' * 900 + '"AA"' + "}" * 900,
        '{"a":' + "[" * 900 + "]" * 900 + "}",
    ):
        with pytest.raises(InputError):
            Range(value)
