"""`handscore equity`."""

from typing import Annotated, Literal

import typer

from handscore.cards import spell
from handscore.cli.mistakes import note_single_cards
from handscore.cli.options import (
    BoardOption,
    BugOption,
    DeadOption,
    DecksOption,
    GameOption,
    JokersOption,
    JsonOption,
    WildOption,
    examples,
    make_game,
)
from handscore.cli.output import say, say_json
from handscore.poker.checks import read_board


def register(app: typer.Typer) -> None:
    app.command(
        "equity",
        epilog=examples(
            "equity AsKs QdQc",
            'equity AhKh "TT+,AQs+" --board 2h7h9c --by-card',
            "equity 15% random --board Ks7d2c --grid",
            "equity @open.txt @call.txt --plot equity.png",
            "equity As2s3dKh QcQdJhTh random --game omaha8 --seed 1",
        ),
    )(show_equity)


def show_equity(
    players: Annotated[
        list[str],
        typer.Argument(
            metavar="PLAYERS",
            help='Two or more: a hand, part of one, a range, "random", or @FILE with a range.',
        ),
    ],
    board: BoardOption = None,
    dead: DeadOption = "",
    by_card: Annotated[
        bool, typer.Option("--by-card", help="Add the equities after each next card.")
    ] = False,
    by_combo: Annotated[
        bool, typer.Option("--by-combo", help="Add the equity of each combo in each range.")
    ] = False,
    grid: Annotated[
        bool, typer.Option("--grid", help="Add each range's grid, coloured by equity.")
    ] = False,
    plot: Annotated[
        str | None,
        typer.Option(
            "--plot", metavar="FILE", help="Draw the grids and the equity curve, as .png or .svg."
        ),
    ] = None,
    method: Annotated[
        Literal["auto", "exact", "sample"],
        typer.Option("--method", help="auto is exact unless that is much work."),
    ] = "auto",
    trials: Annotated[
        int | None, typer.Option("--trials", metavar="N", help="Sample at most so many deals.")
    ] = None,
    stderr: Annotated[
        float | None,
        typer.Option("--stderr", metavar="X", help="Sample to this standard error, as in 0.0001."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="The same seed draws the same sample.")
    ] = None,
    threads: Annotated[
        int | None, typer.Option("--threads", metavar="N", help="By default, one to a core.")
    ] = None,
    game: GameOption = "holdem",
    decks: DecksOption = None,
    jokers: JokersOption = None,
    wild: WildOption = None,
    bug: BugOption = False,
    as_json: JsonOption = False,
) -> None:
    """Work out each player's share of the pot.

    Each argument is one player, so put quotes around a hand or a range with spaces or stars.
    """
    from handscore.cli import equities
    from handscore.cli.grid import check_grid, show_grid
    from handscore.cli.players import read_arguments
    from handscore.cli.plots import check_plot, save_plot
    from handscore.cli.progress import watched
    from handscore.odds.equity import equity

    rules = make_game(game, decks, jokers, wild, bug)
    if grid:
        check_grid(rules, "--grid", "Use --by-combo.")
    if plot is not None:
        check_plot(plot)
    note_single_cards(players)
    shared, holdings = read_board(rules, board), read_arguments(players, rules)
    result = watched(
        "Dealing",
        lambda progress: equity(
            holdings,
            shared,
            dead=dead,
            game=rules,
            method=method,
            trials=trials,
            stderr=stderr,
            seed=seed,
            threads=threads,
            progress=progress,
            by_combo=by_combo or grid or plot is not None,
            by_card=by_card,
        ),
    )
    grids = equities.grids_of(result, rules) if rules.hole == 2 else []
    if plot is not None:
        title = f"Equity in {rules}" + (f" on {spell(shared)}" if shared else "")
        save_plot(plot, title, grids, equities.curves_of(result, rules))
    if as_json:
        say_json(equities.equity_json(result, by_combo=by_combo or grid))
        return
    equities.show_players(result, rules)
    if result.by_card:
        say()
        equities.show_cards(result, result.by_card)
    for cells in grids if grid else ():
        say()
        say(cells.title)
        show_grid(cells)
    if by_combo:
        equities.show_combos(result)
