"""Points, itemised."""

from dataclasses import dataclass, field
from typing import Any

from handscore.cards import Card, spell
from handscore.cards.plain_data import attributes, field_data


@dataclass(frozen=True)
class Item:
    """One thing that scores. With `ways` above 1 it stands for that many like runs."""

    kind: str
    cards: tuple[Card, ...]
    points: int
    ways: int = field(default=1, kw_only=True)

    @property
    def label(self) -> str:
        if self.ways > 1:
            return f"{self.ways:,} runs of {self.points // self.ways}"
        return f"run of {len(self.cards)}" if self.kind == "run" else self.kind

    def to_dict(self) -> dict[str, Any]:
        """The item as plain data."""
        return field_data(self)

    def __str__(self) -> str:
        return f"{self.label.capitalize()}: {spell(self.cards)} for {self.points:,}"


@dataclass(frozen=True)
class Score:
    """All that a hand scores."""

    items: tuple[Item, ...]

    @property
    def total(self) -> int:
        return sum(item.points for item in self.items)

    def to_dict(self) -> dict[str, Any]:
        """What `handscore count --json` writes."""
        return attributes(self, "total", "items")

    def __str__(self) -> str:
        return "\n".join([*map(str, self.items), f"Total: {self.total:,}"])
