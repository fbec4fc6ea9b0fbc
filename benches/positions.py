"""Positions from deals that `Heuristic` bids and plays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count, islice

import forehand as fh
from forehand.bots import Heuristic

SEED = 2**51  # No weight or setting was chosen on these deals.
PLAYER = Heuristic(seed=1)


def deals(game: fh.Game, **start: object) -> Iterator[fh.State]:
    return (game.deal(SEED, index=index, **start) for index in count())


def first_leads(game: fh.Game, **start: object) -> Iterator[fh.State]:
    """Deals at the first lead, without those that end before it."""
    for state in deals(game, **start):
        while state.phase != "play" and not state.is_over:
            state.apply(PLAYER(state.view()))
        if not state.is_over:
            yield state


def turns(states: Iterable[fh.State]) -> Iterator[fh.State]:
    """Every position from each of `states` to the end of its deal."""
    for state in states:
        while not state.is_over:
            yield state.copy()
            state.apply(PLAYER(state.view()))


def choices(states: Iterable[fh.State]) -> list[fh.View]:
    """The view of the seat to act, at each of those turns at which it has a choice."""
    return [state.view() for state in turns(states) if len(state.legal_actions()) > 1]


def after_tricks(game: fh.Game, tricks: int) -> Iterator[fh.State]:
    """Positions in those deals whose hands are as large as the first deal's."""
    size = len(next(first_leads(game)).view().hand)
    for state in first_leads(game):
        if len(state.view().hand) != size:
            continue
        while len(state.tricks) < tricks:
            state.apply(PLAYER(state.view()))
        yield state


def take(number: int, states: Iterable[fh.State]) -> list[fh.State]:
    return list(islice(states, number))
