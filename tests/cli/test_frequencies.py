from handscore import Game, frequencies


def test_counts_odds_and_bars(run):
    assert run("frequencies --game threecard").stdout.splitlines() == [
        "Category            Hands      Share   Odds against",
        "Straight flush         48    0.2172%       459 to 1",
        "Three of a kind        52    0.2353%       424 to 1",
        "Straight              720    3.2579%     29.69 to 1   #",
        "Flush               1,096    4.9593%     19.16 to 1   #",
        "Pair                3,744   16.9412%      4.90 to 1   #####",
        "High card          16,440   74.3891%      0.34 to 1   ####################",
        "All 3-card hands   22,100",
    ]


def test_the_best_category_comes_first(run):
    for game, best in (("razz", "High card"), ("badugi", "Badugi"), ("poker", "Five of a kind")):
        assert run("frequencies --game", game).stdout.splitlines()[1].startswith(best)


def test_a_rare_hand_is_not_shown_as_impossible(run):
    assert "<0.0001%   2,869,684 to 1" in run("frequencies --bug").stdout


def test_json_follows_the_flags(run_json):
    counts = frequencies(Game(decks=2, jokers=1, wild="2"), 4)
    result = run_json("frequencies --decks 2 --jokers 1 --wild 2 --cards 4")
    assert result == {"cards": 4, "total": 4_780_230, "frequencies": counts}


def test_too_many_cards(refusal):
    assert "from 1 to 7" in refusal("frequencies --cards 8")
