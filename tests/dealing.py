"""Random hands and games for the tests that hold the kernels to the plain code."""

from dataclasses import replace

import numpy as np

from handscore import Game, Ranking, parse_cards
from handscore.poker.evaluation import evaluate_plainly
from handscore.poker.game import GAMES, as_game
from handscore.poker.ranking import GROUPS

STRAIGHT_OVER_FLUSH = Ranking(
    categories=(
        "high card", "pair", "two pair", "three of a kind", "flush", "straight", "full house",
        "four of a kind", "straight flush",
    )
)  # fmt: skip
FOUR_CARD = Ranking(
    size=4,
    categories=(
        "high card", "pair", "two pair", "straight", "flush", "three of a kind", "straight flush",
        "four of a kind",
    ),
)  # fmt: skip

OTHER_GAMES = {
    "two decks": Game.named("holdem", decks=2),
    "jokers": Game.named("holdem", jokers=2),
    "bug and deuces": Game.named("stud8", jokers=2, bug=True, wild="2"),
    "one-eyed jacks": Game.named("poker", wild="Js Jh"),
    "wild omaha": Game.named("omaha8", wild="2 3"),
    "two-deck omaha": Game.named("omaha", decks=2),
    "wild 2-7": Game.named("2-7", jokers=2, wild="K", decks=2),
    "wild badugi": Game.named("badugi", jokers=3, bug=True, wild="9s", decks=2),
    "badacey": Game(hole=5, board=0, ranking=GAMES["badugi"].ranking, split=GAMES["a-5"].ranking),
    "2-7 razz": replace(GAMES["razz"], ranking=GAMES["2-7"].ranking),
    "2-7 omaha": replace(GAMES["omaha"], split=GAMES["2-7"].ranking),
    "straight over flush": Game(hole=2, board=5, ranking=STRAIGHT_OVER_FLUSH, ranks="89TJQKA"),
    "four-card": Game(hole=5, board=1, ranking=FOUR_CARD),
    "four-card omaha": Game(hole=3, board=5, must_play=2, ranking=FOUR_CARD),
    "three of six": Game(hole=3, board=3, ranking=GAMES["threecard"].ranking, jokers=1),
    "pineapple": Game(hole=3, board=5),
    "play three": Game(hole=4, board=4, must_play=3),
    "jacks or better": Game(hole=5, board=0, ranking=Ranking(qualifier=11)),
    "no flushes": Game(hole=2, board=5, ranking=Ranking(categories=tuple(GROUPS), ace="low")),
    "spanish deck": Game(hole=2, board=5, ranks="234567JQKA"),
}
EVERY_GAME = GAMES | OTHER_GAMES


def deal(rows, cards, game=GAMES["poker"], seed=0):
    """Rows that lean to a few suits or ranks, so that the rare hands come up often."""
    generator = np.random.default_rng(seed)
    deck = np.array([card for card, n in game.copies.items() for _ in range(n)], np.uint8)
    lean = generator.random((rows, 3)) * generator.integers(0, 2, (rows, 3))
    order = generator.random((rows, len(deck))) - np.isin(deck, list(game.wild_cards)) * lean[:, 2:]
    order -= (deck % 4 == generator.integers(0, 4, (rows, 1))) * lean[:, :1]
    order -= ((deck // 4 - generator.integers(0, 13, (rows, 1))) % 13 < 5) * lean[:, 1:2] * 2
    return generator.permuted(deck[np.argsort(order)[:, :cards]], axis=1)


def plain_strengths(hands, boards, game):
    """The strengths of the first ranking and of the second, by the plain ranker."""
    boards = [()] * len(hands) if boards is None else boards
    judged = [
        evaluate_plainly(as_game(game), parse_cards(hand), parse_cards(board))
        for hand, board in zip(hands, boards, strict=True)
    ]
    return [e.strength for e in judged], [e.low.strength if e.low else 0 for e in judged]
