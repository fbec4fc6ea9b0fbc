"""Random play in bulk: the baseline that the native `simulate` is measured against."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from ._checks import within
from ._game import Game
from ._shuffle import MAX_SEED, read_seed

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MAX_DEALS = 10**7


@dataclass(frozen=True, eq=False)
class Simulation:
    """A row for each deal. `declarer` is −1 where there was none."""

    points: NDArray[np.int64]
    tricks_won: NDArray[np.int8]
    declarer: NDArray[np.int8]


def simulate(
    game: Game, deals: int, *, seed: int | None = None, start: int = 0, threads: int | None = None
) -> Simulation:
    """Deals, with the last seat dealing, and plays at random: up to ten million deals a call.

    Row *i* has the cards of `game.deal(seed, index=start + i)`, as in the native engine, but the
    choices are this engine's own. It runs on one thread whatever `threads` says.
    """
    import numpy as np

    if not isinstance(game, Game):
        raise TypeError(f"expected a game from forehand.reference, not {game!r}")
    seed = read_seed(seed)
    deals = within("deals", deals, 0, _MAX_DEALS)
    start = within("start", start, 0, MAX_SEED - max(deals - 1, 0))
    if threads is not None:
        within("threads", threads, 1, MAX_SEED)
    result = Simulation(
        points=np.zeros((deals, game.players), np.int64),
        tricks_won=np.zeros((deals, game.players), np.int8),
        declarer=np.zeros(deals, np.int8),
    )
    for row, index in enumerate(range(start, start + deals)):
        state = game.deal(seed, index=index)
        choose = Random(seed << 64 | index).choice
        while legal := state.legal_actions():
            state.apply(choose(legal))
        result.points[row] = state.points()
        result.tricks_won[row] = state.tricks_won
        result.declarer[row] = -1 if state.declarer is None else state.declarer
    return result
