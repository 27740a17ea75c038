"""Adjusted winnings, against dealing out every card."""

from itertools import combinations

import pytest

from handscore import Card, evaluate
from tests.histories.results import made_up as m

DECK = [str(Card(code)) for code in range(52)]


def share(hands, board, dead=""):
    """Each hold'em hand's equity."""
    left = [card for card in DECK if card not in " ".join([*hands, board, dead])]
    deals = [*combinations(left, 5 - len(board.split()))]
    won = [0] * len(hands)
    for deal in deals:
        strengths = [evaluate(" ".join([hand, board, *deal])).strength for hand in hands]
        for place, strength in enumerate(strengths):
            won[place] += (strength == max(strengths)) / strengths.count(strength)
    return [total / len(deals) for total in won]


def assert_adjusted(text, **due):
    found = {name: float(amount) for name, amount in m.column(text, "adjusted").items()}
    assert found == pytest.approx(due, abs=1e-4)


@pytest.mark.parametrize(
    "text",
    [
        m.flop_all_in(),
        m.run_twice(m.pays(Ann=98, Bob=98)),
        m.flop_all_in(m.ACES_AND_KINGS + "Bob cashed out the hand for 170;"),
        m.flop_all_in().replace("Cy: folds", "Cy: folds [Ad Ac]"),
    ],
    ids=["once", "twice", "cashed out", "folded outs are not dead"],
)
def test_a_pot_is_priced_after_its_rake(text):
    ann, bob = share(["As Ah", "Ks Kh"], "Kd 7h 2c")
    assert_adjusted(text, Ann=196 * ann - 100, Bob=196 * bob - 100, Cy=0)


def test_each_pot_is_priced_among_its_contenders_with_the_other_live_cards_dead():
    ann, bob, cy = share(["As Ah", "Ks Kh", "Qd Jd"], "8d 7d 2c")
    bob_side, cy_side = share(["Ks Kh", "Qd Jd"], "8d 7d 2c", dead="As Ah")
    assert_adjusted(
        m.side_pots(m.pays(Ann=57, Bob=57), rake=6),
        Ann=57 * ann - 20,
        Bob=57 * (bob + bob_side) - 50,
        Cy=57 * (cy + cy_side) - 50,
    )


def short_all_in(betting, ending, pot):
    """Ann is all in before the flop, and the others play on."""
    play = m.DEALT + "Cy: calls 2; Ann: raises 18 to 20 and is all-in; Bob: calls 18; Cy: calls 18;"
    play += m.streets("8d 7d 2c 3s 3h", *betting) + ending
    return m.stars(m.THREE | {"Ann": 20}, play, pot)


BOTH_CHECK = "Bob: checks; Cy: checks"
ALL_SHOW = m.shows(Ann="As Ah", Bob="Ks Kh", Cy="Qd Jd")


def test_a_later_side_pot_moves_the_price_to_its_street():
    turn = "Bob: bets 80 and is all-in; Cy: calls 80 and is all-in"
    ann, bob, cy = share(["As Ah", "Ks Kh", "Qd Jd"], "8d 7d 2c 3s")
    bob_side, cy_side = share(["Ks Kh", "Qd Jd"], "8d 7d 2c 3s", dead="As Ah")
    assert_adjusted(
        short_all_in([BOTH_CHECK, turn], ALL_SHOW + m.pays(Ann=60, Bob=160), 220),
        Ann=60 * ann - 20,
        Bob=60 * bob + 160 * bob_side - 100,
        Cy=60 * cy + 160 * cy_side - 100,
    )


def test_a_side_pot_that_is_folded_to_has_no_luck():
    turn = "Bob: bets 30; Cy: folds; Uncalled bet (30) returned to Bob"
    ending = m.shows(Ann="As Ah", Bob="Ks Kh") + m.pays(Ann=60, Bob=20)
    ann, bob = share(["As Ah", "Ks Kh"], "8d 7d 2c 3s")
    text = short_all_in(["Bob: bets 10; Cy: calls 10", turn], ending, 80)
    assert_adjusted(text, Ann=60 * ann - 20, Bob=60 * bob + 20 - 30, Cy=-30)


def test_stud_is_priced_without_the_folded_up_cards():
    hands = "As Ah 9c Kc 4s", "Qd 6d 2d 7d 8h"
    deals = [*combinations([card for card in DECK if card not in " ".join(hands)], 2)]
    ann, bob = ([(set(d), evaluate(" ".join([h, *d])).strength) for d in deals] for h in hands)
    results = [(a > b) + (a == b) / 2 for x, a in ann for y, b in bob if x.isdisjoint(y)]
    equity = sum(results) / len(results)
    assert_adjusted(m.stud(), Ann=16 * equity - 7, Bob=16 * (1 - equity) - 7, Cy=-2)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (short_all_in([BOTH_CHECK] * 3, ALL_SHOW + m.pays(Ann=60), 60), "The betting went on"),
        (m.flop_all_in(m.shows(Ann="As Ah") + m.pays(Ann=196)), "The cards of Bob were not shown"),
        (m.single_draw(), "Draw games are not priced"),
        (m.flop_all_in().replace("Ks Kh", "Kd Kh"), "The hand cannot be priced"),
    ],
    ids=["river", "hidden", "draw", "impossible"],
)
def test_an_all_in_that_is_not_adjusted_says_why(text, note):
    assert m.column(text, "adjusted") == m.column(text, "net")
    [group] = m.reviewed(text).to_dict()["all_ins"]
    assert (group["priced"], group["hands"]) == (False, 1)
    assert group["note"].startswith(note)


def test_luck_adds_up_to_nothing_in_each_hand(generated):
    rows = m.reviewed(*generated).hands
    sums = rows.select("hand_id", "net", "adjusted", "rake").group_by("hand_id").sum()
    assert rows["priced"].any()
    assert (sums["net"] - sums["adjusted"]).abs().max() <= 0.0003
    assert (sums["net"] + sums["rake"]).abs().max() <= 0.0003
