"""The showdown: who is paid what, and why."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import sub
from textwrap import indent
from typing import Any

from handscore.arguments import whole_number
from handscore.cards import HandLike
from handscore.cards.plain_data import field_data
from handscore.deferred import Deferring, begun, defer
from handscore.errors import InputError
from handscore.poker.game import Game, as_game
from handscore.poker.pots.explaining import explain
from handscore.poker.pots.seats import (
    MAX_BOARDS,
    Table,
    listed,
    read_cards,
    read_chips,
    read_live,
    read_stakes,
    seat_name,
    seat_names,
)
from handscore.poker.pots.sharing import Division, divide, layers, paid, rank_table, unmatched
from handscore.wording import listing, sentence


@dataclass(frozen=True)
class Pot(Deferring):
    """A main pot or a side pot.

    Attributes:
        amount: The chips in it.
        contenders: The positions, from 0, of the seats that could win it.
        payouts: What each seat at the table takes from it.
        reason: Why, in words, with one line per board. It numbers the seats from 1.
    """

    amount: int
    contenders: tuple[int, ...]
    payouts: tuple[int, ...]
    reason: str

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data."""
        return field_data(self)

    def __str__(self) -> str:
        return _told(self, "Pot")


@dataclass(frozen=True)
class Settlement(Deferring):
    """Who is paid what at a showdown. It prints each pot with its winners and the reason.

    Attributes:
        payouts: What each seat takes from the table. They add up to all the chips put in.
        pots: The main pot, then the side pots.
        returned: Each seat's uncalled bet. It is included in `payouts`, and is in no pot.
    """

    payouts: tuple[int, ...]
    pots: tuple[Pot, ...]
    returned: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        """The settlement as plain data: what `handscore showdown --json` writes."""
        return field_data(self)

    def __str__(self) -> str:
        return "\n".join([*story(self), f"In all, {_paid(self.payouts, 'gets')}."])


def story(settlement: Settlement) -> Iterator[str]:
    """A paragraph for each pot, and one for any uncalled bet."""
    for place, pot in enumerate(settlement.pots):
        first = "Main pot" if settlement.pots[1:] else "Pot"
        yield _told(pot, f"Side pot {place}" if place else first)
    if any(settlement.returned):
        yield f"{sentence(_paid(settlement.returned, 'takes back'))}, which nobody matched."


def _told(pot: Pot, name: str) -> str:
    among = f", contested by {seat_names(pot.contenders)}" if pot.contenders[1:] else ""
    heading = f"{name}: {pot.amount:,}{among}. {sentence(_paid(pot.payouts, 'wins'))}."
    return f"{heading}\n{indent(pot.reason, '  ')}"


def _paid(payouts: Sequence[int], verb: str) -> str:
    paid = [f"{seat_name(seat)} {verb} {chips:,}" for seat, chips in enumerate(payouts) if chips]
    return listing(paid or [f"nobody {verb} anything"])


def showdown(
    hands: Iterable[HandLike | None],
    board: HandLike | None,
    contributions: Iterable[int],
    *,
    game: str | Game = "holdem",
    folded: Iterable[int] = (),
    dead_money: int = 0,
    button: int = -1,
    extra_boards: Iterable[HandLike] = (),
) -> Settlement:
    """Build the main pot and the side pots, and pay them to the winners.

    Args:
        hands: Each seat's hole cards, in clockwise order. The hand of a folded seat, or of the
            only seat left, may be None.
        board: The community cards, or None.
        contributions: All the chips that each seat put in during the hand, as whole numbers. They
            include its blinds and its own ante.
        game: A game, or its name.
        folded: The positions, from 0, of the seats that folded.
        dead_money: Chips that are no seat's bet, such as a big-blind ante. They join the main pot.
        button: The dealer's position, from 0. The default is the last seat. Odd chips go to the
            first winners on its left.
        extra_boards: More boards, each in full, as when a hand is run twice.

    Returns:
        Each seat's payout, the pots, and any uncalled bet.

    Examples:
        >>> showdown(["As Ah", "Ks Kh", "Qs Jh"], "Qd 9c 7h 2s 3d", [25, 50, 80]).payouts
        (75, 50, 30)
    """
    game = as_game(game)
    hands = listed(hands, "hands", '["As Ks", "7d 7c"]')
    if not hands:
        raise InputError("There are no seats. Give a hand and a contribution for each.")
    stakes = read_stakes(contributions, len(hands))
    live = read_live(folded, len(hands))
    dead_money = read_chips(dead_money, "dead_money")
    button = whole_number(button, "button", -len(hands), len(hands) - 1)
    extras = listed(extra_boards, "extra_boards", '["Qd 9c 7h 2s 3d"]', MAX_BOARDS - 1)
    holes, boards = read_cards(game, hands, [board, *extras], shown=live if live[1:] else [])

    table = Table(game, holes, boards, live, button)
    returned = unmatched(stakes, live)
    matched = list(map(sub, stakes, returned))
    ranked = rank_table(table)
    divisions = [divide(table, ranked, *pot) for pot in layers(matched, live, dead_money)]
    known = {"payouts": paid(divisions, returned), "returned": returned}
    return begun(Settlement, known, (table, divisions))


def _deferred_pots(settlement: Settlement, source: tuple[Table, list[Division]]) -> dict[str, Any]:
    table, divisions = source
    return {"pots": tuple(_pot(table, division) for division in divisions)}


def _pot(table: Table, division: Division) -> Pot:
    known = {
        "amount": division.amount,
        "contenders": division.contenders,
        "payouts": paid([division], [0] * len(table.holes)),
    }
    return begun(Pot, known, (table, division))


def _deferred_reason(pot: Pot, source: tuple[Table, Division]) -> dict[str, Any]:
    return {"reason": explain(*source)}


defer(Settlement, _deferred_pots, "pots")
defer(Pot, _deferred_reason, "reason")
