import polars as pl
import pytest

from handscore import score_frame
from tests.files.samples import lines


def test_the_columns_used_and_all_that_is_left_out_are_reported(score):
    with pytest.warns(UserWarning, match="shown"):
        result = score("Friday\nid,hole,board,shown\n\n1,As Ks,2c 3c 4c,9d 9h\n")
    assert result.summary.blank == 1
    assert result.summary.notes == (
        'in.csv: left out the title on line 1 ("Friday").',
        'Hands are from column "hole", and boards from column "board".',
        'The cards in column "shown" are not used.',
    )


def test_cards_that_start_late_are_found():
    frame = pl.DataFrame({"hand": "As Ad", "flop": [None] * 2_000 + ["Ah Ac 2d"]})
    assert score_frame(frame)["category"][-1] == "four of a kind"


def test_suit_and_rank_columns_make_a_board_too(score):
    content = lines("a,b,c,d,e,f", "2,1,1,1,3,1")
    result = score(content, layout="uci", hand="a,b,c,d", board="e,f")
    assert result.column("category") == ["three of a kind"]
