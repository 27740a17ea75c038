"""Scoring files."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from handscore.arguments import check_switch
from handscore.errors import InputError
from handscore.files.options import Names, make_options
from handscore.files.progress import Meter
from handscore.files.run.cluster import run_on_cluster
from handscore.files.run.jobs import find_sources, is_folder, listed, plan
from handscore.files.summary import Summary, Tally
from handscore.poker.game import Game
from handscore.text.source import Source, check_path, is_standard
from handscore.wording import quote


def score_file(
    source: Source | Iterable[Source],
    destination: Source,
    *,
    columns: Names | None = None,
    game: str | Game = "poker",
    hand: Names | None = None,
    board: Names | None = None,
    deal: Names | None = None,
    layout: str | None = None,
    on_error: str = "stop",
    opponents: int = 1,
    trials: int | None = None,
    seed: int = 0,
    sheet: str | None = None,
    format: str | None = None,
    verbatim: bool = False,
    scheduler: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Summary:
    """Write the rows of a file, a folder or a glob with their scores, in flat memory.

    The destination is a file, whose extension gives its format, or a folder, which gets one
    file to each input. `-` is standard input or output. A file appears whole or not at all.

    columns: what to add. By default category, strength and points, and winner with a `deal`.
    hand, board, deal: the columns that hold them. The first two are found where that is clear.
    layout: "uci" for a suit column and a rank column to each card, as numbers.
    on_error: "stop", or "keep" to carry on with empty results and an `error` column.
    opponents, trials, seed: for `equity`.
    sheet: the sheet of a workbook.
    format: what to write where no extension says, such as "parquet" or "csv.gz".
    verbatim: write cells that a spreadsheet would run as formulas just as they are.
    scheduler: the address of a Dask scheduler, to spread the files over its workers.
    progress: is called with the bytes scored and their total, which is 0 if it is unknown.
    """
    options = make_options(
        game=game, columns=columns, hand=hand, board=board, deal=deal, layout=layout,
        on_error=on_error, opponents=opponents, trials=trials, seed=seed,
    )  # fmt: skip
    check_switch(verbatim, "verbatim")
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function of two numbers, not {quote(progress)}.")
    check_path(destination, "destination")
    for name, text in (("sheet", sheet), ("scheduler", scheduler)):
        if text is not None and not (isinstance(text, str) and text):
            raise InputError(f"{name} must be text, not {quote(text)}.")
    options, tally = replace(options, sheet=sheet, verbatim=verbatim), Tally()
    given = listed(source)
    sources = find_sources(given, tally)
    many = scheduler is not None or sources != [Path(given[0])]
    each = is_folder(destination) or (many and _is_new_folder(Path(destination)))
    if scheduler is not None and not each:
        raise InputError("A cluster writes one file to each input. Give a folder as the output.")
    jobs = plan(sources, destination, format, each=each)
    meter = Meter(sum(job.size for job in jobs), progress)
    if scheduler is not None:
        run_on_cluster(jobs, options, tally, scheduler, meter)
    else:
        for job in jobs:
            job.run(options, tally, meter)
    meter.end()
    return tally.summary(options.game)


def _is_new_folder(path: Path) -> bool:
    return not is_standard(path) and not path.suffix and not path.exists()
