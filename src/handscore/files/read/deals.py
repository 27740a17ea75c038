"""Files of deals: each player's hand in turn, then any board, one deal to a line."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, TypeAlias, cast

from handscore.arguments import whole_number
from handscore.cards import MAX_CARDS, Card, parse_cards
from handscore.cards.parse import USUAL
from handscore.errors import InputError, within
from handscore.files.detect.cell_kinds import are_labels, card_count
from handscore.files.score.dealt import Call, Dealt
from handscore.poker.checks import read_board
from handscore.poker.comparison import Comparison
from handscore.poker.decks_needed import decks_notice, with_enough_decks
from handscore.poker.game import Game
from handscore.text.lines import read_lines
from handscore.text.source import Source, name_of
from handscore.wording import quote

Result: TypeAlias = Comparison | Call

MOST_HEADINGS = 5
PLAIN_DEALS = 3_000  # These take about as long as loading the kernels does.
BATCH_HANDS = 40_000

_FIELD = re.compile(r' *"[^"]*" *(?=[,;|\t]|$)|[^,;|\t]+')
_EMPTY_FIELD = re.compile(r'(^|[,;|])[ "]*[,;|]')
_WORD = re.compile(r"[^\s,;|\"']+")
_BLANK = re.compile(r"[\s,;|\"'\ufeff\u200b]*(#.*)?")
_CARDS_RUN_TOGETHER = re.compile(r"([0-9tjqka][cdhs♣♦♥♠]){3}", re.IGNORECASE)

log = logging.getLogger("handscore")


class Deal(NamedTuple):
    line: int
    result: Result


@dataclass
class Record:
    """How one player did. In a split game, `wins` and `ties` are of the high half."""

    wins: int = 0
    ties: int = 0
    low_wins: int = 0
    low_ties: int = 0


class Tally:
    """A record for each player."""

    def __init__(self) -> None:
        self.records: list[Record] = []

    def add(self, result: Result) -> None:
        self.records = self.records or [Record() for _ in result.evaluations]
        for place in result.winners:
            self.records[place].wins += len(result.winners) == 1
            self.records[place].ties += len(result.winners) > 1
        for place in result.low_winners:
            self.records[place].low_wins += len(result.low_winners) == 1
            self.records[place].low_ties += len(result.low_winners) > 1


def play_deals(
    source: Source, players: int, board: str | None = None, *, game: Game, any_decks: bool = False
) -> Iterator[Deal]:
    """The result of each deal. With `any_decks`, each has as many decks as its cards need."""
    deals = _read_deals(source, players, board, game, any_decks=any_decks)
    noticed = False
    for dealt, call in _with_calls(deals, game):
        if call:
            yield Deal(dealt.line, call)
            continue
        with within(place := f"{name_of(source)}, line {dealt.line}"):
            result = dealt.compared()
        if dealt.game is not game and not noticed:
            log.info(f"{place}: " + decks_notice(dealt.game))
            noticed = True
        yield Deal(dealt.line, result)


def _with_calls(deals: Iterator[Dealt], game: Game) -> Iterator[tuple[Dealt, Call | None]]:
    """The kernels call the deals of a long file. The others are left to the plain ranker."""
    yield from ((dealt, None) for dealt in islice(deals, PLAIN_DEALS))
    for batch in _batches(deals):
        from handscore.files.score.calls import call_deals

        yield from zip(batch, call_deals(batch, game), strict=True)


def _batches(deals: Iterator[Dealt]) -> Iterator[list[Dealt]]:
    """The deals above a bad line come out before its error does."""
    batch, fault = [], None
    try:
        for dealt in deals:
            batch.append(dealt)
            if len(batch) * len(dealt.hands) >= BATCH_HANDS:
                yield batch
                batch = []
    except InputError as error:
        fault = error
    if batch:
        yield batch
    if fault:
        raise fault


def _read_deals(
    source: Source, players: int, board: str | None, game: Game, *, any_decks: bool
) -> Iterator[Dealt]:
    players = whole_number(players, "players", 1, MAX_CARDS)
    name, shared = name_of(source), read_board(game, board)
    own_boards = board is None and game.hole is not None and game.board != 0
    size = game.hole if own_boards else None
    for line, text in _deal_lines(source):
        with within(f"{name}, line {line}"):
            cards = _cards(text.replace("|", " "))
            # The first deal sets the size of a hand, so that one which lost cards is refused.
            size = size or _even_share(cards, players)
            hands, rest = _divided(cards, players, size, with_board=own_boards)
            _check_fields(text, hands)
            if own_boards and len(rest) != game.board:
                _check_gaps(text, players * size)
            repeats = len({*cards, *shared}) < len(cards) + len(shared)
            rules = with_enough_decks(game, hands) if any_decks and repeats else game
        yield Dealt(line, hands, rest or shared, rules, repeats)


def _cards(text: str) -> Sequence[Card]:
    """`parse_cards`, with a short cut for the usual spellings between spaces."""
    cards = [*map(USUAL.get, text.split(maxsplit=MAX_CARDS))]
    return cast(list[Card], cards) if all(cards) and len(cards) < MAX_CARDS else parse_cards(text)


def _deal_lines(source: Source) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, comments, or headings above the first deal."""
    started = False
    headings: list[int] = []
    for line, text in read_lines(source):
        if _BLANK.fullmatch(text):
            continue
        if not started and len(headings) < MOST_HEADINGS and _is_heading(text):
            headings.append(line)
            log.info("%s, line %d: %s is skipped as a heading.", name_of(source), line, quote(text))
            continue
        started = True
        yield line, text
    if not started:
        raise InputError(
            f'{name_of(source)} holds no deals. Put one on each line, as in "As Ks  7d 7c".'
        )


