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
from handscore.histories.figures import GAME_IN, MONEY, TIME, cards_in, stakes_in, time_of
from handscore.histories.model import PLAY_CHIPS
from handscore.histories.replay import Header, Replay
from handscore.histories.sites.grammar import Grammar, Patterns
from handscore.histories.sites.site import Site, first_board

_COLUMNS = ("entry", "at", "order")
_HEADING = rf' ?"?(?:{"|".join(_COLUMNS)})"? ?'
HEADINGS = re.compile(rf"(?im)^[,;\t]?{_HEADING}([,;\t]){_HEADING}\1{_HEADING}.*")
_START, _END = "-- starting hand #", "-- ending hand #"
_OWN_HAND, _STACKS = "Your hand is ", "Player stacks: "
_STACK = re.compile(rf'#(\d{{1,3}}) ("(.{{0,99}}?) @ [-\w]+") \(({MONEY})\)(?: \| |$)')
_SHOWN = re.compile(r'(".*") shows a (.*)')
_BLIND = re.compile(rf'".*" posts a (small|big) blind of ({MONEY})')


class _Entry(NamedTuple):
    text: str
    time: str
    order: str
    line: int


def hands_in(log: str) -> Iterator[tuple[int, str]]:
    """Each hand's line in the file, and its text."""
    hands = _hands(_entries(log))
    if not hands:
        raise InputError("The log has no hands.")
    owner, blinds = _owner(hands), dict[str, str]()
    for hand in hands:
        # A bomb pot has no blinds, and a short stack posts less, so the last full ones count.
        posted = {found[1]: found[2] for e in hand if (found := _BLIND.fullmatch(e.text))}
        if not posted.items() <= blinds.items():
            blinds = posted
        stakes = f"{blinds.get('small', '')}/{blinds.get('big', '')}"
        yield hand[0].line, _as_text(hand, owner, stakes)


def _entries(log: str) -> list[_Entry]:
    """Oldest first. A spreadsheet may have sorted the rows, or rounded their order away."""
    entries = {entry[:3]: entry for entry in _rows(log)}  # Logs that overlap share rows.
    oldest_first = [*entries.values()][::-1]
    if all(entry.order.isdecimal() for entry in oldest_first):
        oldest_first.sort(key=lambda entry: entry.order.zfill(30))
    return oldest_first


def _rows(log: str) -> Iterator[_Entry]:
    headings = HEADINGS.search(log)
    assert headings  # They are how a log is known.
    names = [name.strip('" ') for name in headings[0].lower().split(headings[1])]
    above = log.count("\n", 0, headings.start())
    rows = csv.reader(
        io.StringIO(log[headings.start() :]), delimiter=headings[1], skipinitialspace=True
    )
    try:
        for row in rows:
            cells = dict(zip(names, row, strict=False))
            text, time, order = (
                cells.get(name, "").replace("\n", " ").strip() for name in _COLUMNS
            )
            if text and (time.lower(), order.lower()) != ("at", "order"):
                yield _Entry(text, time, order, above + rows.line_num)
    except csv.Error as error:
        where = {"line": above + rows.line_num}
        raise InputError(f"The log is damaged: {error}.", where=where) from None


def _hands(entries: Sequence[_Entry]) -> list[list[_Entry]]:
    """Stacks that come after a hand's end belong to one that has lost its start."""
    hands: list[list[_Entry]] = [[]]
    has_ended = False
    for entry in entries:
        if entry.text.startswith(_START) or (has_ended and entry.text.startswith(_STACKS)):
            hands.append([])
            has_ended = False
        hands[-1].append(entry)
        has_ended |= entry.text.startswith(_END)
    starts_in_a_hand = any(entry.text.startswith((_STACKS, _END, '"')) for entry in hands[0])
    return hands if starts_in_a_hand else hands[1:]


def _owner(hands: Sequence[Sequence[_Entry]]) -> str | None:
    """The log does not name its owner, until the owner shows a hand."""
    votes: Counter[str] = Counter()
    for hand in hands:
        own = {card for e in hand if e.text.startswith(_OWN_HAND) for card in cards_in(e.text)}
        shows = filter(None, (_SHOWN.fullmatch(entry.text) for entry in hand))
        votes.update(shown[1] for shown in shows if own & {*cards_in(shown[2])})
    return votes.most_common(1)[0][0] if votes else None


def _as_text(hand: Sequence[_Entry], owner: str | None, blinds: str) -> str:
    """The hand in the usual layout: a first line, the seats, and the play."""
    first, *rest = hand
    seats = [seat for e in rest if e.text.startswith(_STACKS) for seat in _STACK.findall(e.text)]
    names = _short_names({written: name for _, written, name, _ in seats})
    title, _, dealer = first.text.partition(" (dealer: ")
    button = next((number for number, written, _, _ in seats if dealer.startswith(written)), 0)
    lines = [f"{title} |{button}|{blinds}|{first.time}"]
    lines += [f"Seat {number}: {names[written]} ({stack})" for number, written, _, stack in seats]
    lines += [_as_line(entry.text, names, owner) for entry in rest]
    return "\n".join(lines)


def _short_names(names: dict[str, str]) -> dict[str, str]:
    """Players go by their names alone, unless two at the table share one."""
    uses = Counter(names.values())
    return {written: name if uses[name] == 1 else written[1:-1] for written, name in names.items()}


def _as_line(text: str, names: dict[str, str], owner: str | None) -> str:
    if text.startswith(_OWN_HAND) and owner in names:
        return f"Dealt to {names[owner]} [{text.removeprefix(_OWN_HAND)}]"
    if text.startswith((_OWN_HAND, _STACKS, "The ")):  # The last are notes on seats and settings.
        return ""
    for written, name in names.items():
        if text.startswith(written):
            return f"{name}:{text.removeprefix(written)}"
    for written, name in names.items():
        if text.endswith(written):
            return text.removesuffix(written) + name
    return text


def _header(lines: Sequence[str]) -> Header:
    first = re.match(rf"{_START}(\d+)(?: +\(id: (\w+)\))?(.*)\|(\d{{1,3}})\|(.*)\|{TIME}", lines[0])
    if not first:
        raise InputError("I cannot read the first line of the hand.")
    number, key, game, button, blinds, *time = first.groups()
    rules = GAME_IN[game if "(" in game.replace("(dead button)", "") else "No Limit Hold'em"]
    stakes = stakes_in(blinds)
    return Header(key or number, time_of(tuple(time)), *rules, stakes, PLAY_CHIPS, int(button))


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
    "posts a miss(?:ed|ing) big blind of {amount}" + _ALL_IN: Replay.post_to,
    "posts an ante of {amount}" + _ALL_IN: Replay.ante,
    r"(?:posts a bet of|bets|calls) {amount}(?: \(bomb pot(?: bet)?\)| and go all in)+": (
        Replay.post_to
    ),
    r"shows a {cards}\.?": Replay.show,
    "(?:collected|gained) {amount}(?: from pot.*)?": Replay.collect,
    "chooses to .*|(?:paid {money} for|collected {money} from) the .* bounty.*": None,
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
