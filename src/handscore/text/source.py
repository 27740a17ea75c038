"""The bytes of a file or of standard input, gzipped or not."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

from handscore.errors import InputError
from handscore.wording import printable, quote

Source: TypeAlias = str | os.PathLike[str]
Advance: TypeAlias = Callable[[int], object]

STANDARD = "-"
GZIP_MARK = b"\x1f\x8b"
HEAD_BYTES = 4096


def is_standard(source: Source) -> bool:
    """Whether this stands for standard input or output. `Path("-")` does too."""
    return os.fspath(source) == STANDARD


def name_of(source: Source) -> str:
    """What messages call a source."""
    return "standard input" if is_standard(source) else printable(os.fspath(source))


def check_path(path: object, name: str) -> None:
    text = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(text, str) or not text or "\0" in text:
        raise InputError(f'{name} must be a path such as "hands.csv", not {quote(path)}.')


class Stream(io.RawIOBase):
    """A stream whose first bytes can be looked at, even in a pipe, and which reports progress."""

    def __init__(self, inner: IO[bytes] | io.BufferedIOBase, advance: Advance | None = None):
        self.head = inner.read(HEAD_BYTES)
        self.unpacked = isinstance(inner, gzip.GzipFile)
        self._unread, self._inner, self._advance = self.head, inner, advance

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            return self.readall()
        data, self._unread = self._unread[:size], self._unread[size:]
        data += self._inner.read(size - len(data))
        if self._advance:
            self._advance(len(data))
        return data

    def readinto(self, buffer: Any) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def reading(source: Source) -> Iterator[None]:
    """Turn the ways in which reading can fail into errors that name the source."""
    name = name_of(source)
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{name} does not exist. Check the name and the folder.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{name} is a damaged or unfinished gzip file. Copy it again.") from None
    except OSError as error:
        if Path(source).is_dir():
            raise InputError(f"{name} is a folder. Name a file in it.") from None
        raise InputError(f"{name} cannot be read: {error.strerror or error}.") from None


@contextmanager
def opened(source: Source, advance: Advance | None = None) -> Iterator[Stream]:
    """The content of a source. `advance` is told of each read, in bytes as they are stored."""
    check_path(source, "source")
    with ExitStack() as stack:
        with reading(source):
            if not is_standard(source):
                stream = Stream(stack.enter_context(Path(source).open("rb")), advance)
            elif sys.stdin is None:
                raise InputError("Standard input is closed. Name a file.")
            else:
                stream = Stream(sys.stdin.buffer, advance)
            if stream.head.startswith(GZIP_MARK):
                stream = Stream(stack.enter_context(gzip.GzipFile(fileobj=stream)))
        yield stream
