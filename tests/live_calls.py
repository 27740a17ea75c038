"""A live program: it warms one game up, and then makes every kind of call in every form.

Run `python -m tests.live_calls holdem '{"jokers": 1}'`. It prints what it found as JSON.
"""

import json
import pkgutil
import random
import sys
import tempfile
import threading
import warnings
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import product
from pathlib import Path

import numpy as np
from numba.core.dispatcher import Dispatcher

import handscore as hs
from handscore import kernels
from handscore.cards import spell
from handscore.kernels.evaluate import tables

ROWS = 6


def every_kernel():
    """Only a kernel runs without the GIL. The other compiled functions are parts of kernels."""
    names = [m.name for m in pkgutil.walk_packages(kernels.__path__, "handscore.kernels.")]
    values = [value for name in names for value in vars(import_module(name)).values()]
    return {v for v in values if isinstance(v, Dispatcher) and v.targetoptions.get("nogil")}


def built():
    """Each kernel's signatures, and each table that has been made."""
    found = {f"{k.__name__} {n}" for k in every_kernel() for n in range(len(k.signatures))}
    made = {name: v for name, v in vars(tables).items() if hasattr(v, "cache_info")}
    return found | {f"{name} {n}" for name, v in made.items() for n in range(v.cache_info().misses)}


def forms(codes):
    """The same rows in every dtype, layout and container."""
    import pandas as pd
    import polars as pl

    frozen, texts = codes.copy(), [spell(hs.parse_cards(row)) for row in codes]
    frozen.flags.writeable = False
    yield from (codes, frozen, np.asfortranarray(codes), codes.repeat(2, axis=1)[:, ::2])
    yield from (codes.astype(kind) for kind in ("i1", "i8", ">u2"))
    yield from (np.pad(codes, ((0, 0), (0, n)), constant_values=255) for n in (1, 2, 20))
    yield np.frombuffer(b"\0" + codes.tobytes(), np.uint8, offset=1).reshape(codes.shape)
    yield from (codes.tolist(), texts, [text.split() for text in texts], np.array(texts))
    yield from (pl.Series(texts), pd.Series(texts), pd.DataFrame(codes))


def array_calls(game, first, second, boards):
    unaligned = np.frombuffer(bytearray(2 * ROWS + 1), np.uint16, offset=1)
    for hands, others, board in zip(forms(first), forms(second), forms(boards), strict=True):
        for low in range(len(game.orders)):
            yield partial(hs.evaluate_many, hands, board, game=game, low=low)
            yield partial(hs.evaluate_many, hands, game=game, low=low)
        yield partial(hs.compare_many, [hands, others], board, game=game)
        yield partial(hs.equity_many, hands, board, game=game, trials=10)
        yield partial(hs.classify_many, hands, board, game=game)
        yield partial(hs.count_many, hands)
        yield partial(hs.potential_many, hands, board, game=game)
    for dealt in (2, 3, 4):
        yield partial(hs.classify_many, first, board=boards[0, :dealt], game=game)
        yield partial(hs.classify_many, first, boards[:, :dealt], game=game)
        for rows in (first, first[:1].repeat(1000, axis=0)):
            ask = {"board": boards[0, : dealt + 1], "game": game, "trials": 1000}
            yield partial(hs.potential_many, rows, **ask)
            yield partial(hs.histogram_many, rows, **ask)
    for out in (np.empty(2 * ROWS, np.uint16)[::2], unaligned):
        yield partial(hs.evaluate_many, first, boards, game=game, out=out)
    for cards in range(1, 15):  # Many of these are refused, which takes kernels too.
        yield partial(hs.evaluate_many, [range(0, 3 * cards, 3)], game=game)
        yield partial(hs.evaluate_many, first[:1], board=range(51, 51 - cards, -1), game=game)
    yield partial(hs.evaluate_many, first, np.hstack([first, first]), game=game)
    for hands, crib in product(forms(np.arange(8, dtype=np.uint8).reshape(2, 4)), (True, 0)):
        yield partial(hs.cribbage_many, hands, ["As", "Ks"], crib=crib)


