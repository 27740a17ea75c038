"""How much one request may ask."""

from typing import NamedTuple


class Limits(NamedTuple):
    body: int = 1 << 20  # Bytes.
    upload: int = 64 << 20  # Bytes, for hand histories.
    seconds: float = 60  # Of work, not counting the first compile.
    working: int = 16  # Long questions at once. More wait their turn.
    uploading: int = 2  # The same for hand histories, which take more memory.
    waiting: int = 256  # Long questions in all. More are turned away.
