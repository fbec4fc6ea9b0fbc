"""Dealing and playing in bulk."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from forehand import _native
from forehand._pickles import public

if TYPE_CHECKING:
    from collections.abc import Sequence

    import numpy as np
    from numpy.typing import NDArray

    from forehand.bots import Bot
    from forehand.games import Game


@public
@dataclass(frozen=True, eq=False)
class Simulation:
    """A row for each deal. `points` and `tricks_won` have a column for each seat."""

    points: NDArray[np.int64]
    tricks_won: NDArray[np.int8]
    declarer: NDArray[np.int8]
    """−1 where there was none."""


@public
def simulate(
    game: Game,
    deals: int,
    *,
    seed: int | None = None,
    start: int = 0,
    threads: int | None = None,
    bot: Bot | Sequence[Bot] | None = None,
) -> Simulation:
    """Deal `deals` times, the last seat dealing, and play each deal to its end.

    The actions are random, or those of a built-in `bot`, or of a list of them by seat.
    Row *i* has the cards of `game.deal(seed, index=start + i)` and depends on nothing else, so a
    run can be split. More than 10**8 deals in one call is a `ForehandError`.
    """
    return Simulation(*_native.simulate(game, deals, seed, start, threads, bot))
