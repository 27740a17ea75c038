import pytest

from handscore import InputError
from handscore.report.curves import Curve
from handscore.report.plots import Plot, check_can_plot, draw

PLOT = Plot(r"$\nothing$", [], [Curve("Player 1", [0, 0.5, 1], [0.9, 0.2])])


def test_one_plot_gives_one_picture_and_its_title_stays_text():
    picture = draw(PLOT, "svg")
    assert picture == draw(PLOT, "svg")
    assert rb"$\nothing$" in picture


def test_without_matplotlib(monkeypatch):
    monkeypatch.setattr("handscore.report.plots.find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"^plot needs Matplotlib") as caught:
        check_can_plot()
    assert caught.value.option == "plot"
