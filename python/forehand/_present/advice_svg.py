"""Estimates as SVG: for each action, a bar for its merit and one for how the deal ends."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from forehand import Estimate

from .advice import bar_range, is_for_match, merit, outcome_names, payoff_places
from .svg import GOLD, MARGIN, PALE, Canvas
from .words import face, percent, signed

_ROW, _BAR_HEIGHT, _TOP = 24, 16, 38
_MERIT_WIDTH, _OUTCOMES_WIDTH = 160, 280
_TRACK, _INK = "#164830", "#1b1b1b"
# From the best outcome to the worst. All are light enough for dark figures.
_COLOURS = ("#4f9fe8", "#86c1f5", "#bfe0ff", "#8fe0d0", "#f2f2f2", "#f5ea9a", "#ffc773", "#ff9a5c",
            "#f2706b")  # fmt: skip


def advice_picture(estimates: Sequence[Estimate]) -> str:
    canvas, for_match = Canvas(), is_for_match(estimates)
    places = payoff_places(estimates)
    _column(canvas, "Action", [face(each.action) for each in estimates])
    _merit_bars(canvas, "Chance of winning the match" if for_match else "Payoff", estimates)
    if for_match:
        chances = map(merit, estimates)
        _column(canvas, "", [f"{percent(chance, 1)} ± {error:.1%}" for chance, error in chances])
    payoffs = [f"{signed(each.value, places)} ± {each.error:,.{places}f}" for each in estimates]
    _column(canvas, "Payoff" if for_match else "", payoffs)
    if all(each.tricks is not None for each in estimates):
        _column(canvas, "Tricks", [f"{each.tricks:.1f}" for each in estimates])
    bottom = _TOP + len(estimates) * _ROW
    if names := outcome_names(estimates):
        step = (len(_COLOURS) - 1) / max(len(names) - 1, 1)
        colours = {name: _COLOURS[round(place * step)] for place, name in enumerate(names)}
        _outcome_bars(canvas, estimates, colours)
        bottom = _legend(canvas, bottom + 6, colours)
    label = f"Advice on {', '.join(str(each.action) for each in estimates)}"
    return canvas.svg(bottom + 6, MARGIN, label, felt=True)


def _next_column(canvas: Canvas, heading: str) -> int:
    left = canvas.right + MARGIN
    canvas.text(left, _TOP - 12, heading, 11)
    return left


def _column(canvas: Canvas, heading: str, cells: Sequence[str]) -> None:
    left = _next_column(canvas, heading)
    for row, cell in enumerate(cells):
        canvas.text(left, _TOP + row * _ROW + 12, cell, colour="#fff")


def _merit_bars(canvas: Canvas, heading: str, estimates: Sequence[Estimate]) -> None:
    """Each bar runs from zero, to the left if its figure is negative."""
    left, (low, high) = _next_column(canvas, heading), bar_range(estimates)
    scale = _MERIT_WIDTH / (high - low)
    zero = left - low * scale
    for row, each in enumerate(estimates):
        y, length = _TOP + row * _ROW, merit(each)[0] * scale
        canvas.box(left, y, _MERIT_WIDTH, _BAR_HEIGHT, _TRACK)
        canvas.box(zero + min(length, 0), y, abs(length), _BAR_HEIGHT, GOLD, str(each.action))
    canvas.box(zero - 0.5, _TOP - 4, 1, len(estimates) * _ROW, PALE)


def _outcome_bars(
    canvas: Canvas, estimates: Sequence[Estimate], colours: Mapping[str, str]
) -> None:
    left = _next_column(canvas, "How the deal ends")
    for row, each in enumerate(estimates):
        x, y = float(left), _TOP + row * _ROW
        for name, colour in colours.items():
            if chance := each.outcomes.get(name):
                width, figure = chance * _OUTCOMES_WIDTH, percent(chance)
                canvas.box(x, y, width, _BAR_HEIGHT, colour, f"{name}: {figure}")
                if width >= 28:
                    canvas.text(round(x) + 3, y + 12, figure, 10, _INK)
                x += width


def _legend(canvas: Canvas, y: int, colours: Mapping[str, str]) -> int:
    """Names the colours in lines as wide as the picture. Returns the height reached."""
    x, right = MARGIN, canvas.right
    for name, colour in colours.items():
        width = 30 + round(6.2 * len(name))
        if x + width > right + MARGIN:
            x, y = MARGIN, y + 20
        canvas.box(x, y, 12, 12, colour)
        canvas.text(x + 17, y + 10, name, 11)
        x += width
    return y + 20
