"""An error says where it is and which argument it concerns, as data."""

import pickle

import pytest

import handscore as hs
from handscore import InputError, cribbage
from handscore.errors import cause_of, keyword, message_of

BOARD = "Qd 9c 7h 2s 3d"


@pytest.mark.parametrize(
    ("call", "where", "option"),
    [
        (lambda: hs.count("As Ks Xx"), {"card": 3}, None),
        (lambda: hs.count("As Ks As"), {"card": 3}, None),
        (lambda: hs.evaluate("As Ks", "2c 99"), {"card": 2}, "board"),
        (lambda: hs.evaluate("As Ks", "2c 3c Ks"), {"card": 3}, "board"),
        (lambda: hs.evaluate("As Ks", game="holdm"), {}, "game"),
        (lambda: hs.compare(["As Ks", "Qd As"]), {"player": 2, "card": 2}, None),
        (lambda: hs.winners(["As Ks", "Qd Jk"]), {"player": 2, "card": 2}, None),
        (lambda: hs.Game(decks=0), {}, "decks"),
        (lambda: hs.Game(wild="Js Jx"), {"card": 1}, "wild"),
        (lambda: hs.showdown(["AsKs", "2c2d"], BOARD, [5, -5]), {"player": 2}, "contributions"),
        (lambda: hs.showdown(["AsKs", "2c2d"], BOARD, [5, 5], folded=[2]), {}, "folded"),
        (
            lambda: hs.showdown(["AsKs", "2c2d"], BOARD, [5, 5], extra_boards=["Qd9c7h2s2c"]),
            {"board": 2, "card": 5},
            "extra_boards",
        ),
        (lambda: hs.outs("AsKs", "2c3c4c", ["Qd Ks"]), {"opponent": 1, "card": 2}, "against"),
        (lambda: hs.equity(["AsKs", "QQ,ZZ"]), {"player": 2, "term": 2, "column": 4}, None),
        (lambda: hs.equity(["AsKs", "QQ"], dead="2c As"), {"card": 2}, "dead"),
        (lambda: hs.equity(["AsKs", "QQ"], trials=0), {}, "trials"),
        (lambda: hs.equity_many(["AsKs", "QdQd"]), {"row": 1, "player": 1, "card": 2}, None),
        (lambda: hs.evaluate_many(["As Ks", "As Xx"]), {"row": 1, "card": 2}, None),
        (lambda: hs.evaluate_many(["As Ks"], ["2c As"]), {"row": 0, "card": 2}, "boards"),
        (lambda: hs.evaluate_many(["As Ks"], board="2c As"), {"row": 0, "card": 2}, "board"),
        (lambda: hs.cribbage_many(["2c 3c 4c 5c"], ["5c"]), {"row": 0}, "starters"),
        (lambda: hs.equity_many(["AsKs"], opponents=40), {"row": 0}, "opponents"),
        (lambda: hs.Ranking(categories=["x"]), {}, "categories"),
        (lambda: hs.Game(hole=2, board=5, must_play=4), {}, "must_play"),
        (lambda: hs.count_many([[0, 1], [2, 2]]), {"row": 1, "card": 2}, None),
        (lambda: cribbage.show("5h 5c 5d Js", "5h"), {}, "starter"),
        (lambda: cribbage.play([("a", "5h"), ("b", "Xx")]), {"play": 2, "card": 1}, None),
    ],
)
def test_the_place_and_the_option(call, where, option):
    with pytest.raises(InputError) as caught:
        call()
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.where, error.option) == (where, option)
        assert error.to_dict() == {"message": str(caught.value), "where": where, "option": option}
        assert "--" not in str(error)


def test_a_key_of_a_game_file_is_no_option(tmp_path):
    (path := tmp_path / "house.toml").write_text("decks = 0")
    with pytest.raises(InputError) as caught:
        hs.Game.load(path)
    assert (caught.value.where, caught.value.option) == ({"file": str(path)}, "game")
    assert not message_of(caught.value).options


def test_a_front_end_words_options_and_never_the_text_around_them():
    error = InputError("on_error= is a cell. Add " + keyword("on_error", "keep") + ".")
    assert str(error) == 'on_error= is a cell. Add on_error="keep".'
    restored = pickle.loads(pickle.dumps(error))
    worded = message_of(restored).worded(lambda option: f"<{option.name} {option.value}>")
    assert worded == "on_error= is a cell. Add <on_error keep>."


def test_the_cause_is_kept_without_its_places():
    with pytest.raises(InputError, match=r"^Hand 2: ") as caught:
        hs.compare(["As", ""])
    assert cause_of(caught.value).startswith("The hand has no cards")
