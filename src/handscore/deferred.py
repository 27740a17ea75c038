"""Fields of a result that are worked out when first read.

Most callers want one number from a result, and its cards and sentences cost many times as much.
A result stays a frozen dataclass with all its fields: a quick path sets some, and leaves the rest.
"""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

T = TypeVar("T")


class _Deferred:
    """Stands for a field that an instance lacks. Once the instance has it, this is passed over."""

    def __init__(self, name: str, work_out: Callable[[Any], dict[str, Any]]) -> None:
        self.name = name
        self.work_out = work_out

    def __get__(self, result: Any, owner: type | None = None) -> Any:
        if result is None:
            return self
        found = self.work_out(result)
        vars(result).update(found)
        return found[self.name]


def defer(kind: type[T], work_out: Callable[[T], dict[str, Any]], *names: str) -> None:
    """Let these fields of a dataclass be left out. `work_out` gives them all, by name.

    It may run twice, on two threads, so it must leave alone whatever it works from.
    """
    for name in names:
        setattr(kind, name, _Deferred(name, work_out))


def begun(kind: type[T], known: dict[str, Any]) -> T:
    """A result with only these attributes: the fields known so far, and what the rest need."""
    result = object.__new__(kind)
    vars(result).update(known)
    return result


def whole_state(result: Any) -> dict[str, Any]:
    """For `__getstate__`: a pickle holds every field, and nothing that they are worked out from."""
    return {field.name: getattr(result, field.name) for field in fields(result)}
