"""The rows of a Parquet file as Arrow tables, whose size in bytes is bounded."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import ParquetFile

from handscore.errors import Place
from handscore.files.read.intervals import with_intervals_as_text
from handscore.files.table.chunks import CHUNK_BYTES, chunk_rows
from handscore.wording import quote

# Round numbers, not tuned.
BATCH_ROWS = 8192  # Read at once, in case some rows are far wider than the average.
SHORT_BYTES = 256  # A column that is stored in so few holds nothing long.
BUFFER_BYTES = 1 << 20  # Without a buffer, pyarrow reads a whole row group at once.


class RowGroups:
    """A Parquet file, read on the calling thread. It raises NotImplementedError for some types."""

    def __init__(self, file: IO[bytes], origin: Place) -> None:
        self._open = partial(ParquetFile, file, buffer_size=BUFFER_BYTES, pre_buffer=False)
        self._metadata = self._open().metadata
        self._open.keywords["metadata"] = self._metadata
        self._leaves = list(self._metadata.schema)  # A column of records has several.
        self._intervals = {leaf.path for leaf in self._leaves if leaf.converted_type == "INTERVAL"}
        self._file = self._open(coerce_int96_timestamp_unit=self._int96_unit(origin))
        self._as_dictionaries = self._open(read_dictionary=[leaf.path for leaf in self._leaves])
        self.schema = self._file.schema_arrow
        self.rows: int = self._metadata.num_rows
        self._check_arrays()

    def tables(self) -> Iterator[pa.Table]:
        """At least one. Small batches are gathered until they fill a chunk."""
        batches: list[pa.RecordBatch] = []
        fullness = 0.0
        for batch, share in self._batches():
            if fullness >= 1:
                yield self._table(batches)
                batches, fullness = [], 0
            batches.append(batch)
            fullness += share
        yield self._table(batches)

    def _table(self, batches: list[pa.RecordBatch]) -> pa.Table:
        return with_intervals_as_text(pa.Table.from_batches(batches, self.schema), self._intervals)

    def _check_arrays(self) -> None:
        """Before version 26, pyarrow takes a null in place of a list of fixed size for damage."""
        is_old = int(pa.__version__.partition(".")[0]) < 26
        if is_old and any("fixed_size_list" in str(kind) for kind in self.schema.types):
            try:
                deque(self._batches(), maxlen=0)
            except pa.ArrowInvalid as error:
                raise NotImplementedError(error) from None

    def _batches(self) -> Iterator[tuple[pa.RecordBatch, float]]:
        """Each with the share of a chunk that it takes."""
        for number in range(self._metadata.num_row_groups):
            group = self._metadata.row_group(number)
            if not group.num_rows:
                continue
            # pyarrow aborts the process if it is asked about a damaged column that it has not read.
            next(self._file.iter_batches(1, [number], use_threads=False), None)
            columns = [group.column(leaf) for leaf in range(group.num_columns)]
            most_rows = chunk_rows(sum(column.num_values for column in columns) // group.num_rows)
            stored_bytes = sum(column.total_uncompressed_size for column in columns)
            size = _batch_rows(stored_bytes / group.num_rows, most_rows)
            # A value that is repeated is stored once, so the stored size says nothing of it.
            repeated_bytes = sum(
                column.num_values * self._longest(column, number, size) for column in columns
            )
            size = _batch_rows((stored_bytes + repeated_bytes) / group.num_rows, most_rows)
            for batch in self._file.iter_batches(size, [number], use_threads=False):
                yield batch, max(batch.num_rows / most_rows, _size_of(batch) / CHUNK_BYTES)

    def _longest(self, column: Any, group: int, rows: int) -> int:
        """The bytes of the longest text that a column may repeat, as its first values show."""
        if column.physical_type != "BYTE_ARRAY":
            return 0
        if column.total_uncompressed_size <= SHORT_BYTES:
            return int(column.total_uncompressed_size)
        if any("DICTIONARY" in encoding for encoding in column.encodings):
            file = self._as_dictionaries
        elif "DELTA_BYTE_ARRAY" in column.encodings:
            file, rows = self._file, min(rows, 16)
        else:
            return 0
        with suppress(OSError, NotImplementedError):  # Any damage is found again, and reported.
            for batch in file.iter_batches(rows, [group], [column.path_in_schema], False):
                for values in _leaves_of(batch.columns):
                    texts = getattr(values, "dictionary", values)
                    if longest := pc.max(pc.binary_length(texts)).as_py():
                        return int(longest)
        return 0

    def _int96_unit(self, origin: Place) -> str:
        """Spark's and Impala's timestamps hold any year to the nanosecond. Arrow's cannot."""
        paths = [leaf.path for leaf in self._leaves if leaf.physical_type == "INT96"]
        too_fine, too_far = None, None
        for path in paths:
            both = zip(self._ticks(path, "ns"), self._ticks(path, "us"), strict=True)
            for nanoseconds, microseconds in both:
                # Both sides overflow alike for a far year, so they differ only by finer digits.
                if (nanoseconds != microseconds * 1000).any():
                    too_fine = path
                if (nanoseconds // 1000 != microseconds).any():
                    too_far = path
        if too_fine and too_far:
            raise origin.error(
                f"{origin} has nanoseconds in column {quote(too_fine)}, and a year before 1678 or "
                f"after 2261 in column {quote(too_far)}. No timestamp holds both. Write it with "
                "microseconds.",
                column=too_far,
            )
        return "ns" if too_fine else "us"

    def _ticks(self, path: str, unit: str) -> Iterator[np.ndarray[Any, Any]]:
        file = self._open(coerce_int96_timestamp_unit=unit)
        for batch in file.iter_batches(BATCH_ROWS, columns=[path], use_threads=False):
            for values in _leaves_of(batch.columns):
                if pa.types.is_timestamp(values.type):
                    yield values.drop_null().view(pa.int64()).to_numpy()


def _batch_rows(row_bytes: float, most_rows: int) -> int:
    return max(1, min(int(CHUNK_BYTES / (1 + row_bytes)), BATCH_ROWS, most_rows))


def _size_of(batch: pa.RecordBatch) -> int:
    """In bytes, once each category is written out in full."""
    leaves = _leaves_of(batch.columns)
    categories = (leaf.dictionary_decode() for leaf in leaves if pa.types.is_dictionary(leaf.type))
    return int(sum(each.get_total_buffer_size() for each in [batch, *categories]))


def _leaves_of(arrays: list[pa.Array]) -> Iterator[pa.Array]:
    """The plain values within lists, records and maps."""
    for array in arrays:
        if isinstance(array, pa.ExtensionArray):
            yield from _leaves_of([array.storage])
        elif pa.types.is_struct(array.type):
            yield from _leaves_of(array.flatten())
        elif pa.types.is_nested(array.type):
            yield from _leaves_of([array.values])
        else:
            yield array
