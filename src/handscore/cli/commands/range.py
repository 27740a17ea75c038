"""`handscore range`."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

import typer

from handscore.cli.declaring import add_command
from handscore.cli.options import DeadOption, HoldemGameOptions, JsonOption, SyntaxOption
from handscore.cli.output import say, say_grid, say_json, say_table
from handscore.errors import InputError

if TYPE_CHECKING:
    from handscore.report.answers.range import RangeReport

EXAMPLES = (
    'range "22+,A2s+,K9s+,ATo+,KQo:0.5"',
    'range "15%" --board As7d2c',
    'range "15%" --board Kh7h2c --hits',
    'range "15%" "30%" --board Kh7h2c --hits',
    'range "15%" --board Kh7h2c --where "top pair+, flush draw"',
    "range @open.txt --plot open.png",
    'range "AA**,KK**" --game omaha',
)


def register(app: typer.Typer) -> None:
    add_command(app, "range", range_command, examples=EXAMPLES)


def range_command(
    terms: Annotated[
        list[str],
        typer.Argument(
            metavar="RANGE",
            help="Range text, @FILE, or @FILE#NAME for one of several. @- is standard input.",
        ),
    ],
    *,
    board: Annotated[
        str, typer.Option("--board", metavar="CARDS", help="Remove the combos that a board blocks.")
    ] = "",
    dead: DeadOption = "",
    hits: Annotated[
        bool, typer.Option("--hits", help="Show the made hands and draws on the board.")
    ] = False,
    where: Annotated[
        list[str] | None,
        typer.Option(
            "--where", metavar="LABELS", help='Keep these, as in "top pair+, flush draw".'
        ),
    ] = None,
    plot: Annotated[
        str | None,
        typer.Option("--plot", metavar="FILE", help="Draw the grid and any hits, as .png or .svg."),
    ] = None,
    syntax: SyntaxOption = "auto",
    rules: HoldemGameOptions,
    as_json: JsonOption = False,
) -> None:
    """Show a range: its short text, its combos, and its grid.

    Terms look like AA, AKs, AsKs, TT+, A5s-A2s, Ax, As*, 15% and JTo:0.2. With --hits, two
    arguments are two ranges, and each label gets its equity against the other.
    """
    from handscore.cli.players import read_range
    from handscore.cli.plot_files import check_plot_file
    from handscore.report.answers.range import range_report
    from handscore.report.grids import check_grid

    game = rules.to_game()
    if plot is not None:
        if not hits:
            check_grid(game, "plot")
        check_plot_file(plot)
    groups = _each_range(terms) if hits else [terms]
    reports = [
        range_report(read_range(group, game, syntax), board, dead=dead, where=labels)
        for group, labels in zip(groups, _each_where(where or [], len(groups)), strict=True)
    ]
    if hits:
        _show_hits(reports, plot, as_json=as_json)
    else:
        _show_range(reports[0], plot, as_json=as_json)


def _each_range(arguments: Sequence[str]) -> list[list[str]]:
    """A comma between two arguments makes them terms of one range."""
    groups = [[arguments[0]]]
    for before, argument in pairwise(arguments):
        if not (before.rstrip().endswith(",") or argument.lstrip().startswith(",")):
            groups.append([])
        groups[-1].append(argument)
    if len(groups) > 2:
        raise InputError(
            f"--hits takes one range or two, and there are {len(groups)}. Put quotes around each."
        )
    return groups


def _each_where(given: list[str], ranges: int) -> Sequence[str | None]:
    if len(given) > ranges:
        raise InputError(
            'There is more than one --where for a range. Join them with "," for or, or "&" for and.'
        )
    if ranges == 2 and len(given) == 1:
        raise InputError(
            "--where could be for the first range or for both. Give it once for each range, "
            "with --where any for a range to keep whole."
        )
    return given or [None] * ranges


def _show_range(report: "RangeReport", plot: str | None, *, as_json: bool) -> None:
    from handscore.cli.plot_files import save_plot

    if plot is not None:
        save_plot(report.plot(), plot)
    if as_json:
        say_json(report)
        return
    say(report.headline())
    if report.where is not None:
        say(str(report.left) or "No hands")
    say(f"{report.summary()}.")
    if (grid := report.grid()) is not None:
        say()
        say_grid(grid)


def _show_hits(ranges: Sequence["RangeReport"], plot: str | None, *, as_json: bool) -> None:
    from handscore.cli.plot_files import save_plot
    from handscore.cli.progress import run_with_progress
    from handscore.report.answers.hits import hits_report

    report = run_with_progress("Dealing", lambda progress: hits_report(ranges, progress))
    if plot is not None:
        save_plot(report.plot(), plot)
    if as_json:
        say_json(report)
        return
    for line in (report.headline(), *report.summaries(), ""):
        say(line)
    say_table(report.table())
