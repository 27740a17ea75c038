"""What each player chose in a hand, as VPIP and the other figures count it."""

from dataclasses import dataclass

from handscore.histories import model
from handscore.histories.model import DECISIONS, FOLDED, ZERO, Action, History


@dataclass(slots=True)
class Habits:
    """Each is None if the player had no chance of it. So a mean over hands is the usual figure."""

    vpip: bool | None = False
    pfr: bool | None = False
    three_bet: bool | None = None
    wtsd: bool | None = None
    wsd: bool | None = None


def habits(hand: History) -> list[Habits]:
    """One for each seat."""
    found = {seat.name: Habits() for seat in hand.seats}
    decided, folded = _first_round(hand, found)
    live = [seat for seat in hand.seats if seat.fate != FOLDED]
    if len(live) == 1 and live[0].name not in decided and len(decided) == len(folded):
        walker = found[live[0].name]
        walker.vpip = walker.pfr = None
    if len(found) - len(folded) > 1:
        for seat in hand.seats:
            if seat.name not in folded:
                own = found[seat.name]
                own.wtsd = len(live) > 1 and seat.fate != FOLDED
                own.wsd = (seat.won > 0 or seat.cash_out > 0) if own.wtsd else None
    return [*found.values()]


def _first_round(hand: History, found: dict[str, Habits]) -> tuple[set[str], set[str]]:
    """Fill in the first round's habits. Gives those who had a decision, and those who folded."""
    raises, decided, folded = 0, set(), set()
    for number, action in enumerate(hand.actions):
        if action.street:
            break
        if (kind := action.kind) not in DECISIONS:
            continue
        own, is_raise = found[action.player], kind in (model.BET, model.RAISE)
        if raises == 1 and (is_raise or _could_raise(hand, hand.actions[:number], action.player)):
            own.three_bet = is_raise
        decided.add(action.player)
        if kind == model.FOLD:
            folded.add(action.player)
        elif is_raise:
            own.vpip = own.pfr = True
            raises += 1
        elif kind == model.CALL:
            own.vpip = True
    return decided, folded


def _could_raise(hand: History, before: tuple[Action, ...], name: str) -> bool:
    """It takes more chips than the call, and someone who could answer."""
    spent = bet = top = ZERO
    out = 0
    for _, player, kind, amount, to, all_in in before:
        if player == name:
            spent, bet = spent + amount, to
        if to > top:
            top = to
        if all_in or kind == model.FOLD:
            out += 1
    stack = next(seat.stack for seat in hand.seats if seat.name == name)
    return out < len(hand.seats) - 1 and (stack is None or stack - spent > top - bet)
