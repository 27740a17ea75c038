"""The betting as PHH has it. The format leaves turns and calls to the rules of whoever replays it.

Those are pokerkit's, and stricter than the sites'. A hand that breaks them raises `InputError`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from handscore.errors import InputError
from handscore.histories import model
from handscore.histories.model import ZERO, Action, History

ENDLESS = Decimal("inf")
MOST_LIMIT_BETS = 4
BIG_BET_STREET = 2
OUT_OF_TURN = "PHH has no way to say a turn that is out of the usual order."
ODD_BET = "PHH has no way to say a bet or a raise that is outside the usual limits."


class Betting:
    """Players are known by their places. `fields` has the hand's forced bets and limits."""

    def __init__(self, hand: History, fields: dict[str, Any]) -> None:
        self.hand, self.fields = hand, fields
        self.places = {seat.name: place for place, seat in enumerate(hand.seats)}
        self.live = [*self.places.values()]
        step = -1 if len(self.live) == 2 else 1
        antes = fields["antes"][::step]
        self.blinds = fields.get("blinds_or_straddles", [ZERO] * len(antes))[::step]
        self.pot = sum(antes)  # Without this street's bets,
        stacks = zip(fields["starting_stacks"], antes, strict=True)
        self.stacks = [stack - ante for stack, ante in stacks]  # and with them.
        self.bets = [min(abs(b), stack) for b, stack in zip(self.blinds, self.stacks, strict=True)]

    @property
    def is_over(self) -> bool:
        return sum(self.stacks[place] > 0 for place in self.live) < 2

    def round(self, street: int, actions: Sequence[Action]) -> Iterator[str]:
        """A check that no turn calls for is left out, and one that the site skipped is added."""
        self.waiting = self._first_to_last(street)
        self.raises: list[Decimal] = []  # By how much.
        self.short_raises = ZERO  # All-ins since the last full raise,
        self.acted: set[int] = set()  # and who has had a turn since it.
        for action in actions:
            place = self.places[action.player]
            if self.waiting[:1] == [place] and self.live[1:]:
                self.waiting.pop(0)
                yield f"p{place + 1} {self._act(place, action)}"
                self.acted.add(place)
            elif self.waiting or action.kind not in (model.CHECK, model.CALL):
                raise InputError(OUT_OF_TURN)
        for place in self.waiting if self.live[1:] else ():
            if self.bets[place] < max(self.bets):
                raise InputError(OUT_OF_TURN)
            yield f"p{place + 1} cc"
        self.pot += sum(self.bets)
        self.stacks = [stack - bet for stack, bet in zip(self.stacks, self.bets, strict=True)]
        self.bets = [ZERO] * len(self.bets)

    def _first_to_last(self, street: int) -> list[int]:
        most_at_risk = sorted(self.stacks[place] for place in self.live)[-2]
        able = [p for p in self.live if self.bets[p] < min(self.stacks[p], most_at_risk)]
        if not able[1:] and all(self.bets[place] == max(self.bets) for place in able):
            return []
        if self.hand.game.stud:
            first = self._stud_opener(street)
        else:  # The seat after the biggest blind, or after the button. A post is no blind.
            signed = (bet.copy_sign(b) for bet, b in zip(self.bets, self.blinds, strict=True))
            first = max((bet, place) for place, bet in enumerate(signed))[1] + 1
        return sorted(able, key=lambda place: place < first)

    def _stud_opener(self, street: int) -> int:
        """The worst card brings it in, and then the best board opens."""
        is_razz = self.hand.game.name == "razz"

        def showing(place: int) -> tuple[list[int], ...]:
            seen = self.hand.seats[place].cards[2 : min(street + model.STUD_START, 6)]
            cards = [str(card) for card in seen if card is not None]
            if len(cards) < min(street + 1, 4):
                raise InputError("PHH needs the up cards of a stud hand.")
            order = "A23456789TJQK" if is_razz else "23456789TJQKA"
            ranks = Counter(order.index(card[0]) for card in cards)
            groups = sorted(((count, rank) for rank, count in ranks.items()), reverse=True)
            suit = [] if street else ["cdhs".index(cards[0][1])]
            return [count for count, _ in groups], [rank for _, rank in groups], suit

        seats = self.hand.seats  # A card that was folded unseen did not bring it in.
        seen = [place for place in self.live if street or any(seats[place].cards[2:3])]
        return (min if is_razz == bool(street) else max)(seen or self.live, key=showing)

    def _act(self, place: int, action: Action) -> str:
        top = max(self.bets)
        is_opening = self.hand.game.stud and not action.street and not top
        if action.kind == model.BRING_IN and is_opening:
            self.bets[place] = action.to
            return "pb"
        if action.kind in (model.BET, model.RAISE):
            if any(self.stacks[other] > top for other in self.live if other != place):
                self._raise(place, action.street, action.to)
                return f"cbr {action.to:f}"
        elif is_opening or action.kind == model.BRING_IN:
            raise InputError(OUT_OF_TURN)
        elif action.kind == model.FOLD:
            self.live.remove(place)
            return "f"
        self.bets[place] = min(top, self.stacks[place])  # A raise that nobody can call is a call.
        return "cc"

    def _raise(self, place: int, street: int, to: Decimal) -> None:
        top, full = max(self.bets), max(self.raises, default=ZERO)
        least, most = self._limits(place, street)
        is_closed = top - self.bets[place] < full or (self.short_raises and place in self.acted)
        if is_closed or not top < least <= to <= most:
            raise InputError(ODD_BET)
        if to - top >= full:
            self.acted.clear()
        self.raises.append(to - top)
        self.short_raises = self.short_raises + to - top if to == self.stacks[place] else ZERO
        if self.short_raises >= max(self.raises):
            self.short_raises = ZERO
        self.bets[place] = to
        able = [p for p in self.live if p != place and self.bets[p] < self.stacks[p]]
        self.waiting = sorted(able, key=lambda other: other < place)

    def _limits(self, place: int, street: int) -> tuple[Decimal, Decimal]:
        """The least and the most that a player may raise to."""
        top, stack, fields = max(self.bets), self.stacks[place], self.fields
        size = (
            fields.get("min_bet") or fields["small_bet" if street < BIG_BET_STREET else "big_bet"]
        )
        completes = self.hand.game.stud and not street and not self.raises
        least = min(stack, max([size, *self.raises]) + (ZERO if completes else top))
        if self.hand.limit == "limit":
            return least, least if len(self.raises) < MOST_LIMIT_BETS else ZERO
        if fields["variant"] == "PO":
            return least, max(least, 2 * top - self.bets[place] + self.pot + sum(self.bets))
        return least, stack
