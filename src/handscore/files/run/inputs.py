"""Which files are read: what paths, folders and globs stand for."""

import glob
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from handscore.errors import InputError
from handscore.files.formats import EXTENSIONS, format_of
from handscore.files.run_log import RunLog
from handscore.files.table.partitions import is_partition
from handscore.text.source import check_path, file_place, is_standard, name_of, reading
from handscore.wording import quote

# Hidden files, Excel's locks and Spark's markers, which are passed over with no notice.
IGNORED_PREFIXES = (".", "~$", "_SUCCESS")


def as_paths(source: Any) -> list[str]:
    """One path or several, as a list."""
    several = isinstance(source, Iterable) and not isinstance(source, str | bytes)
    given = list(source) if several else [source]
    for path in given:
        check_path(path, "source")
    if not given:
        raise InputError("There are no files to score. Give at least one.", option="source")
    return [os.fspath(path) for path in given]


def find_inputs(given: Sequence[str], log: RunLog) -> list[Path]:
    """The files that paths, folders and globs stand for, each once."""
    by_location: dict[Path, Path] = {}
    for text in given:
        with reading(text):
            for path in _expanded(text, log):
                by_location.setdefault(path.parent.resolve() / path.name, path)
    return list(by_location.values())


def _expanded(text: str, log: RunLog) -> list[Path]:
    path = Path(text).expanduser() if text.startswith("~/") else Path(text)
    if is_standard(text):
        return [path]
    if path.is_dir():
        return _in_folder(path, log)
    is_glob = glob.escape(text) != text and not path.exists()
    if not is_glob:
        path.stat()  # So that a missing file is refused before any is scored.
        return [path]
    matches = map(Path, sorted(glob.glob(str(path), recursive=True)))  # noqa: PTH207
    if files := [match for match in matches if not match.is_dir()]:
        return files
    pattern = file_place(text, "source")
    raise pattern.error(f"No file matches {pattern}. Check the pattern and the folder.")


def _entries(folder: Path) -> Iterator[Path]:
    """What is in a folder, and in its partitions."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(IGNORED_PREFIXES):
            continue
        if is_partition(path) and path.is_dir():
            yield from _entries(path)
        else:
            yield path


def _in_folder(folder: Path, log: RunLog) -> list[Path]:
    entries = list(_entries(folder))
    files = [path for path in entries if format_of(path).kind and not path.is_dir()]
    if not files:
        raise file_place(folder, "source").error(
            f"{name_of(folder)} has no file that ends in {', '.join(EXTENSIONS)}. For other "
            f"names, or for folders within it, give a glob such as {quote(str(folder / '**/*'))}."
        )
    if others := sorted(set(entries) - set(files)):
        more = f" and {len(others) - 1:,} more" if len(others) > 1 else ""
        log.note(f"Left out what is not a table by its name: {name_of(others[0])}{more}.")
    return files
