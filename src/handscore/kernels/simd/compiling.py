"""Compiling kernels for this CPU, and keeping them on disk."""

import logging
import os
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target
from numba.extending import overload
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts, and they never divide by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# A constant passed through `signed` or `switch` is an ordinary value, so the callee is not
# compiled anew for it. An index that is `unsigned` spares Numba's check for a count from the end.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint64)
switch = cast(Callable[[Any], bool], np.bool_)

log = logging.getLogger("handscore")


def inline(function: Function) -> Function:
    """A piece of a kernel, which is merged into its callers."""
    compiler = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
    return cast(Function, compiler(function))


def step(function: Function) -> Function:
    """A part of a kernel that is too long to repeat in each caller."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def by_kind(ways: dict[type, Callable[..., Any]]) -> Callable[..., Any]:
    """One step that has a way for each kind of named tuple that may be its first argument."""

    def chosen(*arguments: Any) -> Any:
        raise TypeError("Only kernels can call this.")

    def choose(*kinds: Any) -> Any:
        way = steps[kinds[0].instance_class]
        return lambda *arguments: way(*arguments)

    steps = {kind: step(way) for kind, way in ways.items()}
    overload(chosen, jit_options={"forceinline": True, "_nrt": False}, strict=False)(choose)
    return chosen


def kernel(function: Function) -> Function:
    """A kernel for Python to call. It is compiled on first use, and runs without the GIL."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    if (folder := cache_folder()) and not numba.config.DISABLE_JIT:
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            compiled._cache = _Cache(function)
        finally:
            numba.config.CACHE_DIR = usual
    return cast(Function, compiled)


class _Cache(FunctionCache):
    """Numba's disk cache, except that a damaged file or a full disk only costs a compile."""

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except Exception:  # Unpickling can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


@cache
def cache_folder() -> Path | None:
    """The first folder that can be written to. It is never the install, which may be read-only."""
    for root in _cache_roots():
        folder = root / _fingerprint()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


def _cache_roots() -> Iterator[Path]:
    if numba.config.CACHE_DIR:
        yield Path(numba.config.CACHE_DIR) / "handscore"
    yield user_cache_path("handscore", appauthor=False)
    if hasattr(os, "getuid"):
        # For accounts with no home. Cached code is run, so nobody else may write there.
        try:
            private = Path(tempfile.gettempdir()) / f"handscore-{os.getuid()}"
            private.mkdir(mode=0o700, exist_ok=True)
            status = private.lstat()
        except OSError:
            return
        if status.st_uid == os.getuid() and status.st_mode == stat.S_IFDIR | 0o700:
            yield private


def _fingerprint() -> str:
    """Numba watches only a kernel's own file, so the folder is named for all that it inlines."""
    digest = sha256(
        repr((numba.__version__, cpu_target.target_context.codegen().magic_tuple())).encode()
    )
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class _Announcer(event.Listener):
    """Says once why the first run is slow."""

    said = False

    def on_start(self, compilation: Any) -> None:
        ours = compilation.data["dispatcher"].py_func.__module__.startswith("handscore.")
        if ours and not self.said:
            self.said = True
            log.info("Compiling for this CPU. It takes a few seconds, and is kept for next time.")

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
