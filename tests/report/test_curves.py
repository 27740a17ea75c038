import pytest

from handscore import Combo
from handscore.report.curves import MAX_STEPS, equity_curve


def test_a_step_is_as_wide_as_its_combo_is_frequent():
    curve = equity_curve("", [Combo((), 0.2, 0.5), Combo((), 0.9, 0.25), Combo((), 0.5, 0.25)])
    assert (curve.edges, curve.heights) == ([0, 0.25, 0.5, 1], [0.9, 0.5, 0.2])


def test_steps_too_narrow_to_see_are_joined():
    _, edges, heights = equity_curve("", [Combo((), n / 50_000, 1) for n in range(50_000)])
    assert MAX_STEPS / 2 < len(heights) <= MAX_STEPS + 1
    assert heights == pytest.approx([1 - edge for edge in edges[1:]], abs=1 / MAX_STEPS)
