"""The showdown: who is paid what, and why."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from textwrap import indent
from typing import Any

from handscore.arguments import whole_number
from handscore.cards import HandLike
from handscore.cards.plain_data import field_data
from handscore.errors import InputError
from handscore.poker.checks import Cards
from handscore.poker.comparison import Comparison, compare_evaluated
from handscore.poker.descriptions import half_names
from handscore.poker.evaluation import Evaluation, evaluate_checked
from handscore.poker.game import Game, as_game
from handscore.poker.pots.seats import (
    MAX_BOARDS,
    listed,
    read_cards,
    read_chips,
    read_live,
    read_stakes,
    seat_name,
)
from handscore.wording import listing, sentence


@dataclass(frozen=True)
class Pot:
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
class Settlement:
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
    among = f", contested by {_seats(pot.contenders)}" if pot.contenders[1:] else ""
    heading = f"{name}: {pot.amount:,}{among}. {sentence(_paid(pot.payouts, 'wins'))}."
    return f"{heading}\n{indent(pot.reason, '  ')}"


def _seats(seats: Sequence[int]) -> str:
    return ("seats " if seats[1:] else "seat ") + listing([str(seat + 1) for seat in seats])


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

    returned = _unmatched(stakes, live)
    matched = [stake - back for stake, back in zip(stakes, returned, strict=True)]
    dealer = _Dealer(game, holes, boards, live, button)
    pots = tuple(dealer.award(*pot) for pot in _pots(matched, live, dead_money))
    payouts = map(sum, zip(returned, *(pot.payouts for pot in pots), strict=True))
    return Settlement(tuple(payouts), pots, returned)


def _unmatched(stakes: Sequence[int], live: Sequence[int]) -> tuple[int, ...]:
    """Each seat's uncalled bet: its excess over all other stakes. At most one seat has one."""
    most_live = max(stakes[seat] for seat in live)
    over = [seat for seat, stake in enumerate(stakes) if stake > most_live]
    if len(over) > 1:
        raise InputError(
            f"{sentence(_seats(over))} folded, yet each put in more than any seat that is still "
            f"in ({most_live:,}), so nobody contests those chips. Check who folded.",
            option="folded",
        )
    second = sorted([0, *stakes])[-2]
    return tuple(max(0, stake - second) for stake in stakes)


def _pots(
    stakes: Sequence[int], live: Sequence[int], dead_money: int
) -> Iterator[tuple[int, tuple[int, ...]]]:
    """One pot per amount that a live seat put in, contested by the live seats that match it."""
    closed = 0
    for level in sorted({stakes[seat] for seat in live}):
        total = dead_money + sum(min(stake, level) for stake in stakes)
        if total > closed:
            yield total - closed, tuple(seat for seat in live if stakes[seat] >= level)
        closed = total


def _shares(chips: int, ways: int) -> list[int]:
    """Chips divided as evenly as they can be, with the odd ones in the first shares."""
    each, odd = divmod(chips, ways)
    return [each + (place < odd) for place in range(ways)]


@dataclass(frozen=True)
class _Dealer:
    """Evaluates the hands and awards the pots."""

    game: Game
    holes: list[Cards]
    boards: list[Cards]
    live: list[int]
    button: int

    @cached_property
    def evaluations(self) -> list[dict[int, Evaluation]]:
        """Each live seat's hand on each board."""
        return [
            {s: evaluate_checked(self.game, self.holes[s], b) for s in self.live}
            for b in self.boards
        ]

    def award(self, amount: int, contenders: tuple[int, ...]) -> Pot:
        payouts = [0] * len(self.holes)
        if len(contenders) == 1:
            payouts[contenders[0]] = amount
            others = "folded or put in less" if self.live[1:] else "folded"
            return Pot(amount, contenders, tuple(payouts), f"Everyone else {others}.")
        holes = {seat_name(seat): self.holes[seat] for seat in contenders}
        reasons = []
        for place, chips in enumerate(_shares(amount, len(self.boards))):
            hands = tuple(self.evaluations[place][seat] for seat in contenders)
            result = compare_evaluated(self.game, holes, self.boards[place], hands)
            label = f"Board {place + 1}: " if self.boards[1:] else ""
            reasons.append(label + " ".join(self._push(chips, result, contenders, payouts)))
        if odd := amount % len(self.boards):
            first = "board 1" if odd == 1 else f"each of the first {odd} boards"
            reasons.append(f"The pot does not divide evenly, so an odd chip goes to {first}.")
        return Pot(amount, contenders, tuple(payouts), "\n".join(reasons))

    def _push(
        self, chips: int, result: Comparison, contenders: Sequence[int], payouts: list[int]
    ) -> list[str]:
        """Add one board's chips to the payouts, and say why, down to the last odd chip."""
        halves = [half for half in (result.winners, result.low_winners) if half]
        names = half_names(*self.game.rankings) if halves[1:] else ("",)
        reasons = [result.reason]
        if halves[1:] or self.boards[1:]:  # Then the pot's payouts don't show who won which part.
            parts = (
                f"{_seats([contenders[place] for place in half])} "
                f"{'share' if half[1:] else 'wins'} {name or 'this board'}"
                for name, half in zip(names, halves, strict=True)
            )
            reasons.insert(0, f"{sentence(', and '.join(parts))}.")
        if chips % len(halves):
            reasons.append(f"The odd chip between the halves goes to {names[0]}.")
        for name, half, share in zip(names, halves, _shares(chips, len(halves)), strict=True):
            winners = sorted((contenders[place] for place in half), key=self._from_button)
            for seat, won in zip(winners, _shares(share, len(winners)), strict=True):
                payouts[seat] += won
            if odd := share % len(winners):
                reasons.append(
                    f"{sentence(_seats(winners[:odd]))}, first to the left of the button, "
                    f"{'takes the odd chip' if odd == 1 else 'take an odd chip each'}"
                    + (f" for {name}." if name else ".")
                )
        return reasons

    def _from_button(self, seat: int) -> int:
        return (seat - self.button - 1) % len(self.holes)
