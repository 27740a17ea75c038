import copy
import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest

from handscore import Deck, Game, InputError, parse_cards
from handscore.cards import spell
from handscore.poker import deck as decks
from handscore.poker.game import GAMES


@pytest.mark.parametrize("game", [*GAMES.values(), Game(decks=3, jokers=2)], ids=str)
@pytest.mark.parametrize("seed", [None, 3])
def test_it_holds_the_games_cards_less_the_dead(game, seed):
    deck = Deck(game, seed=seed, dead="As")
    assert Counter(deck.draw(len(deck)) + parse_cards("As")) == game.copies
    assert (len(deck), deck.draw(0)) == (0, ())


def test_a_seed_repeats_however_the_cards_are_drawn():
    deck = Deck(seed=1)
    assert deck.draw(2) + deck.draw() + deck.draw(2) == Deck(seed=1).draw(5) != Deck(seed=2).draw(5)
    assert spell(Deck(seed=1).draw(5)) == "6h 4d 5c 9d Jc"


def test_a_copy_and_a_pickle_carry_on_by_themselves():
    deck = Deck(seed=1)
    deck.draw(3)
    twins = copy.copy(deck), pickle.loads(pickle.dumps(deck)), deck
    assert len({twin.draw(5) for twin in twins}) == 1


def test_without_a_seed_it_asks_the_operating_system(monkeypatch):
    def after_seeding():
        random.seed(1)
        return Deck().draw(52)

    assert after_seeding() != after_seeding()
    bounds = []
    monkeypatch.setattr(decks.secrets, "randbelow", lambda bound: bounds.append(bound) or 0)
    Deck().draw(3)
    assert bounds == [52, 51, 50]


def test_every_card_is_as_likely_in_every_place():
    deals = 2600
    seen = Counter(pair for seed in range(deals) for pair in enumerate(Deck(seed=seed).draw(52)))
    expected = deals / 52
    chi_square = sum((count - expected) ** 2 / expected for count in seen.values())
    assert len(seen) == 52 * 52
    assert abs(chi_square - 52 * 51) < 4 * (2 * 52 * 52) ** 0.5


def test_drawing_too_many_takes_none():
    deck = Deck("shortdeck")
    with pytest.raises(InputError, match="37: the deck has 36 cards left"):
        deck.draw(37)
    assert len(deck) == 36


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Deck().draw(-1), "whole number of 0 or more"),
        (lambda: Deck().draw(10**5000), "the deck has 52 cards left"),
        (lambda: Deck(seed=1.5), "seed must be"),
        (lambda: Deck(dead="As As"), "As appears twice"),
        (lambda: Deck("shortdeck", dead="2c"), "not in the deck"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_dealing_loads_no_numpy():
    code = "import sys, handscore; handscore.Deck().draw(5); assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
