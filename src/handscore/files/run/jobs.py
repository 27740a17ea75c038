"""Which files are read, and which are written."""

import glob
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from stat import S_ISREG
from typing import Any

from handscore.errors import InputError
from handscore.files.options import ScoreOptions, choice
from handscore.files.progress import Meter
from handscore.files.read.formats import EXTENSIONS, Format, format_of, open_table
from handscore.files.score.rows import score_table
from handscore.files.summary import Tally
from handscore.files.table import Chunk, unified
from handscore.files.write.destination import check_writable
from handscore.files.write.writing import write
from handscore.text.source import Source, check_path, is_standard, name_of, reading
from handscore.wording import quote

WRITTEN = ("csv", "tsv", "jsonl", "parquet", "txt")
FORMATS = (*WRITTEN, *(f"{kind}.gz" for kind in WRITTEN if kind != "parquet"))


@dataclass(frozen=True)
class Job:
    """One output, and the files that go into it."""

    sources: tuple[Path, ...]
    destination: Path
    form: Format

    @property
    def size(self) -> int:
        """The bytes to read, where they are known."""
        return sum(p.stat().st_size for p in self.sources if not is_standard(p) and p.is_file())

    def run(self, options: ScoreOptions, tally: Tally, meter: Meter) -> None:
        chunks = self._scored(options, tally, meter)
        if len(self.sources) > 1:
            chunks = unified(chunks, "The output")
        write(chunks, self.destination, self.form, tally, verbatim=options.verbatim)

    def _scored(self, options: ScoreOptions, tally: Tally, meter: Meter) -> Iterator[Chunk]:
        for source in self.sources:
            with open_table(source, options, tally, meter.read) as table:
                yield from score_table(table, options, tally, meter)
            tally.counts["files"] += 1


def listed(source: Any) -> list[str]:
    """One path or several, as a list."""
    several = isinstance(source, Iterable) and not isinstance(source, str | bytes)
    given = list(source) if several else [source]
    for path in given:
        check_path(path, "source")
    if not given:
        raise InputError("There are no files to score. Give at least one.")
    return [os.fspath(path) for path in given]


def find_sources(given: Sequence[str], tally: Tally) -> list[Path]:
    """The files that paths, folders and globs stand for, each once."""
    paths: dict[Path, Path] = {}
    for text in given:
        with reading(text):
            for path in _expanded(text, tally):
                paths.setdefault(path.parent.resolve() / path.name, path)
    return list(paths.values())


def _expanded(text: str, tally: Tally) -> list[Path]:
    path = Path(text).expanduser() if text.startswith("~/") else Path(text)
    if is_standard(text):
        return [path]
    if path.is_dir():
        return _in_folder(path, tally)
    if path.exists() or glob.escape(text) == text:
        path.stat()
        return [path]
    matches = map(Path, sorted(glob.glob(str(path), recursive=True)))  # noqa: PTH207
    if files := [match for match in matches if not match.is_dir()]:
        return files
    raise InputError(f"No file matches {name_of(text)}. Check the pattern and the folder.")


def _in_folder(folder: Path, tally: Tally) -> list[Path]:
    """Hidden files, Excel's locks and the markers of other tools are passed over unremarked."""
    entries = [
        p for p in sorted(folder.iterdir()) if not p.name.startswith((".", "~$", "_SUCCESS"))
    ]
    files = [path for path in entries if format_of(path).kind and not path.is_dir()]
    if not files:
        raise InputError(
            f"{name_of(folder)} has no file that ends in {', '.join(EXTENSIONS)}. For other "
            f"names, or for folders within it, give a glob such as {quote(str(folder / '**/*'))}."
        )
    if others := sorted({*entries} - {*files}):
        more = f" and {len(others) - 1:,} more" if len(others) > 1 else ""
        tally.note(f"Left out what is not a table by its name: {name_of(others[0])}{more}.")
    return files


def is_folder(destination: Source) -> bool:
    text = os.fspath(destination)
    return not is_standard(text) and (text.endswith(("/", os.sep)) or os.path.isdir(text))  # noqa: PTH112


def plan(
    sources: Sequence[Path], destination: Source, kind: str | None, *, each: bool
) -> list[Job]:
    """One job for all the sources, or one for `each`, into a folder."""
    form = None if kind is None else format_of(f"out.{choice(kind, 'format', FORMATS)}")
    path = Path(destination)
    if each:
        jobs = _one_to_each(sources, path, form)
    elif form and format_of(path).kind and form != format_of(path):
        raise InputError(f"The name {name_of(path)} does not fit the format {kind}. Change one.")
    else:
        jobs = [Job(tuple(sources), path, form or _format_by_name(path))]
    read = {identity: s for s in sources if (identity := _identity(s, "stdin"))}
    for job in jobs:
        if (source := read.get(_identity(job.destination, "stdout") or (0, 0))) is not None:
            raise InputError(f"The output would overwrite {name_of(source)}. Write it elsewhere.")
    for job in jobs:
        if each:
            _make_folder(job.destination.parent)
        if not is_standard(job.destination):
            check_writable(job.destination)
    return jobs


def _format_by_name(path: Path) -> Format:
    form = format_of(path)
    if not form.kind and (is_standard(path) or (os.path.exists(path) and not path.is_file())):  # noqa: PTH110
        return Format("csv")
    if form.kind not in WRITTEN or form == Format("parquet", gzipped=True):
        raise InputError(
            f"I cannot write {name_of(path)}. End its name in .csv, .tsv, .txt or .jsonl (each "
            "with or without .gz), in .parquet, or in / for a folder."
        )
    return form


def _one_to_each(sources: Sequence[Path], folder: Path, form: Format | None) -> list[Job]:
    """Outputs keep the names of their inputs, below the folder that those share."""
    if any(map(is_standard, sources)):
        raise InputError("Standard input has no name to take in a folder. Name an output file.")
    wholes = [Path(os.path.abspath(source)) for source in sources]  # noqa: PTH100
    root = os.path.commonpath([whole.parent for whole in wholes])
    jobs: dict[Path, Job] = {}
    for source, whole in zip(sources, wholes, strict=True):
        own = format_of(source)
        written = form or (own if own.kind in ("csv", "tsv", "jsonl") else Format("csv"))
        if form is None and own.kind == "parquet":
            written = Format("parquet")
        stem = whole.relative_to(root)
        for _ in range(own.gzipped + bool(own.kind)):
            stem = stem.with_suffix("")
        path = folder / f"{stem}.{written.kind}{'.gz' if written.gzipped else ''}"
        if path in jobs:
            raise InputError(
                f"{name_of(jobs[path].sources[0])} and {name_of(source)} would both be written "
                f"to {name_of(path)}. Rename one."
            )
        jobs[path] = Job((source,), path, written)
    return list(jobs.values())


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"The folder {name_of(folder)} cannot be made: {error.strerror}."
        ) from None


def _identity(path: Path, stream: str) -> tuple[int, int] | None:
    """What tells a file from all others, whatever link or redirection leads to it."""
    with suppress(OSError, AttributeError, ValueError):
        status = os.fstat(getattr(sys, stream).fileno()) if is_standard(path) else path.stat()
        if S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None
