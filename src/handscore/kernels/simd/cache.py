"""Keeping compiled kernels on disk. Whatever goes wrong here, the worst outcome is a compile.

Each kernel and signature has one file, named by its fingerprint. The file is written under another
name and then renamed, and it starts with a checksum of its name and its content. So a race, a full
disk or damage cannot make it pass for other code. Numba's own index of its cache can.
"""

import os
import pickle
import secrets
import stat
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
from platformdirs import user_cache_path

from handscore.kernels.simd.fingerprint import fingerprint

_CHECKSUM_BYTES = sha256().digest_size

_own_files: set[str] = set()  # Those of our kernels that this process has loaded or compiled.


def keep_on_disk(dispatcher: Any) -> None:
    """Give a kernel this cache. Numba's hook for that is private: if it has gone, do without."""
    with suppress(Exception):
        from numba.core.caching import NullCache

        if isinstance(dispatcher._cache, NullCache):
            # Any method that a later Numba adds then does what it does without a cache.
            kind = type("KernelCache", (KernelCache, NullCache), {})
            dispatcher._cache = kind(dispatcher)


class KernelCache:
    """Numba calls these two methods around each compile."""

    def __init__(self, kernel: Any) -> None:
        self.kernel = kernel
        self.names: dict[Any, str] = {}

    def load_overload(self, *arguments: Any, **more: Any) -> Any:
        with suppress(Exception):
            from numba.core.compiler import CompileResult

            signature, context = arguments
            digest = fingerprint(self.kernel, signature, context.codegen().magic_tuple())
            name = self.names[signature] = f"{self.kernel.__name__}-{digest[:32]}.kernel"
            if self.kernel.__module__.startswith("handscore."):
                _own_files.add(name)
            if (content := read_checked(name)) is not None:
                return CompileResult._rebuild(context, *pickle.loads(content))
        return None

    def save_overload(self, *arguments: Any, **more: Any) -> None:
        with suppress(Exception):
            from numba.core.serialize import dumps

            signature, compiled = arguments
            if not compiled.library.has_dynamic_globals:  # Those are addresses in this process.
                write_checked(self.names[signature], dumps(_to_keep(compiled)))


def _to_keep(compiled: Any) -> tuple[Any, ...]:
    """Numba's own parts of a kernel, without the empty environments of the functions inside it.

    An environment holds a function's Python objects, and loading one imports that function's
    module. For a `min` or a `sum` that means much of Numba and SciPy, which doubles the start.
    """
    *parts, environments = compiled._reduce()
    return (*parts, tuple(each for each in environments if each.consts))


def read_checked(name: str) -> bytes | None:
    return _find(name)[1]


def folders_in_use() -> set[Path | None]:
    """Where the kernels that this process has used are kept. None stands for any that are not."""
    return {_find(name)[0] for name in _own_files.copy()}


def _find(name: str) -> tuple[Path, bytes] | tuple[None, None]:
    """The folder and content of the first file of this name that is whole. It may be read-only."""
    for folder in cache_folders():
        with suppress(OSError):
            path = folder / name
            data = path.read_bytes() if path.is_file() else b""
            content = data[_CHECKSUM_BYTES:]
            if data[:_CHECKSUM_BYTES] == _checksum(name, content):
                return folder, content
    return None, None


def write_checked(name: str, content: bytes) -> None:
    """Write to the first folder that takes the file, if any does."""
    for folder in cache_folders():
        part = folder / f".{secrets.token_hex(8)}.part"
        try:
            part.write_bytes(_checksum(name, content) + content)
            part.replace(folder / name)
            return
        except OSError:
            continue
        finally:
            with suppress(OSError):
                part.unlink()


def _checksum(name: str, content: bytes) -> bytes:
    return sha256(name.encode() + content).digest()


def cache_folders() -> Iterator[Path]:
    """Where kernels may be kept, best first. It is never the install, which may be read-only."""
    for find in (_chosen_folder, _user_folder, _private_folder):
        try:
            folder = find()
        except (OSError, RuntimeError, KeyError):  # The last two are how a missing home shows.
            continue
        if folder is not None:
            yield folder
            if os.access(folder, os.W_OK):
                return


def _chosen_folder() -> Path | None:
    chosen = numba.config.CACHE_DIR
    return _made(Path(chosen) / "handscore") if chosen else None


def _user_folder() -> Path | None:
    folder = user_cache_path("handscore", appauthor=False)
    return _made(folder) if folder.is_absolute() else None  # With no home it may start with "~".


def _private_folder() -> Path | None:
    """For accounts with no home. Cached code is run, so nobody else may write there."""
    if not hasattr(os, "getuid"):
        return None
    folder = Path(tempfile.gettempdir()) / f"handscore-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    is_private = status.st_uid == os.getuid() and status.st_mode == stat.S_IFDIR | 0o700
    return folder if is_private else None


def _made(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder
