"""Comparing forecasts with what happened, when the cases come in groups that hang together."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

# How far a chance may be from the truth.
TOLERANCE = 0.03
# A tenth has enough cases if its error is this small, and comes from so many groups.
MAX_ERROR = 0.015
MIN_GROUPS = 100


@dataclass(frozen=True)
class Gap:
    """The mean of what happened less what was foretold."""

    foretold: float
    mean: float
    error: float
    """Its standard error, which takes only the groups to be independent."""
    groups: int

    @property
    def has_enough_cases(self) -> bool:
        return self.error <= MAX_ERROR and self.groups >= MIN_GROUPS

    @property
    def is_off(self) -> bool:
        """Whether it is beyond the tolerance: at all with enough cases, or else by two errors."""
        if self.groups < MIN_GROUPS:
            return False
        return abs(self.mean) > TOLERANCE + (0 if self.has_enough_cases else 2 * self.error)


@dataclass(frozen=True)
class Cases:
    """Forecasts, what came of each, and the number of its group: a deal or a match."""

    foretold: NDArray[np.float64]
    happened: NDArray[np.float64]
    groups: NDArray[np.int64]

    @classmethod
    def of(cls, rows: Sequence[tuple[ArrayLike, ArrayLike, int]]) -> Cases:
        """Each row has one forecast or an array of them, the same of results, and their group."""
        empty = np.empty(0)
        return cls(
            np.hstack([empty, *(foretold for foretold, _, _ in rows)]),
            np.hstack([empty, *(happened for _, happened, _ in rows)]),
            np.repeat([group for *_, group in rows], [np.size(row[0]) for row in rows]).astype(int),
        )

    @classmethod
    def pooled(cls, parts: Sequence[Cases]) -> Cases:
        """The cases of several games, none of which share a group."""
        return cls(
            np.hstack([part.foretold for part in parts]),
            np.hstack([part.happened for part in parts]),
            np.hstack([part.groups * len(parts) + at for at, part in enumerate(parts)]),
        )

    def where(self, chosen: NDArray[np.bool_]) -> Cases:
        return Cases(self.foretold[chosen], self.happened[chosen], self.groups[chosen])

    def gap(self) -> Gap | None:
        """`None` with fewer than two groups, which give no error."""
        names, groups = np.unique(self.groups, return_inverse=True)
        if len(names) < 2:
            return None
        misses = self.happened - self.foretold
        totals = np.bincount(groups, misses - misses.mean())
        error = math.sqrt(totals @ totals * len(names) / (len(names) - 1)) / len(misses)
        return Gap(float(self.foretold.mean()), float(misses.mean()), error, len(names))

    def tenths(self) -> list[Gap | None]:
        """The gap for chances below 10%, for those from 10% to 20%, and so on."""
        tenth = np.minimum((self.foretold * 10).astype(int), 9)
        return [self.where(tenth == number).gap() for number in range(10)]
