"""What estimates amount to, for the terminal and the pictures alike."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from math import hypot

from forehand import Estimate

from .words import face, listing, percent

# Chances are shown to a tenth of a percent, and a smaller gap is not worth a player's thought.
_LEAST_GAP = 0.001
_SETTLED = 0.01
_MOST_NAMED = 4


def is_for_match(estimates: Sequence[Estimate]) -> bool:
    return all(each.win_chance is not None for each in estimates)


def merit(estimate: Estimate) -> tuple[float, float]:
    """The figure by which an estimate is ranked, and its standard error."""
    if estimate.win_chance is None:
        return estimate.value, estimate.error
    return estimate.win_chance, estimate.win_error or 0.0


def gap(best: Estimate, other: Estimate) -> tuple[float, float]:
    """How far `other` trails, and the standard error of that."""
    (ahead, error), (behind, other_error) = merit(best), merit(other)
    return ahead - behind, hypot(error, other_error)


def too_close(best: Estimate, other: Estimate) -> bool:
    """Whether the gap between two estimates is within twice its error, or too small to matter."""
    size, error = gap(best, other)
    return size <= max(2 * error, 0 if best.win_chance is None else _LEAST_GAP)


def settled_as(estimates: Sequence[Estimate]) -> str | None:
    """The word "won" or "lost", if the match is all but that whichever action is taken."""
    if not is_for_match(estimates):
        return None
    chances = [merit(each)[0] for each in estimates]
    return "won" if min(chances) > 1 - _SETTLED else "lost" if max(chances) < _SETTLED else None


def payoff_places(estimates: Sequence[Estimate]) -> int:
    """The decimal places that the payoffs' errors call for."""
    least = min((each.error for each in estimates if each.error), default=0.01)
    if is_for_match(estimates):
        return 1 if least >= 0.1 else 2
    return 3 if least < 0.01 and max(abs(each.value) for each in estimates) < 10 else 2


def bar_range(estimates: Sequence[Estimate]) -> tuple[float, float]:
    """The ends of a scale that has zero and every merit on it.

    For payoffs it reaches to the mean loss and the mean gain of a deal, so that two values near
    zero do not fill it.
    """
    if is_for_match(estimates):
        return 0.0, 1.0
    ends = [0.0]
    for each in estimates:
        parts = [payoff * chance for payoff, chance in each.payoffs.items()]
        ends += [each.value, sum(p for p in parts if p < 0), sum(p for p in parts if p > 0)]
    return (min(ends), max(ends)) if any(ends) else (0.0, 1.0)


def outcome_names(estimates: Sequence[Estimate]) -> list[str]:
    """Every outcome, in the order of the payoff that goes with it, the best first."""
    found: dict[str, list[tuple[float, float]]] = {}
    for each in estimates:
        # Both run from best to worst, so an outcome's payoff is about that at the same depth.
        depths, payoffs = list(accumulate(each.payoffs.values())), list(each.payoffs)
        ends = accumulate(each.outcomes.values())
        for (name, chance), end in zip(each.outcomes.items(), ends, strict=True):
            place = bisect(depths, end - chance / 2, hi=len(depths) - 1)
            found.setdefault(name, []).append((payoffs[place], chance))

    def mean_payoff(name: str) -> float:
        total = sum(chance for _, chance in found[name])
        return round(sum(payoff * chance for payoff, chance in found[name]) / total, 6)

    return sorted(found, key=mean_payoff, reverse=True)


def verdict(estimates: Sequence[Estimate]) -> str:
    """What a player should take from estimates that are ranked best first."""
    best = estimates[0]
    equals = [each for each in estimates if replace(each, action=best.action) == best]
    others = [each for each in estimates if each not in equals]
    if len(estimates) == 1:
        return f"{face(best.action)} is the only choice."
    if not others:
        return "Too close to call: every choice does equally well."
    if close := [each for each in others if too_close(best, each)]:
        if result := settled_as(estimates):
            richest = face(max(estimates, key=lambda each: each.value).action)
            return f"The match is all but {result} whatever you do; {richest} has the best payoff."
        return f"Too close to call between {_names(equals + close, 'and')}."
    first, second = _names(equals, "or"), others[0]
    if best.win_chance is None or second.win_chance is None:
        return f"Best: {first}, by {best.value - second.value:,.{payoff_places(estimates)}f}."
    return (
        f"Best: {first}, winning {percent(best.win_chance, 1)} of matches, "
        f"against {percent(second.win_chance, 1)} for {face(second.action)}."
    )


def _names(estimates: Sequence[Estimate], conjunction: str) -> str:
    names = [face(each.action) for each in estimates]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return listing(names, conjunction)
