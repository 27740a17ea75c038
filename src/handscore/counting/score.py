"""Points, itemised."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from handscore.cards import Card, spell
from handscore.cards.plain_data import attributes, field_data
from handscore.deferred import Deferring, begun, defer

# Until its items are read, a score has its total, a function that lists them, and its arguments.
_Source: TypeAlias = tuple[int, Callable[..., tuple["Item", ...]], tuple[object, ...]]


@dataclass(frozen=True)
class Item:
    """One combination that scores, such as a pair or a run.

    Attributes:
        kind: `"run"`, `"pair"` or `"kind"` from `count`. Cribbage has others, such as `"fifteen"`.
        cards: The cards that score.
        points: What the item adds to the total.
        ways: Usually 1. More than 16 runs over the same ranks are listed as one item, and this is
            how many there are.
    """

    kind: str
    cards: tuple[Card, ...]
    points: int
    ways: int = field(default=1, kw_only=True)

    @property
    def label(self) -> str:
        """The item's name for display, such as `"run of 3"`."""
        if self.ways > 1:
            return f"{self.ways:,} runs of {self.points // self.ways}"
        return f"run of {len(self.cards)}" if self.kind == "run" else self.kind

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data, with cards as text."""
        return field_data(self)

    def __str__(self) -> str:
        return f"{self.label.capitalize()}: {spell(self.cards)} for {self.points:,}"


@dataclass(frozen=True)
class Score(Deferring):
    """The points of a hand, item by item. It prints one line per item, and the total.

    Attributes:
        items: The combinations that score.
    """

    items: tuple[Item, ...]

    @property
    def total(self) -> int:
        """The sum of the items' points."""
        source: _Source | None = self._known.get("_source")
        return source[0] if source else sum(item.points for item in self.items)

    def to_dict(self) -> dict[str, Any]:
        """The score as plain data: what `handscore count --json` writes."""
        return attributes(self, "total", "items")

    def __str__(self) -> str:
        return "\n".join([*map(str, self.items), f"Total: {self.total:,}"])


AnyScore = TypeVar("AnyScore", bound=Score)


def total_first(
    kind: type[AnyScore], total: int, itemise: Callable[..., tuple[Item, ...]], *arguments: object
) -> AnyScore:
    """A score whose items, `itemise(*arguments)`, are listed only if someone reads them."""
    return begun(kind, {}, (total, itemise, arguments))


def _listed(score: Score, source: _Source) -> dict[str, Any]:
    _, itemise, arguments = source
    return {"items": itemise(*arguments)}


defer(Score, _listed, "items")
