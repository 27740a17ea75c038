"""A hand on a board, named as players name it: "top pair with a flush draw"."""

from handscore.poker.labels.boards import texture
from handscore.poker.labels.classification import Classification, classify
from handscore.poker.labels.draws import DRAWS
from handscore.poker.labels.made_hands import MADE_HANDS

__all__ = ["DRAWS", "MADE_HANDS", "Classification", "classify", "texture"]
