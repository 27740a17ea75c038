"""The counts are published by Kevin Suffecool and Brian Alspach."""

from itertools import chain, combinations
from math import comb

import numpy as np
import pytest

from handscore import categories, evaluate_many

COUNTS = {
    5: [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40],
    6: [6612900, 9730740, 2532816, 732160, 361620, 205792, 165984, 14664, 1844],
    7: [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584],
}


@pytest.fixture(scope="module")
def fives():
    """Every five cards, with those made of the highest cards last."""
    return np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)


@pytest.mark.parametrize(("cards", "different"), [(5, 7462), (6, 6075), (7, 4824)])
def test_every_hand_gives_the_published_counts(fives, cards, different):
    seen = np.zeros(7463, np.int64)
    for lowest in combinations(range(47), cards - 5):
        rest = fives[-comb(51 - max(lowest, default=-1), 5) :]
        seen += np.bincount(evaluate_many(rest, board=lowest), minlength=7463)
    assert np.bincount(categories(np.arange(1, 7463)), seen[1:]).tolist() == COUNTS[cards]
    assert np.count_nonzero(seen) == different
