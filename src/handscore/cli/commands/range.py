"""`handscore range`."""

from typing import Annotated

import typer

from handscore.cli.declaring import add_command
from handscore.cli.options import DeadOption, HoldemGameOptions, JsonOption
from handscore.cli.output import say, say_grid, say_json

EXAMPLES = (
    'range "22+,A2s+,K9s+,ATo+,KQo:0.5"',
    'range "15%" --board As7d2c',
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
    plot: Annotated[
        str | None, typer.Option("--plot", metavar="FILE", help="Draw the grid, as .png or .svg.")
    ] = None,
    rules: HoldemGameOptions,
    as_json: JsonOption = False,
) -> None:
    """Show a range: its short text, its combos, and its grid.

    Terms look like AA, AKs, AsKs, TT+, A5s-A2s, Ax, As*, 15% and JTo:0.2.
    """
    from handscore.cli.players import read_range
    from handscore.cli.plot_files import check_plot_file, save_plot
    from handscore.report.answers.range import range_report
    from handscore.report.grids import check_grid

    game = rules.to_game()
    if plot is not None:
        check_grid(game, "plot")
        check_plot_file(plot)
    report = range_report(read_range(terms, game), board, dead=dead)
    if plot is not None:
        save_plot(report.plot(), plot)
    if as_json:
        say_json(report)
        return
    say(report.headline())
    say(f"{report.summary()}.")
    if (grid := report.grid()) is not None:
        say()
        say_grid(grid)
