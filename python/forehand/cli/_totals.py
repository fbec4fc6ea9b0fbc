"""Random play summed up a batch at a time, so that any number of deals fits in memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from time import perf_counter

import forehand as fh
from forehand.games._guide import as_counted, guide_of

MAX_DEALS = 10**12
_BATCH = 250_000


class Totals:
    """What came of `deals` deals, and the `seconds` that the engine took over them."""

    def __init__(
        self,
        game: fh.Game,
        deals: int,
        seed: int,
        threads: int | None,
        report: Callable[[int], None],
    ) -> None:
        import numpy as np

        # One deal comes first, so that what is loaded on first use is not timed.
        fh.simulate(game, 1, seed=seed, threads=threads)
        self.deals, self.seconds, self.thrown_in = deals, 0.0, 0
        self.game, self.has_declarer = game, guide_of(game).has_declarer
        self.histogram: Counter[int] = Counter()
        """How often the declarer (in a game with none, seat 0) scored each number of points."""
        points, tricks, declared = np.zeros((3, game.players))
        for start in range(0, deals, _BATCH):
            size = min(_BATCH, deals - start)
            began = perf_counter()
            batch = fh.simulate(game, size, seed=seed, start=start, threads=threads)
            self.seconds += perf_counter() - began

            points += np.einsum("ij->j", batch.points, dtype=float)
            tricks += np.einsum("ij->j", batch.tricks_won, dtype=float)
            results = batch.points[:, 0]
            if self.has_declarer:
                played = np.flatnonzero(batch.declarer >= 0)
                declarers = batch.declarer[played]
                declared += np.bincount(declarers, minlength=game.players)
                self.thrown_in += size - len(played)
                results = batch.points[played, declarers]
            values, counts = np.unique(results, return_counts=True)
            self.histogram.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))
            report(start + size)
        self.mean_points: list[float] = (points / deals).tolist()
        self.mean_tricks: list[float] = (tricks / deals).tolist()
        self.declared: list[float] = (declared / deals).tolist()

    def to_dict(self) -> dict[str, object]:
        return {
            "deals": self.deals,
            "seconds": self.seconds,
            "mean_points": self.mean_points,
            "mean_tricks": self.mean_tricks,
            "declarer_share": self.declared,
            "thrown_in": self.thrown_in,
            "spread_of": "declarer" if self.has_declarer else "seat 0",
            "spread": [{"points": p, "deals": n} for p, n in sorted(self.histogram.items())],
        }

    def summary(self) -> str:
        played = self.histogram.total()
        if not played:
            return "Every deal was thrown in."
        mean = sum(points * n for points, n in self.histogram.items()) / played
        if guide_of(self.game).counts_penalties:
            clean = share(sum(n for points, n in self.histogram.items() if points >= 0) / played)
            counted = as_counted(self.game, mean)
            return f"Seat 0 had no penalty in {clean} of deals and averaged {counted:,.2f} points."
        gains = sum(n for points, n in self.histogram.items() if points > 0) / played
        scorer = "The declarer" if self.has_declarer else "Seat 0's team"
        thrown = f" Thrown in: {share(self.thrown_in / self.deals)}." if self.thrown_in else ""
        return f"{scorer} gained in {share(gains)} of deals and averaged {mean:+,.2f}.{thrown}"


def share(fraction: float) -> str:
    return "<0.1%" if 0 < fraction < 0.001 else f"{fraction:.1%}"
