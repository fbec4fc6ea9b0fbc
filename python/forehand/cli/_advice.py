"""Estimates on the screen."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot

import forehand as fh
from forehand._present.words import face, signed

from ._screen import Screen, bar


def too_close(best: fh.Estimate, other: fh.Estimate) -> bool:
    """Whether the gap between two estimates is within twice its standard error."""
    return best.value - other.value <= 2 * hypot(best.error, other.error)


def show_advice(screen: Screen, estimates: Sequence[fh.Estimate]) -> None:
    best, worst = estimates[0], estimates[-1]
    # Bars grow from the worst action, over a span wide enough that noise does not fill them.
    span = max(best.value - worst.value, 8 * best.error) or 1
    places = 3 if any(0 < each.error < 0.01 for each in estimates) and span < 10 else 2
    rows = [
        (
            face(each.action),
            signed(each.value, places),
            f"±{each.error:,.{places}f}",
            bar(1 - (best.value - each.value) / span, 30),
        )
        for each in estimates
    ]
    screen.table(["Action", ">Payoff", ">Error", ""], rows)
    first = face(best.action)
    if len(estimates) == 1:
        screen.say(f"{first} is the only choice.", "bold")
    elif too_close(best, estimates[1]):
        screen.say(f"Too close to call between {first} and {face(estimates[1].action)}.", "bold")
    else:
        screen.say(f"Best: {first}, by {best.value - estimates[1].value:,.{places}f}.", "bold")
