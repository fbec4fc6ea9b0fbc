"""Many tables stepped together, for learning."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forehand._native import Batch, State
from forehand._pickles import public
from forehand.errors import ForehandError
from forehand.games import Game


@public
@dataclass(frozen=True, eq=False)
class BatchStep:
    """A row for each table, in arrays that no later step touches."""

    observation: NDArray[np.float32]
    """The tensor of the seat to act."""
    mask: NDArray[np.bool_]
    """Which ids are legal."""
    to_act: NDArray[np.int64]
    reward: NDArray[np.float32]
    """A column for each seat: the payoffs if a deal has just ended, and otherwise zeros."""
    done: NDArray[np.bool_]
    """Whether a deal has just ended. If so, the first three arrays show the next one."""


@public
class BatchEnv:
    """`size` tables of one game, stepped together in Rust.

    Table *i* plays `game.deal(seed, index=i)`, then the deals `i + size`, `i + 2 * size` and so on.
    """

    def __init__(
        self, game: Game, size: int, *, seed: int | None = None, threads: int | None = None
    ) -> None:
        self._batch = Batch(game, size, seed, threads)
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
        """Begin the first deals or, once begun, each table's next. A `seed` starts over from it."""
        return BatchStep(*self._batch.reset(seed))

    def step(self, ids: Sequence[int] | NDArray[np.integer[Any]]) -> BatchStep:
        """Play one action id at each table. One bad id refuses the whole step."""
        return BatchStep(*self._batch.step(self._read(ids)))

    def state(self, i: int) -> State:
        """A copy of table `i`."""
        return self._batch.state(i)

    def _read(self, ids: Any) -> NDArray[np.int64]:
        if hasattr(ids, "__array__"):
            ids = np.asarray(ids)
            shape = ids.shape
        elif isinstance(ids, Sequence) and not isinstance(ids, str | bytes):
            shape = (len(ids[: sys.maxsize] if isinstance(ids, range) else ids),)
        else:
            raise TypeError(f"ids must be an array or a sequence, not {type(ids).__name__}")
        if shape != (self.size,):
            raise ForehandError(f"ids must have shape ({self.size},), one a table, not {shape}")
        if isinstance(ids, np.ndarray) and ids.dtype.kind in "iu" and ids.dtype != np.uint64:
            return np.array(ids, dtype=np.int64)
        return np.array([_id(table, value) for table, value in enumerate(ids)], dtype=np.int64)


def _id(table: int, value: Any) -> int:
    """An id, clamped to a word: no action's is so large, so it is refused all the same."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise TypeError(f"table {table}: an id must be an integer, not {type(value).__name__}")
    return max(-(2**63), min(int(value), 2**63 - 1))
