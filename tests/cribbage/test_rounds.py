import random
from itertools import count, cycle

import pytest

from handscore import InputError
from handscore.cards import DECK
from handscore.cribbage import play


def plays(players, cards):
    return list(zip(players, cards.split(), strict=True))


def value(card):
    return min(card.low_rank, 10)


def points(pile):
    """The rules of the play, written apart from the library's."""
    ranks = [card.low_rank for card in reversed(pile)]
    tops = [sorted(ranks[:size]) for size in range(1, len(ranks) + 1)]
    alike = max(len(top) for top in tops if top[0] == top[-1])
    run = max(len(top) for top in tops if top == list(range(top[0], top[0] + len(top))))
    return 2 * (sum(map(value, pile)) in (15, 31)) + alike * (alike - 1) + run * (run >= 3)


def at_the_table(hands, generator):
    """A round in which each player lays a card that fits or says go, and the points pegged."""
    laid, pegs, pile, goes = [], [], [], 0
    for seat in cycle(range(len(hands))):
        room = 31 - sum(map(value, pile))
        if fitting := [card for card in hands[seat] if value(card) <= room]:
            pile.append(generator.choice(fitting))
            hands[seat].remove(pile[-1])
            laid.append((seat, pile[-1]))
            pegs.append(points(pile))
            goes = 0
        elif (goes := goes + 1) == len(hands):  # The go has come round to the last who played.
            pegs[-1] += room > 0
            pile, goes = [], 0
            if not any(hands):
                break
    return laid, pegs


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("size", [3, 4, 5])
def test_rounds_agree_with_a_table_that_says_its_goes(players, size):
    generator = random.Random(10 * players + size)
    for deck in [DECK, DECK[:24] + DECK[48:]] * 60:
        cards = generator.sample(deck, players * size)
        laid, pegs = at_the_table([cards[seat::players] for seat in range(players)], generator)
        assert [score.total for score in play(laid)] == pegs


@pytest.mark.parametrize(
    ("players", "cards", "kinds"),
    [
        (
            "ABABABAB",
            "Kh 5d Qs 5c 9h 6d 7s 8c",
            [[], ["fifteen"], [], ["go"], [], ["fifteen"], [], ["run", "last card"]],
        ),
        (  # B cannot play at 28, so A plays on to 31, and B leads.
            "ABAAABBB",
            "Kh Qd 8s 2c Ah 9d 9c Ts",
            [[], [], [], [], ["thirty-one"], [], ["pair"], ["last card"]],
        ),
        (  # No pair across a new count, and no last card on top of 31.
            "ABABABAB",
            "Kh Qd 9s 9c 8h 6d 3s 5c",
            [[], [], ["go"], [], [], [], [], ["thirty-one"]],
        ),
    ],
)
def test_goes_and_last_cards(players, cards, kinds):
    scores = play(plays(players, cards))
    assert [[item.kind for item in score.items] for score in scores] == kinds


def test_a_player_may_miss_the_whole_of_the_first_count():
    scores = play(plays("ABCABCDABCDD", "Kh Qh Jh Ah 2c 3c 4c 2d 3d 4d 5d 6d"))
    assert [score.total for score in scores] == [0, 0, 3, 2, 0, 0, 3, 3, 3, 3, 4, 6]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (plays("AABBABAB", "Kh 5d Qs 5c 9h 6d 7s 8c"), 'Play 2: player "A" plays 5d out of turn'),
        (plays("ABAABBAB", "Kh Qd 8s 2c 3h 9d 9c Ts"), 'Play 4: .* "B" comes first .* 3h'),
        (plays("ABAABBAB", "Kh Qd Js 2c 3h 9d 9c Ts"), "Play 4: .* The count is 0"),
        (plays("ABCBACABC", "Ah 2h 3h 4h 5h 6h 7h 8h 9h"), 'Play 4: player "B" .* "A" comes'),
        (plays("ABABABAB", "Kh Qd 8s 9c 7h 2d 9s Ts"), "Play 4: 9c takes .* such as 2d"),
        (plays("AAAA", "Ah 2h 3h 4h"), "has 1 player,"),
        (plays("ABCDE", "Ah 2h 3h 4h 5h"), "has 5 players"),
        ([], "has 0 players"),
        (plays("ABABABA", "Ah 2h 3h 4h 5h 6h 7h"), '"A" 4, "B" 3'),
        (plays("ABAB", "Ah 2h 3h 4h"), "use peg"),
        (plays("ABABAB", "Ah 2h 3h 4h 5h 2h"), "2h appears twice"),
        (plays("ABABAB", "Ah 2h Jk 4h 5h 6h"), "Card 3 is a joker"),
        (plays("AB", "Ah go"), "Play 2: a go is worked out"),
        (plays("AB", "Ah 2x"), 'Play 2: "2x"'),
        (["Ah", "2h"], 'Play 1: "Ah" is not a player and a card'),
        ([("A", "Ah", "2h")], "not a player and a card"),
        ([([], "Ah")], "not a player and a card"),
        ("Ah 2h", "not a round"),
        ({"A": "Ah"}, "not a round"),
        (None, "not a round"),
        (((number, "Ah") for number in count()), "at most 20 cards"),
    ],
)
def test_bad_input_is_named(bad, message):
    with pytest.raises(InputError, match=message):
        play(bad)
