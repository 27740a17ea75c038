"""Equities as tables, grids, curves and JSON."""

from collections.abc import Sequence

from handscore.cards import Card
from handscore.cli.grid import Grid, grid_of
from handscore.cli.output import Cell, bar, cards_text, say, table
from handscore.cli.plots import Curve
from handscore.odds.shares import Combo, Equity
from handscore.poker.descriptions import half_names
from handscore.poker.game import Game
from handscore.wording import counted, sentence


def equity_json(result: Equity, *, by_combo: bool) -> dict[str, object]:
    combos = result.by_combo if by_combo else None
    return vars(result) | {"by_combo": combos and [list(map(vars, each)) for each in combos]}


def show_players(result: Equity, game: Game) -> None:
    columns = {"Equity": result.equity, "Win": result.win, "Tie": result.tie}
    if result.high and result.low:
        high, low = map(sentence, half_names(*game.rankings))
        columns |= {high: result.high, low: result.low}
    rows: list[list[Cell]] = [
        [str(place + 1), player, *(_share(each[place]) for each in columns.values()), bar(share)]
        for place, (player, share) in enumerate(zip(result.players, result.equity, strict=True))
    ]
    table(rows, header=["", "Player", *columns], align="><" + ">" * len(columns))
    say(how_found(result))


def how_found(result: Equity) -> str:
    if result.exact:
        return "Exact."
    error = 100 * max(result.stderr)
    return (
        f"Sampled: {counted(result.trials, 'trial')}, "
        f"standard error {error:.{3 if error >= 0.005 else 5}f}%, seed {result.seed}."
    )


def show_cards(result: Equity, by_card: dict[Card, tuple[float, ...]]) -> None:
    """The best cards for the first player come first. Cards with the same figures share a row."""
    cards: dict[tuple[str, ...], list[Card]] = {}
    for card in sorted(by_card, key=lambda card: by_card[card], reverse=True):
        cards.setdefault(tuple(map(_share, by_card[card])), []).append(card)
    players = [f"Player {place + 1}" for place in range(len(result.players))]
    table(
        ([*shares, cards_text(sorted(same, reverse=True))] for shares, same in cards.items()),
        header=[*players, "Next card"],
        align=">" * len(players),
    )


def show_combos(result: Equity) -> None:
    for label, combos in ranges_of(result):
        say()
        say(label)
        best_first = sorted(combos, key=lambda c: (round(c.equity, 12), c.cards), reverse=True)
        table(
            (
                [cards_text(c.cards) or "random", _share(c.equity), f"{c.frequency:.3%}"]
                for c in best_first
            ),
            header=["Combo", "Equity", "Frequency"],
            align="<>>",
        )


def ranges_of(result: Equity) -> list[tuple[str, Sequence[Combo]]]:
    """The players with several combos. If none has, all of them."""
    players = _labelled(result)
    return [(label, combos) for label, combos in players if len(combos) > 1] or players


def grids_of(result: Equity, game: Game) -> list[Grid]:
    return [
        grid_of(label, "equity", game, ((c.cards, c.equity, c.frequency) for c in combos))
        for label, combos in ranges_of(result)
    ]


def curves_of(result: Equity, game: Game) -> list[Curve]:
    """A hand with too many ways to finish it is one combo, and its curve is just its average."""
    return [
        Curve(
            label + " on average" * (len(combos) == 1 and len(combos[0].cards) < (game.hole or 1)),
            [(combo.equity, combo.frequency) for combo in combos],
        )
        for label, combos in _labelled(result)
    ]


def _labelled(result: Equity) -> list[tuple[str, Sequence[Combo]]]:
    return [
        (f"Player {place + 1} ({result.players[place]}): {_share(result.equity[place])}", combos)
        for place, combos in enumerate(result.by_combo or ())
    ]


def _share(value: float) -> str:
    """A percentage, which is 0.00% or 100.00% only if the value is."""
    return f"{min(max(value, 0.0001), 0.9999) if 1e-12 < value < 1 - 1e-12 else value:.2%}"
