"""Equity the slow way: every deal of the physical cards, judged by the plain ranker."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations
from types import SimpleNamespace

import numpy as np

from handscore import Card, Range
from handscore.poker.best_five import best_play, class_of_play
from tests.dealing import deal


def brute_force(players, board, dead, game, hole):
    """A player is a tuple of known cards, or a dict from whole hands to their weights."""
    known = [card for player in players if isinstance(player, tuple) for card in player]
    left = Counter(game.copies) - Counter([*known, *board, *dead])
    coming = (game.board or len(board)) - len(board)
    judged = _judge(game)
    total, sums = 0, np.zeros((4, len(players)))
    by_card, by_combo = defaultdict(lambda: np.zeros(len(players) + 1)), defaultdict(lambda: [0, 0])
    for hands, weight, deck in _deals(players, list(left.elements()), hole):
        for cards in combinations(deck, coming):
            high, low = _shares([judged(hand, (*board, *cards)) for hand in hands])
            share, total = high + low, total + weight
            sums += weight * np.array([share, share == 1, (share > 0) & (share < 1), low])
            for card in cards:
                by_card[card] += weight * np.append(share, 1)
            for seat, hand in enumerate(hands):
                by_combo[seat, hand] += weight * np.array([share[seat], 1])
    equity, win, tie, low = sums / total
    return SimpleNamespace(
        equity=equity,
        win=win,
        tie=tie,
        low=low,
        by_card={card: found[:-1] / found[-1] for card, found in by_card.items()},
        by_combo={key: (share / ways, ways / total) for key, (share, ways) in by_combo.items()},
    )


def _judge(game):
    """A hand's key in each half. Small cases meet the same cards often, so each is ranked once."""
    any_cards = replace(game, must_play=None)

    @cache
    def key(half, cards):
        order = game.orders[half]
        worth = class_of_play(order, best_play(any_cards, order, cards))
        return order.key(worth) if order.qualifies(worth) else ()

    @cache
    def best(half, own, board):
        shared = game.rankings[half].size - len(own) if game.must_play else len(board)
        return max(key(half, tuple(sorted(own + rest))) for rest in combinations(board, shared))

    def judged(hand, board):
        choices = list(combinations(hand, game.must_play or len(hand)))
        halves = range(len(game.orders))
        return [max(best(half, own, board) for own in choices) for half in halves]

    return judged


def _deals(players, deck, hole):
    if not players:
        yield (), 1, deck
        return
    player, known = players[0], players[0] if isinstance(players[0], tuple) else ()
    for places in combinations(range(len(deck)), hole - len(known)):
        hand = tuple(sorted([*known, *(deck[place] for place in places)], reverse=True))
        if weight := 1 if player is known else player.get(hand, 0):
            rest = [card for place, card in enumerate(deck) if place not in places]
            for hands, others, left in _deals(players[1:], rest, hole):
                yield (hand, *hands), weight * others, left


def _shares(hands):
    def parts(keys):
        return np.array([key == max(keys) for key in keys]) / keys.count(max(keys))

    highs, *lows = zip(*hands, strict=True)
    if lows and any(lows[0]):
        return parts(highs) / 2, parts(lows[0]) / 2
    return parts(highs), np.zeros(len(hands))


def small_case(game, kinds, coming, spare, seed, weights=(1, 0.5, 0.07)):
    """Players of each kind (a number of unknown cards, or "range"), with nearly all cards dead."""
    chance, hole, size = random.Random(seed), game.hole or 5, game.board or 0
    shown = max(0, size - coming)
    cards = [*map(Card, deal(1, hole * len(kinds) + size + spare, game, seed)[0].tolist())]
    dead = list((Counter(game.copies) - Counter(cards)).elements())
    board, hands = (
        tuple(cards[:shown]),
        [cards[shown + n * hole :][:hole] for n in range(len(kinds))],
    )
    free = cards[shown + hole * len(kinds) :]
    free += [c for hand, kind in zip(hands, kinds, strict=True) if kind == "range" for c in hand]

    def player(hand, kind):
        if kind != "range":
            return tuple(hand[kind:])
        combos = [hand, *(chance.sample(free, hole) for _ in range(5))]
        return {tuple(sorted(c, reverse=True)): chance.choice(weights) for c in combos}

    return [player(*pair) for pair in zip(hands, kinds, strict=True)], board, dead


def as_given(player, game):
    """The player as `equity` takes one."""
    if isinstance(player, tuple):
        return player or "random"
    terms = (f"{''.join(map(str, hand))}:{weight}" for hand, weight in player.items())
    return Range(",".join(terms), game=game)
