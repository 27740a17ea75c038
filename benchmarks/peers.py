"""The peers that rank one hand at a time. The fastest one's time is the unit called a "call"."""

from collections.abc import Sequence

import eval7
import numpy as np
import pkrbot
from phevaluator.evaluator import evaluate_7cards

from benchmarks.harness import Contender, deal
from handscore import Card

NAMES = np.array([str(Card(code)) for code in range(53)], object)


def random_hands(rows: int = 20_000, cards: int = 7, deck: Sequence[int] = range(52)) -> list:
    """Random deals, each a list of strings."""
    return NAMES[deal(rows, cards, deck)].tolist()


def peer_calls(hands: list | None = None) -> list[Contender]:
    """Each peer ranking hands of seven strings, scaled to one hand. More is better in each."""
    hands = random_hands() if hands is None else hands
    each = 1 / len(hands)

    def by_objects(module) -> Contender:
        card, evaluate = module.Card, module.evaluate
        return Contender(module.__name__, lambda: [evaluate([*map(card, h)]) for h in hands], each)

    return [
        by_objects(pkrbot),
        by_objects(eval7),
        Contender("phevaluator", lambda: [-evaluate_7cards(*hand) for hand in hands], each),
    ]
