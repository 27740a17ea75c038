from itertools import combinations
from math import comb

import numpy as np
import pytest

from handscore import parse_cards
from handscore.combinatorics.isomorphism import canonical, stands_for, suit_families, swapped, swaps
from handscore.combinatorics.masks import mask_of, masks_of

FLOPS = masks_of(np.array([*combinations(range(52), 3)], np.uint8))


def mask(text):
    return mask_of(parse_cards(text))


def test_there_are_1755_flops_up_to_suits():
    ways = stands_for(FLOPS, suit_families([]))
    assert (np.count_nonzero(ways), ways.sum()) == (1755, comb(52, 3))
    assert len({canonical([flop]) for flop in FLOPS.tolist()}) == 1755


@pytest.mark.parametrize(
    ("hand", "renamings"), [("AsKs", 6), ("AsAh", 4), ("AsKh", 2), ("AsKhQd", 1)]
)
def test_both_ways_of_grouping_agree(hand, renamings):
    families = suit_families([mask(hand)])
    assert len(swaps(families)) == renamings
    classes = {canonical([mask(hand), flop]) for flop in FLOPS.tolist()}
    assert np.count_nonzero(stands_for(FLOPS, families)) == len(classes)
    for swap in swaps(families):
        assert swapped(np.array([mask(hand)], np.uint64), swap) == mask(hand)


def test_weights_tell_suits_apart():
    aces = np.array([mask(f"A{suit}") for suit in "cdhs"], np.uint64)
    assert suit_families([], [(aces, np.array([1, 0.5, 1, 0.5]))]) == [0, 1, 0, 1]
