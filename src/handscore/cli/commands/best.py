"""`handscore best`."""

import logging
from collections.abc import Sequence
from dataclasses import astuple
from typing import Annotated

import typer
from rich.text import Text

from handscore import Card, Comparison, Game, InputError, compare, parse_cards
from handscore.cli.evaluations import evaluation_cells, evaluation_json
from handscore.cli.mistakes import note_single_cards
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
from handscore.cli.output import Cell, cards_text, say, say_json, table
from handscore.errors import within
from handscore.files.run.deal_file import DealFile
from handscore.files.score.deal_results import DealResult, HandName
from handscore.poker.decks_needed import decks_notice, with_enough_decks
from handscore.poker.descriptions import half_names, with_article
from handscore.poker.evaluation import no_low
from handscore.wording import listing

USUAL_PLAYERS = 2


def register(app: typer.Typer) -> None:
    app.command(
        epilog=examples(
            'best "Ah Qd" "As Jc" --board "Ad 9s 7h 4c 2d"',
            'best "4S 5S 7H 8D JC" "2S 2C 7S 9H 10H"',
            "best As2s3dKh QcQdJhTh --board 4c5d8hQsKd --game omaha8",
            "best --file deals.txt --players 2",
        )
    )(best)


def best(
    hands: Annotated[
        list[str] | None, typer.Argument(metavar="HANDS", help="Each hand as one argument.")
    ] = None,
    board: BoardOption = None,
    file: Annotated[
        str | None,
        typer.Option("--file", metavar="FILE", help="Deals, one to a line. - is standard input."),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option("--players", metavar="N", help="The hands on a line of FILE; 2 by default."),
    ] = None,
    game: GameOption = None,
    decks: DecksOption = None,
    jokers: JokersOption = None,
    wild: WildOption = None,
    bug: BugOption = False,
    ace_low: AceLowOption = False,
    as_json: JsonOption = False,
) -> None:
    """Say which poker hand wins, and why.

    Without --game, --board or --decks, the hands may come from as many decks as their cards need.
    With --file, give the winner of each deal and a tally.
    """
    rules = make_game(game, decks, jokers, wild, bug, ace_low=ace_low)
    any_decks = game is None and board is None and decks is None
    if file is not None:
        if hands:
            raise InputError("There are both hands and --file. Give one or the other.")
        players = USUAL_PLAYERS if players is None else players
        deals = DealFile(file, players, board, game=rules, any_decks=any_decks)
        if as_json:
            say_json(deals.to_dict())
        else:
            _show_deals(deals, rules)
    elif players is not None:
        raise InputError("--players says how to read a file. Add --file, or leave it out.")
    elif hands:
        _best_of(_read_hands(hands), board, rules, any_decks=any_decks, as_json=as_json)
    else:
        raise InputError('There are no hands. Give some, as in: handscore best "Ah Qd" "As Jc"')


def _read_hands(hands: Sequence[str]) -> list[tuple[Card, ...]]:
    note_single_cards(hands)
    holes = []
    for number, hand in enumerate(hands, 1):
        with within(f"Hand {number}"):
            holes.append(parse_cards(hand))
    return holes


def _best_of(
    holes: list[tuple[Card, ...]], board: str | None, game: Game, *, any_decks: bool, as_json: bool
) -> None:
    if any_decks:
        game = with_enough_decks(game, holes)
    result = compare(holes, board or (), game=game)
    if inferred := any_decks and game.decks > 1:
        logging.getLogger("handscore").info(decks_notice(game))
    if as_json:
        evaluations = [evaluation_json(hand, strength=not inferred) for hand in result.evaluations]
        say_json(_result_json(result) | {"evaluations": evaluations, "decks": game.decks})
        return
    rows: list[list[Cell]] = []
    for place, (hole, hand) in enumerate(zip(holes, result.evaluations, strict=True)):
        seat = Text.assemble(f"{place + 1:3}  ", cards_text(hole))
        rows.append([seat, *evaluation_cells(hand), Text(result.outcome(place), "bold")])
        if game.split is not None:
            rows.append(["", *(evaluation_cells(hand.low) if hand.low else [no_low(game)])])
    table(rows)
    say(result.reason)


def _result_json(result: Comparison) -> dict[str, object]:
    return {"winners": result.winners, "low_winners": result.low_winners, "reason": result.reason}


def _show_deals(deals: DealFile, game: Game) -> None:
    """Each deal as it is read, so that a file of any length starts at once."""
    for result in deals:
        say(f"Line {result.line}: {_verdict(result, game)}")
    header = ["Player", "Wins", "Ties"]
    if game.split is not None:
        half = half_names(*game.rankings)[1].capitalize()
        header += [f"{half} wins", f"{half} ties"]
    rows = (
        [f"{figure:,}" for figure in (player, *astuple(tally))][: len(header)]
        for player, tally in enumerate(deals.tally, 1)
    )
    say()
    table(rows, header=header, align=">" * len(header))


def _verdict(result: DealResult, game: Game) -> str:
    if result.low_hand is None:
        return _won(result.winners, result.hand)
    first, second = half_names(*game.rankings)
    high = _won(result.winners, result.hand, first)
    low = _won(result.low_winners, result.low_hand, second)
    return f"{high}; {low}"


def _won(winners: Sequence[int], hand: HandName, half: str = "") -> str:
    who = listing([str(place + 1) for place in winners])
    outcome = f"player {who} wins" if len(winners) == 1 else f"players {who} tie"
    return f"{outcome} {half}".rstrip() + f" with {with_article(hand.description, hand.category)}"
