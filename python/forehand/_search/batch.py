"""Many tables stepped together, for learning."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from forehand._native import Batch, State
from forehand._pickles import public
from forehand._values import type_name
from forehand.errors import ForehandError
from forehand.games import Game

from .lineup import describe

if TYPE_CHECKING:
    from forehand.bots import Bot


@public
@dataclass(frozen=True, eq=False)
class BatchStep:
    """A row for each table, in arrays that no later step touches unless it is given them."""

    observation: NDArray[Any]
    """The tensor of the seat to act, as `float32` or, times 127 and rounded, as `int8`."""
    mask: NDArray[np.bool_]
    """Which ids are legal."""
    to_act: NDArray[np.int64]
    reward: NDArray[np.float32]
    """A column for each seat: its reward if an episode has just ended, and otherwise zeros."""
    done: NDArray[np.bool_]
    """Whether an episode has just ended. If so, the first three arrays show the next one."""


@public
class BatchEnv:
    """`size` tables of one game, stepped together in Rust.

    Table *i* plays `game.deal(seed, index=i)`, then the deals `i + size`, `i + 2 * size` and so on.

    With a built-in `opponent`, the caller plays the team of seat 0, and the bot plays the rest. An
    episode is a deal, rewarded by its payoffs or, with `matches`, a match, rewarded by each seat's
    share of the win. `dtype` is `"float32"` or `"int8"`.
    """

    def __init__(
        self,
        game: Game,
        size: int,
        *,
        seed: int | None = None,
        threads: int | None = None,
        opponent: Bot | None = None,
        matches: bool = False,
        dtype: DTypeLike = "float32",
    ) -> None:
        bot = None if opponent is None else describe("opponent", opponent)
        self._batch = Batch(game, size, seed, threads, bot, matches, _is_int8(dtype))
        self._game = game

    def __repr__(self) -> str:
        return f"<BatchEnv: {self.size} tables of {self.game.name}>"

    @property
    def game(self) -> Game:
        return self._game

    @property
    def size(self) -> int:
        return self._batch.size

    def reset(self, *, seed: int | None = None) -> BatchStep:
        """Begin the first episodes or, once begun, each table's next. A `seed` starts over."""
        return BatchStep(*self._batch.reset(seed))

    def step(
        self, ids: Sequence[int] | NDArray[np.integer[Any]], out: BatchStep | None = None
    ) -> BatchStep:
        """Play one action id at each table. One bad id refuses the whole step.

        `out` is an earlier result, whose arrays are filled again.
        """
        if out is None:
            return BatchStep(*self._batch.step(ids, None))
        if not isinstance(out, BatchStep):
            raise TypeError(f"out must be a BatchStep, not {type_name(out)}")
        self._batch.step(ids, (out.observation, out.mask, out.to_act, out.reward, out.done))
        return out

    def hands(self) -> NDArray[np.bool_]:
        """Whether each seat holds each card now: tables × seats × cards."""
        return self._batch.hands()

    def state(self, i: int) -> State:
        """A copy of the deal at table `i`."""
        return self._batch.state(i)


def _is_int8(dtype: object) -> bool:
    if not isinstance(dtype, str | type | np.dtype):
        raise TypeError(f'dtype must be "float32" or "int8", not {type_name(dtype)}')
    for known in (np.float32, np.int8):
        if dtype is known or (not isinstance(dtype, type) and str(dtype) == known.__name__):
            return known is np.int8
    raise ForehandError('dtype must be "float32" or "int8"')
