"""What a release stored still opens, whole. scripts/store_release.py wrote the files."""

import dataclasses
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from handscore import Game, InputError, Outs, Pot, Range, equity, evaluate
from scripts.store_release import VALUES, house_game

RELEASE = Path(__file__).with_name("stored") / "de6e290"
PICKLES = sorted(RELEASE.glob("*.pickle"))


def stored(name):
    return pickle.loads((RELEASE / f"{name}.pickle").read_bytes())


def contents(value):
    """Every public field, since the equality of an evaluation leaves most of them out."""
    if isinstance(value, list | tuple):
        return [contents(item) for item in value]
    if isinstance(value, Range):
        return value.game, list(value.items())
    if isinstance(value, InputError):
        return value.args
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.name[0] != "_"]
        if isinstance(value, Pot) and not value.awards:  # Version 0.1 did not keep who won.
            names = [name for name in names if name not in ("winners", "low_winners", "awards")]
        return {name: contents(getattr(value, name)) for name in names}
    return value


def holds_all_of(new, old):
    """A later release may have more fields."""
    if isinstance(old, dict):
        return all(holds_all_of(new[name], field) for name, field in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old


def test_the_release_stored_each_kind_of_value():
    assert len(PICKLES) == 25


@pytest.mark.parametrize("name", [path.stem for path in PICKLES])
def test_a_pickle_opens_as_the_value_that_it_was(name):
    old, new = stored(name), VALUES[name]()
    if isinstance(old, Outs):  # Version 0.1 kept neither the draws nor the cards to tell them from.
        assert old == new
        new = dataclasses.replace(new, draws=())
    assert holds_all_of(contents(new), contents(old))
    assert str(old) == str(new) or isinstance(old, list)
    assert old == new or isinstance(old, InputError)
    assert contents(pickle.loads(pickle.dumps(old))) == contents(old)


def test_pickles_open_before_anything_is_imported():
    code = "import pickle, sys; [pickle.load(open(path, 'rb')) for path in sys.argv[1:]]"
    subprocess.run([sys.executable, "-c", code, *PICKLES], check=True)


def test_stored_values_still_work():
    assert evaluate("As Ad") < stored("evaluation") < stored("evaluation-wild")
    assert hash(stored("evaluation")) == hash(VALUES["evaluation"]())
    assert evaluate("2c As", "As Ad Ah Kd 3c", game=stored("game")).category == "five of a kind"
    assert stored("range") - Range("TT+") == Range("AQs+, KQo:0.5")
    players = [stored("range-printed"), "7c7d"]
    assert equity(players, "2h7h9c3d").equity == equity(["KK-TT,AK", "7c7d"], "2h7h9c3d").equity


def test_the_game_file_opens():
    game = Game.load(RELEASE / "house.toml")
    assert game == stored("game-house") == house_game()
    assert (game.name, game.hole, game.split.qualifier) == ("Friday night", 5, 9)
