"""`handscore rank`."""

import logging
from typing import Annotated

import typer

from handscore import Evaluation, evaluate, parse_cards
from handscore.cli.evaluations import evaluation_cells, evaluation_json
from handscore.cli.options import (
    AceLowOption,
    BoardOption,
    BugOption,
    DecksOption,
    GameOption,
    JokersOption,
    JsonOption,
    WildOption,
    examples,
    make_game,
)
from handscore.cli.output import Cell, say_json, table
from handscore.poker.decks_needed import decks_notice, with_enough_decks
from handscore.poker.evaluation import no_low


def register(app: typer.Typer) -> None:
    app.command(
        epilog=examples(
            "rank Td Tc Th 7c 7d",
            'rank Ah Qd --board "Ad 9s 7h 4c 2d"',
            "rank 8c 6d 4h 2s As Kd Kc --game razz",
            "rank As Ks Qs Js Jk --jokers 1",
        )
    )(rank)


def rank(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help="One hand.")],
    board: BoardOption = None,
    game: GameOption = None,
    decks: DecksOption = None,
    jokers: JokersOption = None,
    wild: WildOption = None,
    bug: BugOption = False,
    ace_low: AceLowOption = False,
    as_json: JsonOption = False,
) -> None:
    """Name a poker hand and the cards that play.

    Of two hands in one game, the higher strength wins. Without --game, --board or --decks, the
    hand may come from as many decks as its cards need.
    """
    hole = parse_cards(" ".join(cards))
    rules = make_game(game, decks, jokers, wild, bug, ace_low=ace_low)
    any_decks = game is None and board is None and decks is None
    if any_decks:
        rules = with_enough_decks(rules, [hole])
    hand = evaluate(hole, board or (), game=rules)
    # Several decks number their strengths differently, which nobody should meet by accident.
    if inferred := any_decks and rules.decks > 1:
        logging.getLogger("handscore").info(decks_notice(rules))
    if as_json:
        say_json(evaluation_json(hand, strength=not inferred) | {"decks": rules.decks})
        return
    rows = [_row(half, strength=not inferred) for half in (hand, hand.low) if half is not None]
    table([*rows, [no_low(rules)]] if len(rows) < len(rules.rankings) else rows)


def _row(hand: Evaluation, *, strength: bool) -> list[Cell]:
    shown = f"strength {hand.strength}" if strength and hand.strength else ""
    return [*evaluation_cells(hand), shown]
