"""`handscore range`."""

from typing import TYPE_CHECKING, Annotated

import typer

from handscore.cards import Card, spell
from handscore.cli.options import (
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
from handscore.poker.checks import BOARD, DEAD, check_deck, read_board, read_dead
from handscore.wording import counted

if TYPE_CHECKING:
    from handscore.cli.grid import Grid
    from handscore.ranges.range import Range


def register(app: typer.Typer) -> None:
    app.command(
        "range",
        epilog=examples(
            'range "22+,A2s+,K9s+,ATo+,KQo:0.5"',
            'range "15%" --board As7d2c',
            "range @open.txt --plot open.png",
            'range "AA**,KK**" --game omaha',
        ),
    )(show_range)


def show_range(
    terms: Annotated[
        list[str],
        typer.Argument(metavar="RANGE", help="Range text, or @FILE. @- is standard input."),
    ],
    board: Annotated[
        str, typer.Option("--board", metavar="CARDS", help="Remove the combos that a board blocks.")
    ] = "",
    dead: DeadOption = "",
    plot: Annotated[
        str | None, typer.Option("--plot", metavar="FILE", help="Draw the grid, as .png or .svg.")
    ] = None,
    game: GameOption = "holdem",
    decks: DecksOption = None,
    jokers: JokersOption = None,
    wild: WildOption = None,
    bug: BugOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show a range: its short text, its combos, and its grid.

    Terms look like AA, AKs, AsKs, TT+, A5s-A2s, As*, 15% and JTo:0.2.
    """
    from handscore.cli.grid import check_grid, show_grid
    from handscore.cli.players import one_range
    from handscore.cli.plots import check_plot, save_plot
    from handscore.ranges.printing import shortened
    from handscore.ranges.range import totals

    rules = make_game(game, decks, jokers, wild, bug)
    if plot is not None:
        check_grid(rules, "--plot")
        check_plot(plot)
    shared = read_board(rules, board)
    others = read_dead(dead)
    check_deck(rules, {BOARD: shared, DEAD: others})
    gone = (*shared, *others)
    whole = one_range(terms, rules)
    hands = whole.without(gone)
    combos, weight, possible = totals(hands)
    share = weight / possible if possible else 0.0
    summary = counted(combos, "combo") + (f", {weight:,.2f} by weight" if weight != combos else "")
    summary += f": {share:.1%}" if share >= 0.001 or not share else f": {100 * share:.2g}%"
    summary += f" of the hands without {spell(gone)}" if gone else " of all hands"
    cells = _grid(hands, gone, summary) if rules.hole == 2 else None
    if plot is not None and cells:
        save_plot(plot, shortened(str(whole)), [cells])
    if as_json:
        figures = {"combos": combos, "weight": weight, "share": share}
        say_json({"range": str(hands), **figures, "classes": cells.values if cells else None})
        return
    say(str(hands) or "No hands")
    say(f"{summary}.")
    if cells:
        say()
        show_grid(cells)


def _grid(hands: "Range", gone: tuple[Card, ...], title: str) -> "Grid":
    from handscore.cli.grid import grid_of
    from handscore.ranges.range import Range

    weights = dict(hands.items())
    live = Range("random", game=hands.game).without(gone)
    return grid_of(title, "weight", hands.game, ((h, weights.get(h, 0.0), 1.0) for h in live))
