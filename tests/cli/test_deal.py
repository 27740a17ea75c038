import pytest

from handscore import compare
from handscore.poker.game import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_it_deals_every_game_and_names_the_winners(run_json, game):
    dealt = run_json("deal --seed 1 --game", game)
    result = compare(dealt["hands"], dealt["board"], game=game).to_dict()
    assert len(dealt["hands"]) == 6
    assert dealt == {"hands": dealt["hands"], "board": dealt["board"], "seed": 1} | result


def test_without_a_seed_each_deal_is_new(run):
    assert run("deal").stdout != run("deal").stdout


def test_too_many_players(refusal):
    assert "--players is 24, which takes 53 cards" in refusal("deal --players 24")
