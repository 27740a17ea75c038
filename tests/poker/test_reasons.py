"""Each game's own words."""

from dataclasses import replace

import pytest

from handscore import Game, Ranking, compare, evaluate
from handscore.poker.game import GAMES

BADEUCY = replace(GAMES["2-7"], split=GAMES["badugi"].ranking)
RULE = "A hand plays exactly two of its hole cards and three from the board, so"


@pytest.mark.parametrize(
    ("game", "hands", "board", "reason"),
    [
        (
            "holdem", "7s5c Ks6c", "4d8s4h7d8c",
            "Two pair, eights and sevens, beats two pair, eights and fours.",
        ),
        (
            "holdem", "2c8d 2h6h", "TcQd2dTdJs",
            "Both have two pair, tens and twos, with the same kicker. "
            "Only the best five cards count, so a sixth card cannot break the tie.",
        ),
        (
            "omaha", "9c5s8cTd 5h6s2s2d", "AsKd3h5dAd",
            "Both have two pair, aces and fives. The ten kicker beats the six. "
            f"{RULE} hand 2 cannot play As Ad 5h 5d Kd.",
        ),
        (
            "omaha8", "AsKsKhQd 7c8cJhJd", "2c3d4h5sTd",
            f"High: A pair of kings beats a pair of jacks. Low: Only hand 2 qualifies, with an "
            f"eight-seven low. {RULE} hand 1 cannot play a five-four low.",
        ),
        (
            "omaha8", "Qs7d6hTs 4s6s7s2c", "Jc6d3cJhKs",
            "Both have two pair, jacks and sixes. The queen kicker beats the seven. "
            f"{RULE} hand 2 cannot play Jc Jh 6s 6d Ks. There is no low, so high takes the whole "
            "pot. By the same rule, hand 2 cannot play a seven-six low.",
        ),
        (
            "razz", "KsQh9d 3s2h", "",
            "A king-queen low beats a three-two low. The hand with more cards wins.",
        ),
        (
            BADEUCY, "5h9hKhAhJh JcAd5sTdTs", "",
            "Low: A pair of tens beats an ace-high flush. Straights and flushes count against a "
            "low hand. Badugi: A three-card badugi, J-5-A, beats a one-card badugi, A. "
            "More cards of different ranks and suits win.",
        ),
        (
            Game(ranking=Ranking(qualifier=11)), "QsQd7h5hKh 9c9d3h6cQc", "",
            "Only hand 1 qualifies, with a pair of queens.",
        ),
        (
            Game(ranking=Ranking(ace="low")), "2s2d AsAd", "",
            "A pair of twos beats a pair of aces. The ace is low.",
        ),
        (
            Game.named("holdem", jokers=1), "AhKd AdKh", "Jk9s7c4d2c",
            "Both have a pair of aces, with the same kickers. Suits never break a tie.",
        ),
        (
            Game.named("holdem", jokers=1), "As3d Ah2c", "JkKdQh9c7s",
            "Both have a pair of aces, with the same kickers. "
            "Only the best five cards count, so a sixth card cannot break the tie.",
        ),
        (
            Game.named("holdem", jokers=1), "AsJk AhAc", "3dKdQh9c7s",
            "Both have a pair of aces, with the same kickers. "
            "A wild card counts the same as the card that it becomes.",
        ),
        (
            "razz", "2c2d9h KsKd", "",
            "A pair of twos beats a pair of kings. The lowest hand wins.",
        ),
        (
            "razz", "2c2d KsKd3c", "",
            "A pair of twos beats a pair of kings. The lowest hand wins.",
        ),
        (
            "a-5", "2s2dAc3d4h AsAdKs3c4d", "",
            "A pair of aces beats a pair of twos. The lowest hand wins, and the ace is low.",
        ),
        (
            "2-7", "As7d4h3c2c AdKs4d3d2d", "",
            "An ace-seven low beats an ace-king low. The lowest hand wins.",
        ),
        (
            Game(ranking=Ranking(ace="low")), "KsKd2s2d KhKcAsAd", "",
            "Two pair, kings and twos, beats two pair, kings and aces. The ace is low.",
        ),
    ],
)  # fmt: skip
def test_reasons(game, hands, board, reason):
    assert compare(hands.split(), board, game=game).reason == reason


def test_a_split_hand_says_that_it_has_no_low():
    assert str(evaluate("Ks Kh 9d 9c 4h 3s 2s", game="stud8")).endswith(": Ks Kh 9d 9c 4h. No low")


def test_outcomes_name_the_halves_of_the_game():
    result = compare(["5h9hKhAhJh", "JcAd5sTdTs"], game=BADEUCY)
    assert (result.outcome(0), result.outcome(1)) == ("", "wins low, wins badugi")
