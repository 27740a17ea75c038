"""`handscore frequencies`."""

from typing import Annotated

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
from handscore.cli.output import Cell, bar, say_json, table
from handscore.odds.frequencies import MAX_COUNTED, frequencies
from handscore.poker.descriptions import best_first
from handscore.wording import sentence


def register(app: typer.Typer) -> None:
    app.command(
        "frequencies",
        epilog=examples(
            "frequencies",
            "frequencies --cards 7",
            "frequencies --game shortdeck",
            "frequencies --decks 8 --wild 2",
        ),
    )(show_frequencies)


def show_frequencies(
    cards: Annotated[
        int | None,
        typer.Option(
            "--cards",
            metavar="N",
            help=f"The cards in a hand, up to {MAX_COUNTED}; by default, as many as play.",
        ),
    ] = None,
    game: GameOption = None,
    decks: DecksOption = None,
    jokers: JokersOption = None,
    wild: WildOption = None,
    bug: BugOption = False,
    as_json: JsonOption = False,
) -> None:
    """Count the poker hands in each category, exactly.

    A hand is any choice of cards from the deck, and counts under the best that it makes.
    """
    rules = make_game(game, decks, jokers, wild, bug)
    counts = frequencies(rules, cards)
    cards, total = cards or rules.ranking.size, sum(counts.values())
    if as_json:
        say_json({"cards": cards, "total": total, "frequencies": counts})
        return
    rows: list[list[Cell]] = [
        [sentence(name), *_figures(counts[name], total), bar(counts[name] / max(counts.values()))]
        for name in best_first(rules.ranking)
    ]
    header = ["Category", "Hands", "Share", "Odds against"]
    table([*rows, [f"All {cards}-card hands", f"{total:,}"]], header=header, align="<>>>")


def _figures(hands: int, total: int) -> list[str]:
    if not hands:
        return ["0", "", ""]
    share, odds = 100 * hands / total, (total - hands) / hands
    return [
        f"{hands:,}",
        f"{share:.4f}%" if share >= 0.0001 else "<0.0001%",
        f"{odds:,.{0 if odds >= 100 else 2}f} to 1" if odds >= 0.1 else f"{odds:.2g} to 1",
    ]
