from handscore import Combo, Equity, Game, parse_cards
from handscore.report.answers.equity import EquityReport

ACES, KINGS, QUEENS = map(parse_cards, ["AsAh", "KsKh", "QsQh"])


def report(*by_combo, **more):
    halves, zeros = (0.5, 0.5), (0, 0)
    result = Equity(("a", "b"), halves, halves, zeros, zeros, True, 2, None, by_combo=by_combo)
    return EquityReport(result, Game.named("holdem"), **more)


def test_each_range_has_a_grid_and_each_player_a_curve():
    plot = report([Combo(KINGS, 0.5, 1)], [Combo(ACES, 1, 0.5), Combo(QUEENS, 0, 0.5)]).plot()
    assert [(grid.title, grid.values) for grid in plot.grids] == [
        ("Player 2 (b): 50.00%", {"AA": 1, "QQ": 0})
    ]
    assert [curve.heights for curve in plot.curves] == [[0.5], [1, 0]]


def test_the_curve_of_an_unfinished_hand_is_called_an_average():
    curves = report([Combo(KINGS, 0.5, 1)], [Combo((), 0.5, 1)]).curves()
    assert [curve.label.endswith(" on average") for curve in curves] == [False, True]


def test_combos_that_only_a_plot_needed_are_not_listed():
    combos = [Combo(KINGS, 0.5, 1)], [Combo(ACES, 0.5, 1)]
    listed = report(*combos).to_dict()
    assert listed["by_combo"][0] == [{"cards": ["Ks", "Kh"], "equity": 0.5, "frequency": 1}]
    assert report(*combos, lists_combos=False).to_dict() == listed | {"by_combo": None}
