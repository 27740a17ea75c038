import pytest


@pytest.mark.parametrize("top", [",hand,street\n0,NA,flop", "seat,hand,street\nbutton,-,flop"])
def test_a_first_row_without_cards_is_not_the_header(score, top):
    assert score(f"{top}\n1,As Ad,turn\n").column("street") == ["flop", "turn"]


@pytest.mark.parametrize("first", ["north,NA", "north,", "north,#N/A", "2024-01-15,-"])
def test_a_first_row_with_no_hand_stays_where_there_is_no_header(score, first):
    assert score(f"{first}\nsouth,As Ad\n").column("category") == ["", "pair"]


def test_a_header_that_names_no_cards_is_reported(score):
    assert 'took line 2 as the header ("north folded")' in score("\nnorth,folded\nx,As Ad\n").notes


@pytest.mark.parametrize("first", [0, 1])
def test_the_names_that_spark_gives_are_no_clubs(score, first):
    names = [f"_c{first + place}" for place in range(5)]
    result = score(",".join(names) + "\nAh,Kh,Qh,Jh,Th\n")
    assert result.header[:5] == names
    assert result.column("strength") == ["7462"]
