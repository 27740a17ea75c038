"""A long file of deals is called by the kernels, with the plain ranker's answers."""

from pathlib import Path

import pytest

from handscore import Game, InputError, compare, parse_cards
from handscore.cards import spell
from handscore.files.read.deals import play_deals
from handscore.files.score.dealt import Call
from tests.dealing import EVERY_GAME, deal


@pytest.fixture(autouse=True)
def _every_file_is_long(monkeypatch):
    monkeypatch.setattr("handscore.files.read.deals.PLAIN_DEALS", 1)
    monkeypatch.setattr("handscore.files.read.deals.BATCH_HANDS", 100)


def said(result):
    hands = [(h.category, h.description, h.low and h.low.description) for h in result.evaluations]
    return result.winners, result.low_winners, hands, result.reason


@pytest.mark.parametrize(
    "name", ["holdem", "omaha8", "stud8", "2-7", "badugi", "jokers", "jacks or better", "badacey"]
)
def test_calls_agree_with_compare(name):
    game = EVERY_GAME[name]
    size, dealt = game.hole, deal(60, 3 * game.hole + game.board, game).tolist()
    rows = [parse_cards(row[: 3 * size + number % 8]) for number, row in enumerate(dealt)]
    Path("in.txt").write_text("".join(spell(row) + "\n" for row in rows))
    results = [result for _, result in play_deals("in.txt", 3, game=game)]
    assert sum(isinstance(result, Call) for result in results) > 20
    for row, result in zip(rows, results, strict=True):
        hands = [row[seat * size :][:size] for seat in range(3)]
        assert said(result) == said(compare(hands, row[3 * size :], game=game))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [("As Ad As Kd", "As appears twice"), ("As Jk Ks Kd", "joker"), ("As Ad Kx Kd", "no suit")],
)
def test_the_deals_above_a_bad_line_come_out_first(bad, cause):
    Path("in.txt").write_text("As Ad Ks Kd\n" * 70 + bad + "\nAs Ad Ks Kd\n")
    lines = []
    with pytest.raises(InputError, match=f"in.txt, line 71: .*{cause}"):
        lines.extend(line for line, _ in play_deals("in.txt", 2, game=Game()))
    assert lines == list(range(1, 71))


def test_a_late_repeat_takes_another_deck():
    Path("in.txt").write_text("As Ad Ks Kd\n" * 3 + "Ks Ks As As\n")
    deals = play_deals("in.txt", 2, game=Game(), any_decks=True)
    assert [result.winners for _, result in deals] == [(0,), (0,), (0,), (1,)]


@pytest.mark.parametrize("heading", ["h1,h2", "c1,c2,d1,d2", "h1,h2,board"])
def test_numbered_names_are_a_heading(heading):
    Path("in.txt").write_text(heading + "\nAs Ks,2c 2d\n")
    assert [line for line, _ in play_deals("in.txt", 2, game=Game())] == [2]


@pytest.mark.parametrize(
    ("text", "players", "cause"),
    [
        ('"As,Ks,Qs","2c,3h,4h,9d"', 2, "grouped as 3 . 4"),
        ("As,Ks,,,2c,2d,3h,4h,9d,9s,9c", 3, "empty"),
    ],
)
def test_cards_never_slide_from_one_hand_to_another(text, players, cause):
    Path("in.txt").write_text(text)
    with pytest.raises(InputError, match=f"line 1: .*{cause}"):
        list(play_deals("in.txt", players, game=EVERY_GAME["holdem"]))


@pytest.mark.parametrize("text", ['"As,Ks","2c,2d","3h,4h,9d"', "As,Ks,2c,2d,3h,4h,9d,,"])
def test_quoted_hands_and_an_unfinished_board(text):
    Path("in.txt").write_text(text)
    assert next(play_deals("in.txt", 2, game=EVERY_GAME["holdem"])).result.winners == (1,)
