"""A hash of all that shapes a kernel's machine code.

Numba freezes into a kernel every constant, table and function that it names, from any module. So
the hash follows those names, through the code as it is loaded. Hashing the files would not do:
one may have been edited since it was imported.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import cache
from hashlib import sha256
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba import types

from handscore.kernels.simd import lanes

# Numba's settings that have no part in the code. All its others are in the hash.
_IDLE_SETTINGS = ("CACHE", "THREAD", "CUDA", "COLOR")


_PLAIN = (str, bytes, int, float, bool, type(None))


def fingerprint(kernel: Callable[..., Any], argument_types: Iterable[Any], cpu: object) -> str:
    """It differs if the machine code could. A needless difference only costs a compile."""
    versions = (sys.version, numba.__version__, np.__version__, lanes.LLVM_VERSION)
    own = _Describer(kernel.__module__).describe((kernel, tuple(argument_types)))
    return _digest((versions, cpu, _settings(), _operators(), own))


def _digest(description: object) -> str:
    return sha256(repr(description).encode()).hexdigest()


@cache
def _operators() -> str:
    """The operators and the layout of lanes are found by their types, so no kernel names them."""
    return _digest(_Describer(lanes.__name__).describe((lanes.define_operators, lanes._Model)))


def _settings() -> dict[str, str]:
    return {
        name: repr(value)
        for name, value in sorted(vars(numba.config).items())
        if name.isupper() and not any(word in name for word in _IDLE_SETTINGS)
    }


class _Describer:
    """Describes values in plain data. Another library's are only named, as it has a version."""

    def __init__(self, module: str) -> None:
        self.own = {"handscore", module.partition(".")[0]}
        self.seen: dict[int, int] = {}

    def describe(self, value: Any) -> object:
        if type(value) in _PLAIN:
            return value
        if isinstance(value, np.ndarray):
            return str(value.dtype), value.shape, sha256(value.tobytes()).digest()
        parts = self._parts(value)
        inside = _name(value) if parts is None else [self.describe(part) for part in parts]
        return type(value).__name__, inside

    def _parts(self, value: Any) -> Iterable[Any] | None:
        """What a value is made of, or None if its name says it all."""
        if isinstance(value, tuple | list):
            return [*getattr(value, "_fields", ()), *value]
        if isinstance(value, dict):
            return value.items()
        if isinstance(value, set | frozenset):
            return sorted(value, key=repr)
        if isinstance(value, CodeType):
            return _instructions(value)
        if isinstance(value, types.BaseTuple):
            return [getattr(value, "instance_class", None), *value.types]
        if not self._is_own(value) or not callable(value) or isinstance(value, types.Type):
            return None
        if id(value) in self.seen:
            return [self.seen[id(value)]]
        self.seen[id(value)] = len(self.seen)
        return _definition(value)

    def _is_own(self, value: Any) -> bool:
        return str(getattr(value, "__module__", "")).partition(".")[0] in self.own


def _name(value: Any) -> str:
    if isinstance(value, ModuleType):
        return value.__name__
    if hasattr(value, "__qualname__"):
        return f"{getattr(value, '__module__', '')}.{value.__qualname__}"
    return repr(value)


def _instructions(code: CodeType) -> list[Any]:
    """Without the file and the line numbers, so that moving code changes nothing."""
    names = repr((code.co_qualname, code.co_names, code.co_varnames, code.co_freevars))
    return [code.co_code, code.co_exceptiontable, code.co_argcount, code.co_consts, names]


def _definition(value: Any) -> list[Any]:
    """The parts of a class, a function, or a function that Numba has wrapped."""
    if isinstance(value, type):
        return [_name(value), value.__bases__, _members(value)]
    if not isinstance(value, FunctionType):
        return [value.__wrapped__, getattr(value, "targetoptions", None)]
    names = sorted(_names_in(value.__code__))
    used = {name: value.__globals__[name] for name in names if name in value.__globals__}
    cells = [cell.cell_contents for cell in value.__closure__ or ()]
    attributes = list(_attributes([*used.values(), *cells], names))
    defaults = (value.__defaults__, value.__kwdefaults__)
    return [value.__module__, value.__code__, defaults, cells, used, attributes, vars(value)]


def _members(kind: type) -> object:
    """What a kernel can take from a class."""
    if issubclass(kind, Enum):
        return {name: member.value for name, member in kind.__members__.items()}
    if hasattr(kind, "_fields"):
        return kind._fields
    return [each for each in vars(kind).values() if isinstance(each, FunctionType)]


def _attributes(values: list[Any], names: list[str]) -> Iterator[tuple[str, Any]]:
    """What the names reach in our own modules, however many dots lead there."""
    seen = set()
    while values:
        value = values.pop()
        is_own = isinstance(value, ModuleType) and value.__name__.startswith("handscore")
        if is_own and value not in seen:
            seen.add(value)
            found = {name: vars(value)[name] for name in names if name in vars(value)}
            yield from found.items()
            values += found.values()


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)
