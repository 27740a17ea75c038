"""A column that is named as part of the hand is used, or the run stops and says why."""

import pytest

from tests.files.samples import lines

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize(
    "names",
    [
        "card,card,card,card,card",
        "Card,card,CARD,card,Card",
        "hand,hand,hand,hand,hand",
        "cards,cards,cards,cards,cards",
        "hole,hole,board,board,board",
        "x,x,x,x,x",
        "card,card 2,card 3,card 4,card 5",
        "hole_1,hole_2,flop_1,flop_2,flop_3",
        "Hole Card 1,Hole Card 2,Flop 1,Flop 2,Flop 3",
        "hero_card1,hero_card2,b1,b2,b3",
        "card1_hero,card2_hero,b1,b2,b3",
        "card_a,card_b,card_c,card_d,card_e",
        "First card,Second card,3rd card,4th card,5th card",
        "p1_card1,p1_card2,p1_card3,p1_card4,p1_card5",
        "a,b,c,d,e",
    ],
)
@pytest.mark.parametrize("cards", ["As,Ks,Qs,Js,Ts", "AS,KS,QS,JS,0S", "0s,Js,Qs,Ks,As"])
def test_the_names_of_a_hand(score, names, cards):
    result = score(lines(f"id,{names},bet", f"7,{cards},20"), columns="description")
    assert result.column("description") == ["royal flush"]


@pytest.mark.parametrize(
    ("names", "cells"),
    [
        ("hand,hand", "As Ks,Qs Js"),
        ("hand,card", "As Ks,Qs"),
        ("hole,up_cards", "As Ks,Qs Js"),
        ("card1,card2,hole3", "As,Ks,Qs"),
        ("card,card,card", "Zz,Ks,Qs"),
        ("card_a,card_b,card_c", "As,Ks,12"),
        ("suit1,rank1,suit2,rnk2", "s,A,s,K"),
    ],
)
def test_a_hand_that_cannot_be_used_stops_the_run(refusal, names, cells):
    message = refusal(lines(names, cells))
    assert any(f'"{name}"' in message for name in names.split(","))


@pytest.mark.parametrize(
    ("names", "cells", "unused"),
    [
        ("hero_card_a,hero_card_b,villain_card_a,villain_card_b", "As,Ad,Ac,Ah", "villain_card_a"),
        ("card_a,card_b,dead", "As,Ad,Ac", "dead"),
        ("suit1,rank1,suit2,rank2,shown", "s,A,d,A,2c 7d", "shown"),
        ("hand,suit1,rank1", "As Ad,c,A", "suit1"),
    ],
)
def test_named_columns_come_before_other_cards(score, names, cells, unused):
    with pytest.warns(UserWarning, match=unused):
        assert score(lines(names, cells)).column("category") == ["pair"]


def test_a_hand_that_is_seldom_seen_is_still_the_hand(score):
    content = "hand,winning\n" + "mucked,2c 2d\n" * 40 + "As Kd,2c 2d\n"
    with pytest.warns(UserWarning, match="winning"):
        assert score(content, on_error="keep").column("category")[-2:] == ["", "high card"]


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("names", ["card,card,card", "card_a,card_b,card_c", "Hand,,"])
def test_a_card_may_start_late(score, names):
    content = lines(names, *["As,Ad,"] * 60, "As,Ad,Ac")
    assert score(content).column("category")[-1] == "three of a kind"


@pytest.mark.parametrize("other", ["0s", "5 h", "2-d", "J.D.", "A S", "H0", "{'code': 7}", "a/c"])
@pytest.mark.parametrize(
    ("names", "cells"), [("mano", "As Ad"), ("hand", "As Ad"), ("h1,h2", "As,Ad")]
)
def test_times_initials_and_statuses_are_no_cards(score, names, cells, other):
    assert score(lines(f"{names},wait", f"{cells},{other}")).column("category") == ["pair"]


@pytest.mark.parametrize(
    "content",
    [
        lines("hand,cards", "H-1,As Ad"),
        lines("hand,mano", *(f"H{number},As Ad" for number in range(1, 41))),
        lines("1 d,7 d,hand", "1,2,As Ad"),
        lines("12 h,a,b", "1,As,Ad"),
    ],
    ids=range(4),
)
def test_labels_that_read_as_cards(score, content):
    assert set(score(content).column("category")) == {"pair"}


def test_with_no_header_a_ten_is_a_card_and_a_time_gets_a_warning(score):
    assert score("JS,QS,KS,AS,0S\n").column("category") == ["straight flush"]
    with pytest.warns(UserWarning, match="column_3"):
        assert score("As,Ad,5 h\n").column("points") == ["2"]
    with pytest.warns(UserWarning, match="column_3"):
        assert score("Td,9d,0s\n").column("category") == ["high card"]
