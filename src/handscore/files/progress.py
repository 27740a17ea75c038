"""How far a run has got."""

from collections.abc import Callable
from dataclasses import dataclass

from handscore.text.lines import BLOCK_BYTES


@dataclass
class Meter:
    """Progress in bytes. The last that were read count only as their rows are scored."""

    total: int = 0
    report: Callable[[int, int], object] | None = None
    _done: int = 0
    _read: int = 0
    _seen: int = 0
    _scored: int = 0

    def read(self, size: int) -> None:
        self._read += size
        self._reach(self._read - BLOCK_BYTES)

    def seen(self, rows: int) -> None:
        self._seen += rows

    def scored(self, rows: int) -> None:
        self._scored += rows
        self._reach(self._read * self._scored // max(self._seen, 1))

    def finished(self, size: int) -> None:
        """A whole file that was scored elsewhere."""
        self._read += size
        self._reach(self._read)

    def end(self) -> None:
        self._reach(max(self._read, self.total))

    def _reach(self, done: int) -> None:
        if (done := min(done, self.total or done)) > self._done:
            self._done = done
            if self.report:
                self.report(done, self.total)
