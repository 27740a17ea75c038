"""The proposal distribution of importance sampling: how often each seat draws each combo.

Any chances give a fair answer, since a deal's importance weight corrects for them. But by their
own weights the first seats would take the cards that later ones need, and a few lucky deals would
outweigh the rest. So each seat makes a claim on each card, and earlier seats shun what later ones
claim. The claims are settled by belief propagation, with only such arithmetic as every CPU rounds
alike.
"""

from collections.abc import Sequence

import numpy as np

from handscore.combinatorics.arrays import Bytes, Floats, Integers

# Bounds on the set-up time, not on the answer: wide ranges get fewer rounds.
_MOST_ROUNDS, _MOST_CARDS_READ = 30, 5_000_000
_STRONGEST = 30  # A claim may be wrong, so none shuts a combo out.


def evened(combos: Sequence[Bytes], chances: Sequence[Floats], copies: Integers) -> list[Floats]:
    """The chances to draw by, for seats in the order of their turns."""
    claims = np.zeros((len(combos), len(copies)))
    read = sum(max(own.size, 2000) for own in combos)
    for _ in range(min(_MOST_ROUNDS, _MOST_CARDS_READ // max(read, 1))):
        for seat, own in enumerate(combos):
            rivals = claims[:seat].sum(0) + claims[seat + 1 :].sum(0)
            claims[seat] = _claim(own, chances[seat], rivals, copies)
    # Claims are a guess, and a light combo may be all that fits. So about one seat in each deal
    # draws by its own weights, and one draws blind.
    found, share = [], 1 / max(2, len(combos))
    for seat, own in enumerate(combos):
        polite = _yielding(own, chances[seat], claims[seat + 1 :].sum(0))
        found.append((1 - 2 * share) * polite + share * (chances[seat] + 1 / len(own)))
    return found


def _yielding(combos: Bytes, chances: Floats, claims: Floats) -> Floats:
    """A seat's chances once others have claimed some cards."""
    left = chances / (1 + claims)[combos].prod(1)
    return np.asarray(left / left.sum())


def _claim(combos: Bytes, chances: Floats, rivals: Floats, copies: Integers) -> Floats:
    """The odds that a seat would hold a copy of each card, if nobody else wanted that one."""
    each = _yielding(combos, chances, rivals).repeat(combos.shape[1])
    held = np.bincount(combos.ravel(), each, len(copies)) / np.maximum(copies, 1)
    odds = held / np.maximum(1 - held, 1e-6) * (1 + rivals)
    return np.asarray(odds.clip(max=_STRONGEST))
