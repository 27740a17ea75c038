"""Which games are compiled, and where their kernels are kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from handscore.kernels.simd.cache import folders_in_use
from handscore.poker.game import Game


@dataclass(frozen=True)
class CompileReport:
    games: tuple[str, ...]
    folders: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `handscore compile --json` writes."""
        return {"games": list(self.games), "folders": list(self.folders)}

    def __str__(self) -> str:
        return f"The kernels are kept in {' and '.join(self.folders)}."


def compile_report(games: Sequence[Game]) -> CompileReport:
    """For games that are warmed up. If a kernel is not on disk, the next process would stall."""
    folders = folders_in_use()
    if not folders or None in folders:
        raise OSError(
            "The kernels were compiled, but could not be kept. "
            "Set NUMBA_CACHE_DIR to a folder that can be written and has room."
        )
    return CompileReport(tuple(map(str, games)), tuple(sorted(map(str, folders))))
