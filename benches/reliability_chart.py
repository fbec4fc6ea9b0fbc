"""The picture of how far chances are from the truth."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from reliability import TOLERANCE, Gap

# The points of a percentage that are shown on either side of zero.
REACH = 12
# Colours that the colour-blind can tell apart, each with a shape of its own. The pool has the last.
STYLES = (
    ("#0072b2", "o"),
    ("#d55e00", "s"),
    ("#009e73", "D"),
    ("#cc79a7", "P"),
    ("#e69f00", "X"),
    ("#56b4e9", "p"),
    ("#8c564b", "h"),
    ("#000000", "*"),
)

Tenths = Sequence[Gap | None]


def draw(panels: Mapping[str, Mapping[str, Tenths]], path: Path) -> None:
    """A panel for each kind of chance, and in it a mark for each game in each tenth."""
    figure = Figure(figsize=(9, 2.5 * len(panels) + 1), layout="constrained")
    for axes, (title, games) in zip(figure.subplots(len(panels)), panels.items(), strict=True):
        axes.set_title(title, loc="left", fontweight="bold")
        _draw_frame(axes)
        for at, tenths in enumerate(games.values()):
            _draw_marks(axes, tenths, 10 * (at + 1) / (len(games) + 1), *STYLES[at])
    keys = [Line2D([], [], color=colour, marker=shape, ls="") for colour, shape in STYLES]
    hollow = Line2D([], [], color="#777", marker="o", ls="", markerfacecolor="white")
    figure.legend(
        [*keys[: len(games)], hollow],
        [*games, "Hollow: too few cases"],
        loc="outside upper center",
        ncols=5,
        frameon=False,
    )
    figure.supxlabel("The chance that was foretold, by tenths")
    figure.supylabel("How often it happened less how often it was foretold, in points")
    # Text stays text, and the same results give the same file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "forehand"}):
        figure.savefig(path, metadata={"Date": None})


def _draw_frame(axes: Axes) -> None:
    axes.axhspan(-100 * TOLERANCE, 100 * TOLERANCE, color="#e3f1e8")
    axes.axhline(0, color="#555", linewidth=0.8)
    axes.set(xlim=(0, 100), ylim=(-REACH, REACH), yticks=range(-REACH, REACH + 1, 3))
    axes.set_xticks(range(0, 101, 10), [f"{percent}%" for percent in range(0, 101, 10)])
    axes.grid(axis="x", color="#ccc")


def _draw_marks(axes: Axes, tenths: Tenths, offset: float, colour: str, shape: str) -> None:
    for number, gap in enumerate(tenths):
        if gap is None:
            continue
        x, y, margin = 10 * number + offset, 100 * gap.mean, 200 * gap.error
        face, alpha = (colour, 1.0) if gap.has_enough_cases else ("white", 0.35)
        axes.plot([x, x], [y - margin, y + margin], color=colour, linewidth=1, alpha=alpha)
        # A mark that is off the scale becomes an arrow at its edge.
        marker = shape if abs(y) <= REACH else "^" if y > 0 else "v"
        y = max(-REACH, min(REACH, y))
        axes.plot(x, y, color=colour, marker=marker, markerfacecolor=face, ms=5, clip_on=False)
