import pytest

from handscore import InputError, parse_cards
from handscore.report.answers.cribbage import discard_report

DEALT = "5h 5c 6d 7s Jh Kc"


def test_the_verdict_keeps_its_cards_as_cards():
    report = discard_report(DEALT, dealer=False, opponent="random", threw="7s 6d")
    assert report.verdict() == (
        "You threw ",
        *parse_cards("6d 7s"),
        ", which gave up 1.14 points. The best is ",
        *parse_cards("Jh Kc"),
        ".",
    )
    assert discard_report(DEALT, dealer=False).verdict() is None


@pytest.mark.parametrize(
    ("threw", "where"),
    [("6d", {}), ("6d 6d", {"card": 2}), ("6d 7c", {"card": 2}), ("6x 7s", {"card": 1})],
)
def test_a_bad_throw_names_the_argument_and_the_card(threw, where):
    with pytest.raises(InputError) as caught:
        discard_report(DEALT, dealer=True, threw=threw)
    assert (caught.value.option, caught.value.where) == ("threw", where)
    assert "--" not in str(caught.value)
