"""Advice where the end of the deal is certain."""

import forehand as fh
from harness import play_on


def outcomes(view):
    """By action, the outcomes that advice gives and the tricks that it expects."""
    advice = fh.advise(view, seed=1, effort=0.01, goal="match")
    return {str(each.action): (each.outcomes, each.tricks) for each in advice}


def outcomes_reached(game, rng, by_the_rules, deals=150):
    """Holds the last card of random deals to `by_the_rules(end, seat)`. Returns what that gave."""
    reached = set()
    for seed in range(deals):
        end = play_on(game.deal(seed), rng)
        if end.tricks:
            view = end.at(len(end.history) - 1).view()
            expected = by_the_rules(end, view.seat)
            tricks = sum(end.tricks_won[seat] for seat in end.side(view.seat))
            assert list(outcomes(view).values()) == [({expected: 1}, tricks)], view
            reached.add(expected)
    return reached
