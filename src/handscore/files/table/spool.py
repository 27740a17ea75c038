"""Setting rows aside on disk, for work that needs a second pass."""

import pickle
import tempfile
from collections.abc import Iterator
from typing import Generic, Self, TypeVar

Spooled = TypeVar("Spooled")


class Spool(Generic[Spooled]):
    """A list in a temporary file, which vanishes when it is closed or the process ends."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._length = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def append(self, item: Spooled) -> None:
        try:
            pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)
            self._file.flush()
        except OSError as error:
            raise OSError(
                error.errno,
                f"{tempfile.gettempdir()} cannot hold the rows that wait for a second pass: "
                f"{error.strerror}. Set TMPDIR to a folder with more room.",
            ) from None
        self._length += 1

    def __iter__(self) -> Iterator[Spooled]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._length))
