"""From combos to short text."""

from handscore.odds.ranges.combos import Combos
from handscore.odds.ranges.patterns import Pattern
from handscore.poker.game import Game


def write(hands: Combos, game: Game) -> str:
    if hands.everything == 1:
        return "random"
    return ",".join(f"{Pattern(hand)}:{weight}" for hand, weight in hands.items())
