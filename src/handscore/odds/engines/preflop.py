"""Exact equity with all five board cards to come, one matchup of whole hands at a time."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import prod

import numpy as np

from handscore.kernels.odds.boards import BOARD, LEAST_SUITED, MOST_BOARDS, list_boards, shapes
from handscore.kernels.odds.showdown import SHARE, WEIGHT, Floats, Sums
from handscore.odds.engines.draws import matchups
from handscore.odds.engines.every_deal import NO_COPIES, Part, lists_of
from handscore.odds.engines.plans import Plan, Task, judges_for, new_sums, played, showdown_work
from handscore.odds.engines.question import Question
from handscore.odds.engines.suits import CLUBS, families, swaps
from handscore.poker.game import Game

_MOST_MATCHUPS = 300_000
_USUAL_BOARDS = 60_000

Picks = tuple[int, ...]


def plan(question: Question) -> Plan | None:
    if question.board or question.coming != BOARD or question.by_card or question.repeats:
        return None
    if not _flushes_need_the_board(question.game, question.hole):
        return None
    whole = question.completed
    count = prod(len(seat.combos) for seat in whole.seats)
    if count > _MOST_MATCHUPS or any(seat.lacking for seat in whole.seats):
        return None
    distinct = count if count == 1 else -(-count // len(swaps(families(whole))))
    board_work = showdown_work(judges_for(whole)) + 2 * len(whole.seats) + 3
    return Plan(distinct * _USUAL_BOARDS * board_work, partial(_tasks, whole))


def _flushes_need_the_board(game: Game, hole: int) -> bool:
    from_board = (r.size - (game.must_play or hole) for r in game.rankings if r.has_flushes)
    return (
        not game.wild_cards
        and not any(ranking.is_badugi for ranking in game.rankings)
        and all(cards >= LEAST_SUITED for cards in from_board)
    )


def _tasks(question: Question) -> Iterator[Task]:
    """Matchups that differ only in the names of their suits are played once."""
    picks, _ = matchups([seat.masks for seat in question.seats])
    deck = sum(1 << card for card in np.flatnonzero(question.copies).tolist())
    masks = [seat.masks.tolist() for seat in question.seats]
    alike: dict[object, list[Picks]] = defaultdict(list)
    for matchup in zip(*(combos.tolist() for combos in picks), strict=True):
        hands = [own[combo] for own, combo in zip(masks, matchup, strict=True)]
        sets = [deck & ~sum(hands), *hands]
        suits = (tuple(cards >> suit & CLUBS for cards in sets) for suit in range(4))
        alike[tuple(sorted(suits))].append(matchup)
    for group in alike.values():
        yield Task(1 / len(alike), partial(_play_group, question, group))


def _play_group(question: Question, group: list[Picks]) -> Sums:
    found, sums = _play(question, group[0]), new_sums(question)
    for matchup in group:
        weight = prod(s.weights[combo] for s, combo in zip(question.seats, matchup, strict=True))
        sums.seats[:] += weight * found
        if question.by_combo:
            sums.combos[np.add(question.starts[:-1], matchup)] += weight * found[:, [WEIGHT, SHARE]]
    return sums


def _play(question: Question, matchup: Picks) -> Floats:
    seats = tuple(
        replace(seat, known=tuple(seat.hands[combo].tolist()), combos=seat.combos[:1, :0])
        for seat, combo in zip(question.seats, matchup, strict=True)
    )
    deck = question.copies[:52].copy()
    deck[[card for seat in seats for card in seat.known]] = 0
    needed = [min(_needed(question.game, s.known, suit) for s in seats) for suit in range(4)]
    cards, weights = np.empty((BOARD, MOST_BOARDS + 1), np.uint8), np.empty(MOST_BOARDS + 1)
    spare = np.empty((5, 13), np.int64)
    count = list_boards(shapes(), deck.reshape(-1, 4), np.array(needed), spare, cards, weights)
    dealer = lists_of(question, [Part(range(BOARD), cards[:, :count], weights[:count])], NO_COPIES)
    return played(replace(question, seats=seats, by_combo=False), dealer, 0, count).seats


def _needed(game: Game, hand: tuple[int, ...], suit: int) -> int:
    """The board cards of a suit that would give a hand a flush; over five if none would."""
    held = sum(card % 4 == suit for card in hand)
    plays = game.must_play or held
    sizes = (ranking.size for ranking in game.rankings if ranking.has_flushes and held >= plays)
    return min((size - plays for size in sizes), default=BOARD + 1)