def equity_calls(game, first, second, boards):
    hand, other, board = first[0].tolist(), second[0].tolist(), boards[0].tolist()
    spread = {spell(hs.parse_cards(row)): 0.1**n for n, row in enumerate([*first, *second])}
    steep = {text: weight**3 for text, weight in spread.items()}
    tables = (
        [hand, other], [hand, "random"], [hand[:1], other], ["random"] * 3, [hand, spread],
        [spread, spread], [steep] * 3, [hand, other, *["random"] * 2],
    )  # fmt: skip
    ways = ({"method": "sample"}, {"method": "sample", "by_combo": True, "seed": 2**64 - 1})
    for players, dealt in product(tables, {0, max(0, len(board) - 2), len(board)}):
        ask = partial(hs.equity, players, board[:dealt], game=game, trials=50)
        yield from (
            partial(ask, **way) for way in ways if len(hand) == 2 or "random" not in players
        )
        yield partial(ask, method="sample", stderr=0.1, threads=2)
        if "random" not in players or (game.hole == 2 and len(players) == 2 and dealt):
            yield from (ask, partial(ask, by_card=True), partial(ask, by_combo=True))
    for method in ("exact", "sample") if game.hole == 2 else ("sample",):
        yield partial(hs.equity_many, first, boards, game=game, method=method, stderr=0.1)
    yield partial(hs.equity_many, first, game=game, opponents=2, trials=10)
    for dealt in (0, 3, 5):
        yield partial(hs.equity_many, first[:1], boards[:1, :dealt], game=game, against=[spread])


def file_calls(game, first, boards, folder):
    import polars as pl

    texts = [[spell(hs.parse_cards(row)) for row in codes] for codes in (first, boards)]
    frame = pl.DataFrame({"hand": [*texts[0], "As As"], "board": [*texts[1], ""], "deal": 1})
    columns = "category,strength,description,best,points,cribbage,equity,winner"
    options = {"game": game, "columns": columns, "deal": "deal", "trials": 10, "on_error": "keep"}
    frame.write_csv(folder / "in.csv")
    yield partial(hs.score_file, folder / "in.csv", folder / "out.parquet", **options)
    for column in [*columns.split(","), "made", "hs", "index"]:
        yield partial(hs.score_frame, frame, **options | {"columns": column})


def calls(game, folder):
    generator = random.Random(1)
    deck = [card for card, copies in game.copies.items() for _ in range(min(copies, 2))]
    holes = [2, 5, 6] if game.hole is None else [game.hole]
    for hole, board in product(holes, [0, 4] if game.board is None else [game.board]):
        rows = np.array([generator.sample(deck, 2 * hole + board) for _ in range(ROWS)], np.uint8)
        first, second, boards = (part.copy() for part in np.hsplit(rows, [hole, 2 * hole]))
        yield from array_calls(game, first, second, boards)
        yield from equity_calls(game, first, second, boards)
        yield from file_calls(game, first, boards, folder)
    for cards in (1, 8, 9):
        yield partial(hs.deal_many, 2000, cards, game=game, seed=cards**20)
    yield partial(hs.frequencies, game, game.ranking.size)


def run(game):
    hs.warm_up(game)
    found = {
        "fork_safe": "polars" not in sys.modules and threading.active_count() == 1,
        "unreached": sorted(k.__name__ for k in every_kernel() if not k.signatures),
        "kernels": len(every_kernel()),
    }
    before, answered = built(), set()
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        for call in calls(game, Path(folder)):
            with suppress(hs.InputError):
                call()
                answered.add(call.func.__name__)
    return found | {"built_later": sorted(built() - before), "answered": sorted(answered)}


if __name__ == "__main__":
    print(json.dumps(run(replace(hs.Game.named(sys.argv[1]), **json.loads(sys.argv[2])))))
