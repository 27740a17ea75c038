"""`handscore score`."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import asdict
from typing import Annotated, Any

import typer

from handscore.cli.options import (
    BugOption,
    DecksOption,
    GameOption,
    JokersOption,
    JsonOption,
    WildOption,
    examples,
    make_game,
)
from handscore.cli.output import bar, console, say, say_json, table
from handscore.files.options import COLUMNS, USUAL_COLUMNS
from handscore.files.summary import Summary
from handscore.text.source import STANDARD
from handscore.wording import sentence


def register(app: typer.Typer) -> None:
    app.command(
        epilog=examples(
            "score hands.txt",
            "score hands.csv -o scored.parquet --columns category,best",
            "score deals.xlsx --game holdem --hand hole --board flop,turn,river --deal id",
            "score poker-hand.data --layout uci",
            "score hands/ -o scored/ --format parquet --scheduler tcp://127.0.0.1:8786",
        )
    )(score)


def _option(metavar: str, help: str, *flags: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help, show_default=False)


def score(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="FILE", help="Files, folders or globs. - is standard input."),
    ],
    output: Annotated[
        str,
        _option("PATH", "A file, or a folder for one file to each input.", "--output", "-o"),
    ] = STANDARD,
    columns: Annotated[
        str | None,
        _option(
            "NAMES", f"What to add: {', '.join(COLUMNS)}. By default {','.join(USUAL_COLUMNS)}."
        ),
    ] = None,
    hand: Annotated[
        list[str] | None, _option("COLUMNS", "The columns of the hand, by name or number.")
    ] = None,
    board: Annotated[
        list[str] | None, _option("COLUMNS", 'The columns of the board, or "" for none.')
    ] = None,
    deal: Annotated[
        list[str] | None, _option("COLUMNS", "Rows that agree in these play for one pot.")
    ] = None,
    layout: Annotated[
        str | None, _option("uci", "Each card is a suit column (1-4) and a rank column (1-13).")
    ] = None,
    sheet: Annotated[str | None, _option("NAME", "The sheet of a workbook.")] = None,
    game: GameOption = None,
    decks: DecksOption = None,
    jokers: JokersOption = None,
    wild: WildOption = None,
    bug: BugOption = False,
    opponents: Annotated[
        int, _option("N", "Random hands that equity is against. By default 1.")
    ] = 1,
    trials: Annotated[int | None, _option("N", "Deals to sample for each equity.")] = None,
    seed: Annotated[int, _option("N", "The seed for equity. By default 0.")] = 0,
    on_error: Annotated[
        str, _option("stop|keep", "Stop at a bad row, or keep it and add an error column.")
    ] = "stop",
    form: Annotated[
        str | None,
        _option("NAME", "csv, tsv, jsonl or parquet, where no extension says.", "--format"),
    ] = None,
    verbatim: Annotated[
        bool, typer.Option("--verbatim", help="Put no ' before cells that look like formulas.")
    ] = False,
    scheduler: Annotated[
        str | None, _option("ADDRESS", "Spread the files over a Dask cluster.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Add scores to every row of a file of hands.

    Reads text with one hand to a line, CSV, TSV, JSON Lines, Parquet and .xlsx, gzipped or not.
    Writes CSV to standard output, or the format that the output's extension names. With --json,
    standard output gets the rows as JSON Lines, or the summary if the rows go to a file.
    """
    from handscore.files.run.scoring import score_file

    # Dask logs a traceback for a lost scheduler, of which the error says enough.
    logging.getLogger("distributed.client").addFilter(_has_no_traceback)
    rows_out = output == STANDARD
    # A bar would draw over hands that are being typed, or rows that are shown, as by "| head".
    typed = STANDARD in sources and sys.stdin is not None and sys.stdin.isatty()
    shown = rows_out and (sys.stdout.isatty() or not sys.stdout.seekable())
    with _progress_bar(wanted=not typed and not shown) as progress:
        summary = score_file(
            sources,
            output,
            columns=columns,
            game=make_game(game, decks, jokers, wild, bug),
            hand=hand,
            board=board,
            deal=deal,
            layout=layout,
            on_error=on_error,
            opponents=opponents,
            trials=trials,
            seed=seed,
            sheet=sheet,
            format=form or ("jsonl" if as_json and rows_out else None),
            verbatim=verbatim,
            scheduler=scheduler,
            progress=progress,
        )
    if as_json and not rows_out:
        say_json(asdict(summary))
    else:
        with redirect_stdout(sys.stderr if rows_out else sys.stdout):
            _show(summary)


def _has_no_traceback(record: logging.LogRecord) -> bool:
    return not record.exc_info


def _show(summary: Summary) -> None:
    say(str(summary))
    most = max(summary.categories.values(), default=1)
    table(
        (
            [
                f"  {sentence(name)}",
                f"{hands:,}",
                f"{hands / summary.scored:.2%}",
                bar(hands / most),
            ]
            for name, hands in summary.categories.items()
        ),
        align="<>>",
    )


@contextmanager
def _progress_bar(*, wanted: bool) -> Iterator[Callable[[int, int], object] | None]:
    if not wanted or not sys.stderr.isatty():
        yield None
        return
    from rich import progress as bars

    parts = (
        "Scoring",
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.DownloadColumn(),
        bars.TimeRemainingColumn(),
    )
    screen = console(stderr=True)
    with bars.Progress(*parts, console=screen, transient=True, redirect_stdout=False) as progress:
        for handler in logging.getLogger("handscore").handlers:
            if isinstance(handler, logging.StreamHandler):
                handler.setStream(sys.stderr)  # Rich's stand-in, which writes above the bar.
        task = progress.add_task("", total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total or None)
