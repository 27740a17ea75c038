"""Results as the plain data that JSON holds. Every `to_dict` ends here."""

from dataclasses import fields
from decimal import Decimal
from typing import Any

from handscore.cards.card import Card


def as_data(value: object) -> Any:
    """Cards and money become text, as "As" and "7.50". Tuples become lists, and results dicts."""
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, dict):
        return {as_data(key): as_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_data(item) for item in value]
    return value.to_dict() if hasattr(value, "to_dict") else value


def attributes(result: object, *names: str) -> dict[str, Any]:
    """Some of a result's attributes, as data."""
    return {name: as_data(getattr(result, name)) for name in names}


def field_data(result: Any) -> dict[str, Any]:
    """All the public fields of a dataclass, as data."""
    return attributes(result, *(f.name for f in fields(result) if not f.name.startswith("_")))
