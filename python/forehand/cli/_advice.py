"""Estimates and odds on the screen."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from textwrap import wrap

import forehand as fh
from forehand._present.advice import (
    bar_range,
    is_for_match,
    merit,
    outcome_names,
    payoff_places,
    verdict,
)
from forehand._present.odds import cards_that_matter
from forehand._present.words import face, percent, signed
from forehand.games._guide import guide_of

from ._screen import Screen, bar
from ._words import Names, marked_face

_GAP = 2  # Between a table's columns.
_SHORTEST_BAR, _LONGEST_BAR = 8, 30


def show_advice(screen: Screen, estimates: Sequence[fh.Estimate]) -> None:
    _show_ranking(screen, estimates)
    _show_outcomes(screen, estimates, outcome_names(estimates))
    screen.say()
    screen.say(verdict(estimates), "bold")


def _show_ranking(screen: Screen, estimates: Sequence[fh.Estimate]) -> None:
    places = payoff_places(estimates)
    payoffs = [signed(each.value, places) for each in estimates]
    columns = {"Action": [face(each.action) for each in estimates]}
    if is_for_match(estimates):
        columns[">Win match"] = [percent(merit(each)[0], 1) for each in estimates]
        columns[">Error"] = [f"±{merit(each)[1]:.1%}" for each in estimates]
        columns[">Payoff"] = payoffs
    else:
        columns[">Payoff"] = payoffs
        columns[">Error"] = [f"±{each.error:,.{places}f}" for each in estimates]
    columns[">Tricks"] = [f"{each.tricks:.1f}" for each in estimates]
    used = sum(max(map(len, [name, *cells])) + _GAP for name, cells in columns.items())
    room = screen.width - used - 2  # In plain ASCII, ± takes two more characters.
    if room >= _SHORTEST_BAR:
        columns[""] = _bars(estimates, min(room, _LONGEST_BAR))
    screen.table(list(columns), zip(*columns.values(), strict=True))


def _bars(estimates: Sequence[fh.Estimate], width: int) -> list[str]:
    """Bars from zero, which is marked by a line if some of them may run to its left."""
    low, high = bar_range(estimates)
    figures = [merit(each)[0] for each in estimates]
    if min(figures) >= 0:
        return [bar(figure / high if figure else 0, width) for figure in figures]
    scale = (width - 1) / (high - low)
    lengths = [round(figure * scale) for figure in figures]
    left = max(0, -min(lengths))
    return [f"{'█' * -length:>{left}}│{'█' * length}" for length in lengths]


def _show_outcomes(screen: Screen, estimates: Sequence[fh.Estimate], names: list[str]) -> None:
    """A column for each outcome, whose name takes as many lines as it must.

    On a screen that is too narrow even so, the outcomes are shared between several tables.
    """
    actions = [face(each.action) for each in estimates]
    room = screen.width - max(map(len, ["Action", *actions]))
    for limit in range(max(map(len, names)), 0, -1):
        headings = [wrap(name, limit, break_long_words=False) for name in names]
        width = sum(max(map(len, ["100%", *lines])) + _GAP for lines in headings)
        if width <= room or len(names) == 1:
            columns = [
                [_chance(each.outcomes.get(name, 0)) for each in estimates] for name in names
            ]
            titles = [">" + "\n".join(lines) for lines in headings]
            screen.say()
            screen.table(["Action", *titles], zip(actions, *columns, strict=True))
            return
    _show_outcomes(screen, estimates, names[: len(names) // 2])
    _show_outcomes(screen, estimates, names[len(names) // 2 :])


def _chance(chance: float) -> str:
    return percent(chance) if chance else "-"


def show_odds(
    screen: Screen, view: fh.View, odds: Mapping[fh.Card, Sequence[float]], names: Names
) -> None:
    screen.say("Who holds what, judging by the calls and the play", "bold")
    cards = cards_that_matter(view, list(odds))
    if not cards:
        screen.say("No card is left in another hand.")
        return
    trump = guide_of(view.game).likely_trump(view)
    columns = {"Card": [marked_face(view.game, card, trump) for card in cards]}
    for seat, name in enumerate(names):
        if any(chances[seat] for chances in odds.values()):
            columns[f">{name}"] = [_chance(odds[card][seat]) for card in cards]
    nowhere = [round(1 - sum(odds[card]), 6) for card in cards]
    if any(nowhere):
        columns[">No hand"] = list(map(_chance, nowhere))
    screen.table(list(columns), zip(*columns.values(), strict=True))
    if any(nowhere):
        screen.say("A card in no hand was not dealt, or has been put down unseen.", "dim")
