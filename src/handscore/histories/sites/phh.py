"""PHH, the open format: TOML, with a list of actions that needs a replay to give their amounts."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, time
from decimal import Decimal
from typing import Any

from handscore.errors import InputError
from handscore.histories import model
from handscore.histories.closing import Accounting
from handscore.histories.figures import PLACES, checked_amount, currency_in, some_cards
from handscore.histories.model import FOLDED, ZERO
from handscore.histories.replay import Header, Player, Replay
from handscore.memo import Memo
from handscore.poker.game import GAMES
from handscore.wording import printable, quote

NAME = "PHH"
MARK = re.compile(r"""(?m)^[ \t]*variant[ \t]*=[ \t]*['"]""")
TABLE = r"\[[\w'\" -]{1,60}\][ \t]*(?:#.*)?\n"  # It starts a hand, in a file of several.
ACCOUNTING = Accounting(states_pot=False, may_state_no_payouts=True)

VARIANTS = {
    "FT": ("holdem", "limit"),
    "NT": ("holdem", "no limit"),
    "NS": ("shortdeck", "no limit"),
    "PO": ("omaha", "pot limit"),
    "FO/8": ("omaha8", "limit"),
    "F7S": ("stud", "limit"),
    "F7S/8": ("stud8", "limit"),
    "FR": ("razz", "limit"),
    "N2L1D": ("2-7", "no limit"),
    "F2L3D": ("2-7", "limit"),
    "FB": ("badugi", "limit"),
}
LAST_STREETS = {"F7S": 4, "F7S/8": 4, "FR": 4, "N2L1D": 1}  # From 0. In the others it is 3.

_CARDS = Memo(some_cards, limit=20_000)


def read(text: str) -> Replay:
    """An error's `where` has no line, since one line may hold all the actions."""
    number, fields = _fields(text)
    replay = Replay(_header(number, fields))
    players = _seat(replay, fields)
    _post(replay, players, fields)
    for place, action in enumerate(_listed(fields, "actions", str), 1):
        try:
            _act(replay, players, action.partition("#")[0].split(), fields)
        except InputError as error:
            raise InputError(f"Action {place}, {quote(action)}: {error}") from None
    _end(replay, players, fields)
    return replay


def _fields(text: str) -> tuple[str, dict[str, Any]]:
    """The name of the hand's table, if it has one, and its keys."""
    table = re.match(TABLE, text)
    body = text[table.end() :] if table else text
    try:
        fields = _simple_toml(body) or tomllib.loads(body, parse_float=Decimal)
    except (ValueError, RecursionError, ArithmeticError) as error:
        raise InputError(f"This is not TOML: {printable(str(error))}.") from None
    return table[0].partition("]")[0].strip("['\" ") if table else "", fields


_SIMPLE_LINE = re.compile(r"""([a-z_]+) = ([-+\w\[\], .]*(?:'[^'"\\\t]*'[\], ]*)*)""", re.ASCII)
_TIME_LINE = re.compile(r"\ntime = ([0-9]{2}:[0-9]{2}:[0-9]{2})(?=\n)")  # JSON has no times.
_AS_JSON = json.JSONDecoder(parse_float=Decimal).decode


def _simple_toml(text: str) -> dict[str, Any] | None:
    """Programs write one plain value to a line. But for its quotes that is JSON, which is quick."""
    if clock := _TIME_LINE.search(text):
        text = text.replace(clock[0], "\ntime = 0", 1)
    found = [_SIMPLE_LINE.fullmatch(line) for line in text.split("\n") if line]
    pairs = [f'"{line[1]}":{line[2]}' for line in found if line]
    with suppress(ValueError):
        fields: dict[str, Any] = _AS_JSON("{" + ",".join(pairs).replace("'", '"') + "}")
        if len(fields) == len(found):
            return fields | ({"time": time.fromisoformat(clock[1])} if clock else {})
    return None


def _listed(fields: dict[str, Any], key: str, *kinds: type, size: int | None = None) -> list[Any]:
    values = fields.get(key)
    if not isinstance(values, list) or not {*map(type, values)} <= {*kinds}:
        raise InputError(
            f"{key} is missing, or is not a list of {'text' if str in kinds else 'amounts'}."
        )
    if size is not None and len(values) != size:
        raise InputError(f"{key} has {len(values)} entries, for {size} players.")
    return values


def _amount(value: Any) -> Decimal:
    try:
        amount = Decimal(value)
    except (ArithmeticError, TypeError, ValueError):
        raise InputError(f"{quote(value)} is not an amount.") from None
    checked_amount(amount)
    return amount if amount == round(amount, PLACES) else round(amount, PLACES)


def _amounts(fields: dict[str, Any], key: str, size: int) -> Iterator[Decimal]:
    """A blind that is written as negative is a post."""
    values = _listed(fields, key, int, Decimal, size=size) if key in fields else [0] * size
    return (_amount(Decimal(value).copy_abs()) if value else ZERO for value in values)


def _header(table: str, fields: dict[str, Any]) -> Header:
    variant = fields.get("variant")
    if not isinstance(variant, str) or variant not in VARIANTS:
        raise InputError(f"I know no variant called {quote(variant)}. Use: {', '.join(VARIANTS)}.")
    game, limit = VARIANTS[variant]
    stakes = tuple(_amount(fields[key]) for key in ("small_bet", "big_bet") if key in fields)
    currency = fields.get("currency") or currency_in(str(fields.get("currency_symbol")))
    number = str(fields.get("hand", table or 1))
    return Header(number, _time(fields), GAMES[game], limit, stakes, printable(str(currency)), None)


def _time(fields: dict[str, Any]) -> datetime | None:
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        day = datetime(fields["year"], fields["month"], fields["day"])
        return datetime.combine(day, fields.get("time", time()))
    return None


def _seat(replay: Replay, fields: dict[str, Any]) -> list[Player]:
    """The last player has the button. An endless stack is one that is not known."""
    stacks = _listed(fields, "starting_stacks", int, Decimal)
    names = _listed(fields, "players", str, size=len(stacks)) if "players" in fields else []
    if len({name.strip() for name in names} - {""}) < len(stacks):
        names = [f"p{number}" for number in range(1, len(stacks) + 1)]
    replay.header = replay.header._replace(button=len(stacks))
    players = [
        replay.sit(number, name, None if stack == Decimal("inf") else _amount(stack))
        for number, (name, stack) in enumerate(zip(names, stacks, strict=True), 1)
    ]
    for player in players:
        player.is_dealt_in = True
    return players


def _within_stack(player: Player, amount: Decimal) -> Decimal:
    return amount if player.stack is None else min(amount, player.stack - player.spent)


def _post(replay: Replay, players: list[Player], fields: dict[str, Any]) -> None:
    """Heads up, the antes and the blinds are listed the other way round."""
    order = players[::-1] if len(players) == 2 else players
    is_trimmed = fields.get("ante_trimming_status", False)
    for player, ante in zip(order, _amounts(fields, "antes", len(order)), strict=True):
        if ante:
            replay.ante(player, _within_stack(player, ante))
            if not is_trimmed:  # Then a short stack can win all the antes.
                player.dead, player.ante = player.ante, ZERO
    sizes = [*_amounts(fields, "blinds_or_straddles", len(order))]
    written = fields.get("blinds_or_straddles", sizes)
    blinds = [(p, size) for p, size, sign in zip(order, sizes, written, strict=True) if sign > 0]
    events = [Replay.small_blind, Replay.big_blind][len(blinds) == 1 :]
    for (player, size), event in zip(
        blinds, [*events, *[Replay.straddle] * len(blinds)], strict=False
    ):
        event(replay, player, _within_stack(player, size))
    for player, size, sign in zip(order, sizes, written, strict=True):
        if sign < 0:
            replay.post(player, _within_stack(player, size))
    if blinds and replay.header.limit != "limit":
        replay.header = replay.header._replace(stakes=tuple(size for _, size in blinds[:2]))


def _player(players: Sequence[Player], word: str) -> Player:
    if not (word[:1] == "p" and word[1:].isdecimal() and 0 < int(word[1:4]) <= len(players)):
        raise InputError(f"There is no player {quote(word)}.")
    return players[int(word[1:4]) - 1]


def _act(replay: Replay, players: list[Player], words: list[str], fields: dict[str, Any]) -> None:
    match words:
        case [who, "f"]:
            replay.fold(_player(players, who))
        case [who, "cc"]:
            player = _player(players, who)
            if owed := _within_stack(player, replay.top - player.bet):
                replay.call(player, owed)
            else:
                replay.check(player)
        case ["d", "dh", who, cards]:
            _deal(replay, _player(players, who), cards)
        case [who, "cbr", total]:
            replay.raise_to(_player(players, who), _amount(total))
        case ["d", "db", cards]:
            _deal_board(replay, cards)
        case [who, "pb"]:
            player = _player(players, who)
            replay.bring_in(player, _within_stack(player, _amount(fields.get("bring_in"))))
        case [who, "sd", *cards] if len(cards) < 2:
            thrown = _CARDS["".join(cards)]
            replay.draw(_player(players, who), len(thrown), thrown)
        case [who, "sm"]:
            replay.muck(_player(players, who))
        case [who, "sm", cards]:
            shown = [] if cards == "-" else _CARDS[cards]
            replay.show(_player(players, who), [card for card in shown if card is not None])
        case []:
            pass
        case _:
            raise InputError("I do not understand it.")


def _deal(replay: Replay, player: Player, text: str) -> None:
    game, cards = replay.header.game, _CARDS[text]
    if game.stud and len(player.cards) == replay.street + model.STUD_START:
        replay.next_street()
    if not (player.cards or replay.street) and None not in cards:
        replay.owners.append(player)
    player.cards += cards
    if len(player.cards) > (game.hole or 0):
        raise InputError(f"That is more cards than a hand in {game} has.")


def _deal_board(replay: Replay, text: str) -> None:
    """Cards that come after the river are another run, from where the betting ended."""
    cards = [card for card in _CARDS[text] if card is not None]
    run = max(len(replay.boards) - 1, 0)
    street = model.BOARD_SIZES.index(len(replay.boards[run])) + 1 if replay.boards else 1
    if street == len(model.STREETS):
        run, street = run + 1, min(replay.actions[-1].street + 1, 3) if replay.actions else 1
    replay.deal_board(street, run, cards)


def _end(replay: Replay, players: list[Player], fields: dict[str, Any]) -> None:
    """Finishing stacks include any uncalled bet, as a site's line for it would say."""
    replay.end()
    if "finishing_stacks" in fields and all(player.stack is not None for player in players):
        stacks = _amounts(fields, "finishing_stacks", len(players))
        for player, stack in zip(players, stacks, strict=True):
            if (won := stack - (player.stack or ZERO) + player.spent) < 0:
                raise InputError(f"{quote(player.name)} finishes with less than the bets leave.")
            replay.collect(player, won)
        replay.pays_uncalled_as_pot = True
    elif "winnings" in fields:
        for player, won in zip(players, _amounts(fields, "winnings", len(players)), strict=True):
            replay.collect(player, won)
    if not any(player.collected for player in players):
        _check_played_out(replay, LAST_STREETS.get(fields["variant"], 3))


def _check_played_out(replay: Replay, last_street: int) -> None:
    """PHH may hold part of a hand, and the cards so far must not decide that."""
    live = [player for player in replay.players.values() if player.fate != FOLDED]
    can_bet = {player.name for player in live if player.spent != player.stack}
    acted = {
        action.player
        for action in replay.actions
        if action.street == last_street and action.kind in model.DECISIONS
    }
    if (len(live) > 1 and replay.street < last_street) or (len(can_bet) > 1 and can_bet - acted):
        raise InputError("The hand is cut short.")
