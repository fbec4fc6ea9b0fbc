"""Advice as data for the page's charts."""

from __future__ import annotations

import forehand as fh
from forehand._present.advice import gap, too_close, verdict

from . import limits
from .query import Data

# With a fixed seed, asking again gives the same answer unless the time runs out.
_SEED = 0


def advice_data(view: fh.View) -> Data:
    """A verdict, and each legal action's estimate, the likeliest to win the match first."""
    estimates = fh.advise(view, seed=_SEED, goal="match", time=limits.ADVICE_SECONDS)
    rows = [
        {
            "action": str(each.action),
            "win_chance": each.win_chance,
            "win_error": each.win_error,
            "value": each.value,
            "tricks": each.tricks,
            "outcomes": list(each.outcomes.items()),
            "payoffs": list(each.payoffs.items()),
            "cost": gap(estimates[0], each)[0],
            "is_worse": not too_close(estimates[0], each),
        }
        for each in estimates
    ]
    return {"verdict": verdict(estimates), "estimates": rows}


def odds_data(view: fh.View) -> list[dict[str, float]]:
    """For each seat, the chance that it holds each card that it may hold."""
    cards = [str(card) for card in view.game.deck]
    return [
        {card: chance for card, chance in zip(cards, row, strict=True) if chance}
        for row in view.odds(seed=_SEED).tolist()
    ]
