from handscore import Game, Ranking
from handscore.poker.game import GAMES


def test_every_game_has_a_line_that_tells_it_apart(run):
    rows = dict(line.split(maxsplit=1) for line in run("games").stdout.splitlines()[1:])
    assert list(rows) == list(GAMES)
    assert len(set(rows.values())) == len(GAMES)
    assert rows["shortdeck"] == "2 + 5   high; sixes up; flush over full house"


def test_json_holds_all_the_rules_and_other_names(run_json):
    listed = run_json("games")["games"]
    assert len(listed) == len(GAMES)
    for rules in listed:
        names = [rules["name"], *rules.pop("aliases")]
        rankings = {key: Ranking(**rules[key]) for key in ("ranking", "split") if rules[key]}
        assert {Game.named(name) for name in names} == {Game(**rules | rankings)}
