"""A review's rows, or the hands themselves, as a file."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from handscore.errors import InputError, option
from handscore.files.formats import Format, format_of
from handscore.files.run_log import RunLog
from handscore.files.table.chunks import Chunk
from handscore.files.write.destination import check_writable, created
from handscore.files.write.tables import write_table
from handscore.histories.model import History
from handscore.histories.phh_text import as_phh
from handscore.histories.reviewing import Review, each_part
from handscore.histories.sources import find_inputs
from handscore.text.source import Source, is_standard, name_of


def check_destination(destination: Source, sources: Sequence[str]) -> None:
    """Refuse what could not be written, or would replace a history, before any long work."""
    if not is_phh(destination):
        table_format(destination)
    elif any(map(is_standard, sources)):
        raise InputError(
            "To write PHH, I read the hands twice. Save standard input to a file first."
        )
    if is_standard(destination):
        return
    check_writable(destination)
    path = Path(destination).resolve()
    if path.exists() and any(
        isinstance(f, Path) and f.resolve() == path for f in find_inputs(sources)
    ):
        raise InputError(option("destination") + " is one of the files to read. Choose another.")


def table_format(destination: Source) -> Format:
    form = Format("csv") if is_standard(destination) else format_of(destination)
    if form.kind not in ("csv", "tsv", "jsonl", "parquet") or form == Format("parquet", True):
        raise InputError(
            option("destination") + " must end in .csv, .tsv, .jsonl or .parquet for the rows, or "
            f"in .phhs for the hands, and is {name_of(destination)}."
        )
    return form


def write_rows(result: Review, destination: Source) -> None:
    chunks = (Chunk(rows, np.arange(rows.height)) for rows in each_part(result))
    write_table(chunks, destination, table_format(destination), RunLog(), verbatim=False)


def is_phh(destination: Source) -> bool:
    return Path(destination).suffix.lower() in (".phh", ".phhs")


def write_hands(hands: Iterable[History], destination: Source) -> Counter[str]:
    """Write a .phhs file, or a .phh file of one hand. Gives the hands left out, by the cause."""
    is_single, written = Path(destination).suffix.lower() == ".phh", 0
    left_out: Counter[str] = Counter()
    with created(destination) as file:
        for hand in hands:
            try:
                text = as_phh(hand)
            except InputError as error:
                left_out[str(error)] += 1
                continue
            if (written := written + 1) > 1 and is_single:
                raise InputError("A .phh file holds one hand. For several, end the name in .phhs.")
            file.write((text if is_single else f"[{written}]\n{text}\n").encode())
    return left_out
