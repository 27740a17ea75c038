"""What can be iterated and still is no list of hands, since it would get a wrong answer."""

import pandas
import polars
import pytest

from handscore import InputError, best_hand, compare, cribbage, hand_rank, showdown, winners

ROWS = [[51, 50], [0, 5]]  # The labels of pandas' columns, 0 and 1, are card codes too.


@pytest.mark.parametrize("frame", [pandas.DataFrame(ROWS), polars.DataFrame(ROWS, orient="row")])
@pytest.mark.parametrize(
    "call", [hand_rank, best_hand, compare, cribbage.play, lambda rows: showdown(rows, "", [1, 1])]
)
def test_a_data_frame_is_not_read_by_its_columns(frame, call):
    with pytest.raises(InputError, match="A DataFrame is a table"):
        call(frame)


def test_its_rows_and_its_columns_are_lists():
    frame = pandas.DataFrame(ROWS)
    assert compare(frame.to_numpy()).winners == (0,)
    assert hand_rank(frame.iloc[0]) == (1, 14, [14, 14])
    assert best_hand(polars.Series(["2c 3d", "As Ah"])) == "As Ah"


def test_a_set_is_refused_only_where_order_matters():
    hands = {"As Ah", "2c 3d"}
    assert winners(hands) == ["As Ah"]
    assert compare(dict.fromkeys(["2c 3d", "As Ah"]).keys()).winners == (1,)
    with pytest.raises(InputError, match="not a list of hands"):
        compare(hands)
    with pytest.raises(InputError, match="A set has no order"):
        cribbage.peg({"5h", "Kd", "5c"})
