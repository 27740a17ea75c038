"""What a run did."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from handscore.cards.plain_data import field_data
from handscore.poker.descriptions import best_first
from handscore.poker.game import Game
from handscore.wording import counted

logger = logging.getLogger("handscore")


@dataclass(frozen=True, kw_only=True)
class Summary:
    """The account of a run. Every row written is scored, empty or bad.

    rows: how many were written.
    scored: rows that got scores.
    empty: rows with no hand.
    bad: rows kept with an error.
    blank: lines with nothing in them, which are not rows.
    files: how many were read.
    skipped: files that an earlier run on a cluster had finished. Their rows are not counted.
    categories: how many hands each has, best first.
    notes: the columns used, and whatever else was decided on the way.
    """

    rows: int
    scored: int
    empty: int
    bad: int
    blank: int
    files: int
    skipped: int
    categories: dict[str, int]
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `handscore score --json` writes when the rows go to a file."""
        return field_data(self)

    def __str__(self) -> str:
        files = f" in {counted(self.files, 'file')}" if self.files > 1 else ""
        remarks = [
            (self.empty, f"Kept {counted(self.empty, 'row')} with no hand."),
            (self.bad, f"Kept {counted(self.bad, 'bad row')}: see the error column."),
            (self.blank, f"Left out {counted(self.blank, 'blank line')}."),
            (self.skipped, f"Skipped {counted(self.skipped, 'finished file')}."),
        ]
        scored = f"Scored {counted(self.scored, 'hand')}{files}."
        return " ".join([scored, *(remark for count, remark in remarks if count)])


@dataclass
class Tally:
    """A summary in the making."""

    counts: Counter[str] = field(default_factory=Counter)
    categories: Counter[str] = field(default_factory=Counter)
    notes: dict[str, None] = field(default_factory=dict)

    def note(self, text: str) -> None:
        """Say something once, at the time."""
        if text not in self.notes:
            self.notes[text] = None
            logger.info(text)

    def add(self, other: "Tally") -> None:
        self.counts += other.counts
        self.categories += other.categories
        for text in other.notes:
            self.note(text)

    def summary(self, game: Game) -> Summary:
        names = best_first(game.ranking)
        counts, scored = self.counts, self.categories.total()
        return Summary(
            rows=counts["rows"],
            scored=scored,
            empty=counts["rows"] - scored - counts["bad"],
            bad=counts["bad"],
            blank=counts["blank"],
            files=counts["files"],
            skipped=counts["skipped"],
            categories={name: self.categories[name] for name in names if self.categories[name]},
            notes=tuple(self.notes),
        )
