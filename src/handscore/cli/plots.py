"""Pictures of grids and equity curves."""

import io
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from handscore.cli.grid import Grid, percent
from handscore.errors import InputError
from handscore.wording import quote

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = (".png", ".svg")
PANEL_INCHES = 6.0
ACROSS = 3
MAX_GRIDS = 11
MAX_STEPS = 2000
# A title is a user's text, never a formula. The rest makes one result give one file.
STYLE = {"text.parse_math": False, "svg.hashsalt": "handscore", "font.size": 10}


class Curve(NamedTuple):
    """A player's combos, each as its equity and how often it is held."""

    label: str
    combos: Sequence[tuple[float, float]]


def check_plot(name: str) -> None:
    """Refuse a picture that could not be saved, before any long work."""
    path = Path(name)
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"--plot needs a name that ends in .png or .svg, not {quote(name)}.")
    if not path.parent.is_dir():
        raise InputError(f"--plot: there is no folder {quote(str(path.parent))}. Make it first.")
    if path.is_dir():
        raise InputError(f"--plot: {quote(name)} is a folder. Name a file.")
    if find_spec("matplotlib") is None:
        raise InputError("--plot needs Matplotlib. Install it: pip install matplotlib")


def save_plot(name: str, title: str, grids: Sequence[Grid], curves: Sequence[Curve] = ()) -> None:
    from matplotlib import style
    from matplotlib.figure import Figure

    grids = grids[:MAX_GRIDS]
    panels = len(grids) + bool(curves)
    across = 2 if panels == 4 else min(panels, ACROSS)
    down = -(-panels // across)
    picture, kind = io.BytesIO(), Path(name).suffix.lower()[1:]
    with style.context(["default", STYLE]):
        figure = Figure((PANEL_INCHES * across, PANEL_INCHES * down + 0.5), layout="constrained")
        figure.suptitle(title, fontsize=13, fontweight="bold", wrap=True)
        for place, cells in enumerate(grids, 1):
            _draw_grid(figure.add_subplot(down, across, place), cells)
        if curves:
            _draw_curves(figure.add_subplot(down, across, panels), curves)
        figure.savefig(picture, format=kind, dpi=130, metadata={"Date": None})
    Path(name).write_bytes(picture.getvalue())


def _draw_grid(axes: "Axes", cells: Grid) -> None:
    from matplotlib.patches import Rectangle

    for y, row in enumerate(cells.names):
        for x, name in enumerate(row):
            value = cells.values.get(name)
            fill = "#fafafa" if value is None else f"#{bytes(cells.colour(value)).hex()}"
            axes.add_patch(Rectangle((x, y), 1, 1, facecolor=fill, edgecolor="#cccccc", lw=0.5))
            plain = value is None or (cells.measure == "weight" and value == 1)
            axes.text(
                x + 0.5,
                y + 0.5,
                name if plain or value is None else f"{name}\n{percent(value)}",
                color="#b5b5b5" if value is None else "black",
                fontsize=8,
                ha="center",
                va="center_baseline" if plain else "center",
            )
    size = len(cells.names)
    axes.set(xlim=(-0.05, size + 0.05), ylim=(size + 0.05, -0.05), aspect="equal")
    axes.set_title(cells.title, fontsize=11)
    axes.set_axis_off()


def _draw_curves(axes: "Axes", curves: Sequence[Curve]) -> None:
    from matplotlib.ticker import PercentFormatter

    for number, curve in enumerate(curves):
        dashes = ("-", "--", ":")[number // 10 % 3]  # There are ten colours.
        edges, heights = steps(curve.combos)
        axes.stairs(heights, edges, baseline=None, label=curve.label, lw=2, ls=dashes)
    axes.set(xlim=(0, 1), ylim=(-0.01, 1.01), axisbelow=True)
    axes.set(title="Equity curve", xlabel="Share of the range, best hands first", ylabel="Equity")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(color="#e5e5e5")
    axes.legend(fontsize=8)


def steps(combos: Sequence[tuple[float, float]]) -> tuple[list[float], list[float]]:
    """The edges and heights of a curve's steps. Those too narrow to see join the next."""
    ordered = sorted(combos, reverse=True)
    ends = list(accumulate(frequency for _, frequency in ordered))
    edges, heights = [0.0], []
    for (equity, _), end in zip(ordered, ends, strict=True):
        if end / ends[-1] - edges[-1] >= 1 / MAX_STEPS or end == ends[-1]:
            edges.append(end / ends[-1])
            heights.append(equity)
    return edges, heights
