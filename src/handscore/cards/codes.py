"""Card codes: `4 * (rank - 2) + suit`. The functions take NumPy arrays of codes too."""

from typing import Any, overload

ACE = 14
JOKER_CODE = 52
NO_CARD = 255


def code_of(rank: int, suit: int) -> int:
    """The card code of a rank (2-14) and a suit (0-3)."""
    return 4 * (rank - 2) + suit


@overload
def rank_index(code: int) -> int: ...
@overload
def rank_index(code: Any) -> Any: ...
def rank_index(code: Any) -> Any:
    """From 0 for a two to 12 for an ace. A joker's is 13."""
    return code >> 2


@overload
def suit_index(code: int) -> int: ...
@overload
def suit_index(code: Any) -> Any: ...
def suit_index(code: Any) -> Any:
    """From 0 to 3: clubs, diamonds, hearts, spades."""
    return code & 3
