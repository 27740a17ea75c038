"""Advice on a cribbage discard, as a table and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict

from handscore.cards import Card, check_one_deck, parse_cards, spell
from handscore.cli.output import Cell, bar, cards_text, say, table
from handscore.cribbage import Discard
from handscore.cribbage.advice import KEPT, NET_DIGITS, cards_dealt
from handscore.errors import InputError, within
from handscore.wording import counted

HEADER = ("", "Throw", "Keep", "Hand", "Low", "High", "Crib", "Net")
BAR_WIDTH = 14  # The widest table then fits 80 columns.


def read_throw(text: str, players: int) -> tuple[Card, ...]:
    with within("--threw"):
        cards = parse_cards(text)
        check_one_deck(cards)
    if len(cards) != cards_dealt(players) - KEPT:
        raise InputError(
            f"--threw has {counted(len(cards), 'card')}. With two players give two, in quotes: "
            '--threw "6d 7s". With --players 3 or 4, give one.'
        )
    return cards


def find_throw(cards: Sequence[Card], choices: Sequence[Discard]) -> Discard:
    """The choice that a player made, from the cards thrown."""
    dealt = sorted(choices[0].discard + choices[0].keep)
    if strays := [card for card in cards if card not in dealt]:
        raise InputError(
            f"--threw has {spell(strays)}, which you were not dealt. Choose from {spell(dealt)}."
        )
    return next(choice for choice in choices if set(choice.discard) == set(cards))


def discards_json(choices: Sequence[Discard], thrown: Discard | None) -> dict[str, object]:
    return {
        "discards": [asdict(choice) for choice in choices],
        "threw": thrown and choices.index(thrown),
        "gave_up": thrown and _gave_up(thrown, choices[0]),
    }


def show_discards(choices: Sequence[Discard], thrown: Discard | None) -> None:
    floor = min(0, choices[-1].net)  # Bars start at 0, or at the worst net if that is lower.
    span = choices[0].net - floor or 1
    rows = [
        [
            f"{'*' if choice == thrown else ''}{place}",
            *_cells(choice),
            bar((choice.net - floor) / span, BAR_WIDTH),
        ]
        for place, choice in enumerate(choices, 1)
    ]
    table(rows, header=HEADER, align="><<>>>>>")
    if thrown:
        say("* You threw ", cards_text(thrown.discard), *_verdict(thrown, choices[0]))


def _cells(choice: Discard) -> list[Cell]:
    return [
        cards_text(choice.discard),
        cards_text(choice.keep),
        f"{choice.hand:.2f}",
        str(choice.lowest),
        str(choice.highest),
        f"{choice.crib:.2f}",
        f"{choice.net:z.2f}",
    ]


def _verdict(thrown: Discard, best: Discard) -> list[Cell]:
    if not (loss := _gave_up(thrown, best)):
        return [", and no discard is better."]
    points = f"{loss:.2f}" if round(loss, 2) else "under 0.01"
    return [f", which gave up {points} points. The best is ", cards_text(best.discard), "."]


def _gave_up(thrown: Discard, best: Discard) -> float:
    return round(abs(best.net - thrown.net), NET_DIGITS)
