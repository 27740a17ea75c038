"""PokerNow. Its log is a table with the newest entry first, which is turned into lines of hands."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handscore.cards import Card
from handscore.errors import InputError
from handscore.histories.closing import Accounting
from handscore.histories.figures import GAME_IN, MONEY, TIME, cards_in, time_of
from handscore.histories.model import PLAY_CHIPS
from handscore.histories.replay import Header, Replay
from handscore.histories.sites.grammar import Grammar, Patterns
from handscore.histories.sites.site import Site, first_board

FIRST_ROW = re.compile(r'"?entry"?,"?at"?,"?order')
_START, _OWN_HAND, _STACKS = "-- starting hand #", "Your hand is ", "Player stacks: "
_STACK = re.compile(rf'#(\d{{1,3}}) "(.*?) @ ([-\w]+)" \(({MONEY})\)(?: \| |$)')
_SHOWN = re.compile(r'(".*") shows a (.*)')


class _Entry(NamedTuple):
    text: str
    time: str
    line: int


def hands_in(log: str) -> Iterator[tuple[int, str]]:
    """Each hand's line in the file, and its text."""
    hands: list[list[_Entry]] = [[]]
    for entry in _entries(log):
        if entry.text.startswith(_START):
            hands.append([])
        hands[-1].append(entry)
    before, owner = hands.pop(0), _owner(hands)
    if any(entry.text.startswith("-- ending hand") for entry in before):
        yield before[0].line, _START  # The log begins in the middle of a hand.
    yield from ((hand[0].line, _as_text(hand, owner)) for hand in hands)


def _entries(log: str) -> list[_Entry]:
    """Oldest first, in whichever order the rows were saved."""
    rows, entries = csv.reader(io.StringIO(log)), []
    try:
        for row in rows:
            if len(row) >= 3 and (order := row[2].strip()).isdecimal():
                text = " ".join(row[0].splitlines())
                entries.append(
                    (order.zfill(30), -rows.line_num, _Entry(text, row[1], rows.line_num))
                )
    except csv.Error as error:
        raise InputError(f"The log is damaged: {error}.", where={"line": rows.line_num}) from None
    return [entry for *_, entry in sorted(entries)]


def _owner(hands: Sequence[Sequence[_Entry]]) -> str | None:
    """The log does not name its owner, until the owner shows a hand."""
    votes: Counter[str] = Counter()
    for hand in hands:
        own = {card for e in hand if e.text.startswith(_OWN_HAND) for card in cards_in(e.text)}
        shows = filter(None, (_SHOWN.fullmatch(entry.text) for entry in hand))
        votes.update(shown[1] for shown in shows if own & {*cards_in(shown[2])})
    return votes.most_common(1)[0][0] if votes else None


def _as_text(hand: Sequence[_Entry], owner: str | None) -> str:
    """Players go by their names alone, unless two at the table share one."""
    stacks = [seat for e in hand if e.text.startswith(_STACKS) for seat in _STACK.findall(e.text)]
    names = Counter(name for _, name, _, _ in stacks)
    short = {f'"{n} @ {key}"': n if names[n] == 1 else f"{n} @ {key}" for _, n, key, _ in stacks}
    seats = dict(zip(short, stacks, strict=False))
    button = next((s[0] for written, s in seats.items() if f"dealer: {written}" in hand[0].text), 0)
    lines = [f"{hand[0].text.split(' (dealer: ')[0]} |{button}|{hand[0].time}"]
    lines += [f"Seat {seat[0]}: {short[written]} ({seat[3]})" for written, seat in seats.items()]
    for text, _, _ in hand[1:]:
        if text.startswith(_OWN_HAND):
            text = f"Dealt to {short[owner]} [{text[len(_OWN_HAND) :]}]" if owner in short else ""
        elif text.startswith((_STACKS, "The ")):
            continue
        for written, name in short.items():
            if text.startswith(written):
                text = f"{name}:{text.removeprefix(written)}"
            elif text.endswith(written):
                text = text.removesuffix(written) + name
        lines.append(text)
    return "\n".join(lines)


def _header(lines: Sequence[str]) -> Header:
    first = re.match(rf"{_START}(\d+)(?: +\(id: (\w+)\))?(.*)\|(\d+)\|{TIME}", lines[0])
    if not first:
        raise InputError("I cannot read the first line of the hand.")
    number, key, game, button, *time = first.groups()
    rules = GAME_IN[game if "(" in game.replace("(dead button)", "") else "No Limit Hold'em"]
    return Header(key or number, time_of(tuple(time)), *rules, (), PLAY_CHIPS, int(button))


def _later_board(replay: Replay, street: int, run: int, cards: Sequence[Card]) -> None:
    replay.deal_board(street, run, cards)


_ALL_IN = "(?: and go all in)?"
_ACTIONS: Patterns = {
    "folds": Replay.fold,
    "checks": Replay.check,
    "calls {amount}" + _ALL_IN: Replay.call_to,
    "(?:bets|raises to) {amount}" + _ALL_IN: Replay.raise_to,
    "posts a small blind of {amount}" + _ALL_IN: Replay.small_blind,
    "posts a big blind of {amount}" + _ALL_IN: Replay.big_blind,
    "posts a straddle of {amount}" + _ALL_IN: Replay.straddle,
    "posts a miss(?:ed|ing) small blind of {amount}" + _ALL_IN: Replay.dead_blind,
    "posts a miss(?:ed|ing) big blind of {amount}" + _ALL_IN: Replay.post,
    "posts an ante of {amount}" + _ALL_IN: Replay.ante,
    r"(?:posts a bet of|calls) {amount}(?: \(bomb pot\)| and go all in)+": Replay.post,
    r"shows a {cards}\.?": Replay.show,
    "(?:collected|gained) {amount}(?: from pot.*)?": Replay.collect,
    "chooses to .*": None,
}
_OTHERS: Patterns = {
    "{street}: +{board}": first_board,
    r"{street} \({run} (?:run|board)\): +{board}": _later_board,
    "Uncalled bet of {amount} returned to {name}": Replay.give_back,
    r"Dealt to {name} (?=\[){cards}": Replay.deal,
    r"-- ending hand #\d+ --": Replay.end,
    "Undealt cards.*|.* run it twice.*": None,
}

POKERNOW = Site(
    "PokerNow",
    _START,
    _header,
    re.compile(rf"Seat (\d{{1,3}}): (.*) \(({MONEY})\)$"),
    ": ",
    Grammar(_ACTIONS),
    Grammar(_OTHERS),
    accounting=Accounting(states_pot=False, is_raked=False),
)
