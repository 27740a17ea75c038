"""Where output goes. A file appears whole or not at all."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from handscore.errors import InputError
from handscore.text.source import Source, is_standard, name_of


@contextmanager
def created(destination: Source) -> Iterator[IO[bytes]]:
    """A file that takes the destination's place only if all goes well."""
    if is_standard(destination):
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    path = Path(destination)
    try:
        # A pipe or a device cannot be replaced, only written to.
        with path.open("wb") if path.exists() and not path.is_file() else _whole(path) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        message = f"{name_of(destination)} was not written: {error.strerror or error}"
        raise OSError(error.errno, message) if error.errno else OSError(message) from None


def check_writable(destination: Source) -> None:
    path, name = Path(destination), name_of(destination)
    try:
        if not path.resolve().parent.is_dir():
            raise InputError(f"The folder for {name} does not exist. Make it, or choose another.")
        if not os.access(path if path.exists() else path.resolve().parent, os.W_OK):
            raise InputError(f"You have no permission to write {name}. Choose another place.")
    except (OSError, RuntimeError) as error:
        raise InputError(
            f"{name} cannot be written: {getattr(error, 'strerror', error)}."
        ) from None


@contextmanager
def _whole(path: Path) -> Iterator[IO[bytes]]:
    path = path.resolve()  # Through any link, which stays.
    part = path.with_name(f".{path.name[:50]}.{secrets.token_hex(4)}.part")
    nameless = _nameless(path.parent)
    try:
        with nameless or part.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless:
                # Only with a folder's descriptor does Python follow the link.
                os.link(f"/proc/self/fd/{file.fileno()}", part, src_dir_fd=file.fileno())
        with suppress(OSError):
            shutil.copymode(path, part)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def _nameless(folder: Path) -> IO[bytes] | None:
    """On Linux a file can be named once it is whole, so that even a kill leaves nothing behind."""
    if hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None
