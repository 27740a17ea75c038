"""A hand as PHH, for other programs to replay."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from handscore.cards import Card
from handscore.errors import InputError
from handscore.histories import model
from handscore.histories.model import BOARD_SIZES, FOLDED, ZERO, Action, History, known_hand
from handscore.histories.results.all_ins import last_betting
from handscore.histories.sites.phh import VARIANTS

_CODES = {rules: code for code, rules in VARIANTS.items()}
_CODES["holdem", "pot limit"] = "NT"  # Every pot-limit bet is a no-limit one too.
_FORCED = (model.ANTE, model.DEAD, model.SMALL_BLIND, model.BIG_BLIND, model.STRADDLE, model.POST)


def as_phh(hand: History) -> str:
    """It raises `InputError` for a hand that the format has no way to say."""
    if (code := _CODES.get((hand.game.name, hand.limit))) is None:
        raise InputError(f"PHH has no variant for {hand.limit} {hand.game}.")
    if hand.boards[1:] or hand.house_money:
        raise InputError("PHH has no way to say a second board, or money from the house.")
    fields = {
        "variant": code,
        **_forced_bets(hand),
        **_bet_sizes(hand),
        "starting_stacks": [Decimal("inf") if s.stack is None else s.stack for s in hand.seats],
        "actions": [*_actions(hand)],
        "players": [seat.name for seat in hand.seats],
        **_about(hand),
        **_results(hand),
    }
    return "".join(f"{key} = {_toml(value)}\n" for key, value in fields.items())


def _toml(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, Decimal):
        return f"{value:f}" if value.is_finite() else "inf"
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
    return str(value)


def _forced_bets(hand: History) -> dict[str, Any]:
    """A post is written as a negative blind. Heads up, both lists run the other way."""
    antes: dict[str, Decimal] = defaultdict(Decimal)
    blinds: dict[str, Decimal] = defaultdict(Decimal)
    for action in hand.actions:
        if action.kind in (model.ANTE, model.DEAD):
            antes[action.player] += action.amount
        elif action.kind in _FORCED:
            size = hand.big_blind if action.kind == model.BIG_BLIND else action.to
            blinds[action.player] = -size if action.kind == model.POST else size
    names = [seat.name for seat in hand.seats][:: -1 if len(hand.seats) == 2 else 1]
    found = {
        "ante_trimming_status": not any(seat.dead for seat in hand.seats),
        "antes": [antes[name] for name in names],
    }
    if hand.game.stud:
        bring_ins = (action.amount for action in hand.actions if action.kind == model.BRING_IN)
        return found | {"bring_in": next(bring_ins, hand.big_blind / 2)}
    return found | {"blinds_or_straddles": [blinds[name] for name in names]}


def _bet_sizes(hand: History) -> dict[str, Decimal]:
    if hand.limit == "limit":
        return {"small_bet": hand.big_blind, "big_bet": 2 * hand.big_blind}
    bets = [a.amount for a in hand.actions if a.kind == model.BET and not a.all_in]
    return {"min_bet": min([hand.big_blind or 1, *bets])}  # type: ignore[dict-item]


def _about(hand: History) -> dict[str, Any]:
    found: dict[str, Any] = {"hand": int(hand.id) if hand.id.isdecimal() else hand.id}
    if hand.site != "PHH":
        found["venue"] = hand.site
    if hand.currency not in (model.PLAY_CHIPS, model.TOURNAMENT_CHIPS):
        found["currency"] = hand.currency
    if time := hand.time:
        found |= {"time": time.time(), "day": time.day, "month": time.month, "year": time.year}
    return found


def _results(hand: History) -> dict[str, list[Decimal]]:
    """What the pots paid. The format has no place for a cash-out."""
    seats = hand.seats
    if any(seat.gave_up_pots for seat in seats):
        return {}
    if any(seat.stack is None for seat in seats):
        return {"winnings": [seat.won for seat in seats]}
    return {"finishing_stacks": [(s.stack or ZERO) - s.put_in + s.won for s in seats]}


def _written(cards: Iterable[Card | None], size: int) -> str:
    return "".join("??" if card is None else str(card) for card in cards).ljust(2 * size, "?")


def _actions(hand: History) -> Iterator[str]:
    """Hands are shown as soon as the betting is over, and the cards to come follow."""
    numbers = {seat.name: f"p{number}" for number, seat in enumerate(hand.seats, 1)}
    live = [seat for seat in hand.seats if seat.fate != FOLDED]
    last = hand.actions[-1].street
    if hand.boards or (hand.game.stud and live[1:]):
        last = BOARD_SIZES.index(len(hand.boards[0])) if hand.boards else 4
    shown_after = last_betting(hand) if hand.game.board else last
    for street in range(last + 1):
        actions = [a for a in hand.actions if a.street == street and a.kind not in _FORCED]
        yield from _dealing(hand, street, numbers, actions)
        if street <= shown_after:
            yield from (_decision(a, numbers[a.player]) for a in actions if a.kind != model.DRAW)
        if street == shown_after and live[1:]:
            for seat in sorted(live, key=lambda seat: known_hand(hand.game, seat) is None):
                cards = known_hand(hand.game, seat)
                is_shown = cards and (seat.won or seat.fate != model.MUCKED)
                shown = _written(seat.cards, 0) if is_shown else ""
                yield f"{numbers[seat.name]} sm {shown}".rstrip()


def _dealing(
    hand: History, street: int, numbers: dict[str, str], actions: Sequence[Action]
) -> Iterator[str]:
    """Only the last cards of a drawn hand are kept, so its earlier ones are written as unknown."""
    game, size = hand.game, hand.game.hole or 0
    folded = {a.player for a in hand.actions if a.kind == model.FOLD and a.street < street}
    draws = [action for action in actions if action.kind == model.DRAW]
    if game.stud:
        start, end = street and street + 2, street + model.STUD_START
        for seat in (seat for seat in hand.seats if seat.name not in folded):
            yield f"d dh {numbers[seat.name]} {_written(seat.cards[start:end], end - start)}"
    elif not street:
        for seat in hand.seats:
            yield f"d dh {numbers[seat.name]} {_written(seat.cards if game.board else (), size)}"
    elif game.board:
        yield f"d db {_written(hand.boards[0][BOARD_SIZES[street - 1] : BOARD_SIZES[street]], 0)}"
    yield from (f"{numbers[a.player]} sd {_written((), int(a.amount))}".rstrip() for a in draws)
    yield from (
        f"d dh {numbers[a.player]} {_written((), int(a.amount))}" for a in draws if a.amount
    )


def _decision(action: Action, player: str) -> str:
    if action.kind in (model.BET, model.RAISE):
        return f"{player} cbr {action.to:f}"
    return f"{player} {({model.FOLD: 'f', model.BRING_IN: 'pb'}).get(action.kind, 'cc')}"
