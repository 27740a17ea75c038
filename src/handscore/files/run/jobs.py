"""A job: reading some files, scoring them and writing one output."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from handscore.errors import within
from handscore.files.detect.tables import open_table
from handscore.files.formats import Format
from handscore.files.options import ScoreOptions
from handscore.files.run.progress import ProgressTracker
from handscore.files.run_log import RunLog
from handscore.files.score.tables import score_table
from handscore.files.table.chunks import Chunk
from handscore.files.table.schema import with_one_schema
from handscore.files.write.tables import write_table
from handscore.text.source import is_standard, name_of


@dataclass(frozen=True)
class Job:
    """One output, and the files that go into it."""

    sources: tuple[Path, ...]
    destination: Path
    form: Format

    @property
    def size(self) -> int:
        """The bytes to read, where they are known."""
        files = (path for path in self.sources if not is_standard(path) and path.is_file())
        return sum(path.stat().st_size for path in files)

    def run(self, options: ScoreOptions, log: RunLog, progress: ProgressTracker) -> None:
        chunks = self._scored(options, log, progress)
        if len(self.sources) > 1:
            output = within("The output", "destination", file=name_of(self.destination))
            chunks = with_one_schema(chunks, output)
        write_table(chunks, self.destination, self.form, log, verbatim=options.verbatim)

    def _scored(
        self, options: ScoreOptions, log: RunLog, progress: ProgressTracker
    ) -> Iterator[Chunk]:
        for source in self.sources:
            with open_table(source, options, log, progress.read_bytes) as table:
                counted = replace(table, chunks=_counted(table.chunks, progress))
                yield from score_table(counted, options, log, progress.scored_rows)
            log.files += 1


def _counted(chunks: Iterator[Chunk], progress: ProgressTracker) -> Iterator[Chunk]:
    for chunk in chunks:
        progress.read_rows(chunk.rows)
        yield chunk
