"""Store the pickles and the game file of a release, for tests/test_stored.py to open.

Run it with that release's code first on the path, and name the folder for its commit:

    git worktree add ../release de6e290
    PYTHONPATH=../release/src python -m scripts.store_release tests/stored/de6e290
"""

import pickle
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import handscore as hs
from handscore import cribbage

GAME_FILE = """\
format = 1
name = "Friday night"
base = "omaha8"
hole = 5
jokers = 2
bug = true
wild = "Js Jh"

[ranking]
categories = [
    "high card", "pair", "two pair", "three of a kind", "flush", "straight", "full house",
    "four of a kind", "straight flush",
]

[split]
qualifier = 9
"""


def house_game() -> hs.Game:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "house.toml")
        path.write_text(GAME_FILE)
        return hs.Game.load(path)


def printed_range() -> hs.Range:
    """A range keeps its text once it has been printed, and pickles that too."""
    hands = hs.Range("TT+,AK") - hs.Range("AA")
    str(hands)
    return hands


def input_error() -> hs.InputError:
    try:
        hs.compare(["As Ks", "Qd Qx"])
    except hs.InputError as error:
        return error
    raise AssertionError("Qx was read as a card.")


def summary() -> object:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "hands.csv")
        source.write_text("id,hand\n1,As Ks Qs Js Ts\n2,\n\n3,As Xx\n")
        return hs.score_file(source, Path(folder, "scored.csv"), on_error="keep")


BOARD = "Qd 9c 7h 2s 3d"
VALUES: dict[str, Callable[[], object]] = {
    "cards": lambda: hs.parse_cards("2c As Jk"),
    "score": lambda: hs.count("9H 10D JD 10C"),
    "evaluation": lambda: hs.evaluate("Td Tc", "Th 7c 7d 2s 3s"),
    "evaluation-short": lambda: hs.evaluate("Td Tc"),
    "evaluation-wild": lambda: hs.evaluate("As Ks Qs Js Jk", game=hs.Game(jokers=1)),
    "evaluation-split": lambda: hs.evaluate("As 2s 3d Kh", "4c 5d 8h Qs Kd", game="omaha8"),
    "evaluation-no-low": lambda: hs.evaluate("Qc Qd Jh Th", "4c 5d 8h Qs Kd", game="omaha8"),
    "comparison": lambda: hs.compare(["As2s3dKh", "QcQdJhTh"], "4c5d8hQsKd", game="omaha8"),
    "settlement": lambda: hs.showdown(["As Ah", "Ks Kh", "Qs Jh"], BOARD, [25, 50, 80]),
    "game": lambda: hs.Game.named("holdem", decks=2, wild="2"),
    "game-house": house_game,
    "ranking": lambda: hs.Ranking(ace="low", low=True, qualifier=8),
    "range": lambda: hs.Range("TT+, AQs+, KQo:0.5"),
    "range-printed": printed_range,
    "range-random": lambda: hs.Range("random", game="shortdeck"),
    "range-omaha": lambda: hs.Range("AsKsQ*", game="omaha"),
    "equity": lambda: hs.equity(["AhKh", "QQ"], "2h7h9c3d", by_combo=True, by_card=True),
    "equity-split": lambda: hs.equity(["As2s3dKh", "QcQdJhTh"], "4c5d8hQs", game="omaha8"),
    "outs": lambda: hs.outs("Ah Kh", "2h 7h 9c", ["Qs Qd"]),
    "show": lambda: cribbage.show("5h 5c 5d Js", "5s"),
    "peg": lambda: cribbage.peg("Kd 9c 4h 5s 3d"),
    "play": lambda: cribbage.play(zip("ABABAB", hs.parse_cards("Kh5dQs5c9h6d"), strict=True)),
    "discards": lambda: cribbage.discards("5h 5c 6d 7s Jh Kc", dealer=True),
    "summary": summary,
    "input-error": input_error,
}


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "house.toml").write_text(GAME_FILE)
    for name, make in VALUES.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(make(), protocol=4))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