def _is_heading(text: str) -> bool:
    """Whether a line has no cards in it, or numbers its columns: c1, c2 and so on are no clubs."""
    words = _WORD.findall(text.lower())
    if len(words) > 1 and are_labels(words):
        return True
    return not _CARDS_RUN_TOGETHER.search(text) and not any(map(card_count, [text, *words]))


def _even_share(cards: Sequence[Card], players: int) -> int:
    if not cards or len(cards) % players:
        raise InputError(
            f"The cards ({len(cards)}) do not divide evenly among {players} players. Check "
            "--players. If a line ends with a board, name the game, as in --game holdem."
        )
    return len(cards) // players


def _divided(
    cards: Sequence[Card], players: int, size: int, *, with_board: bool
) -> tuple[list[Sequence[Card]], Sequence[Card]]:
    """The hands, and the cards left for the board."""
    dealt = players * size
    if len(cards) < dealt or (len(cards) > dealt and not with_board):
        like = "before the board" if with_board else "as in the first deal"
        raise InputError(
            f"There should be {dealt} cards, {size} for each player, {like}, not {len(cards)}. "
            "Mend the line, or check --players."
        )
    return [cards[start : start + size] for start in range(0, dealt, size)], cards[dealt:]


def _check_fields(text: str, hands: Sequence[Sequence[Card]]) -> None:
    """Where commas or the like put the cards in groups, the groups must be the hands."""
    fields = _FIELD.findall(text)
    groups = [len(group) for field in fields if len(fields) > 1 and (group := _cards(field))]
    if len(groups) > 1 and max(groups) > 1 and groups[: len(hands)] != list(map(len, hands)):
        raise InputError(
            f"The cards are grouped as {' + '.join(map(str, groups))}, and each player "
            f"should have {len(hands[0])}. Mend the line, or check --players."
        )


def _check_gaps(text: str, dealt: int) -> None:
    """After an empty cell, the board's cards would slide into the hands."""
    if (gap := _EMPTY_FIELD.search(text)) and len(
        _cards(text[: gap.start()].replace("|", " "))
    ) < dealt:
        raise InputError(
            "A cell among the hands is empty, so it is not clear whose the cards after it are. "
            "Give every player a hand, and take out any empty column."
        )
