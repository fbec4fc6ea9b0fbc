"""What a benchmark measures, and the rows that it reports."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import forehand as fh
from forehand.games._guide import guide_of

# The name of a peer ends with this if it makes many calls where forehand makes one.
ONE_BY_ONE = "one by one"


@dataclass(frozen=True)
class Side:
    """One side of a comparison. `run()` does a round of the work."""

    name: str
    run: Callable[[], object]
    self_timed: bool = False
    """Whether `run()` returns the seconds to count, as it must to leave out its own set-up."""


@dataclass(frozen=True)
class Row:
    """A figure, alone or beside that of a peer."""

    HEAD = "| Work | forehand | Peer | Ratio |\n|---|--:|---|--:|"

    work: str
    ours: str
    peer: str = ""
    ratio: str = ""

    @classmethod
    def beside(cls, work: str, ours: float, peer: str, theirs: float) -> Row:
        return cls(work, duration(ours), f"{peer}: {duration(theirs)}", f"{digits(theirs / ours)}×")

    def markdown(self) -> str:
        return f"| {self.work} | {self.ours} | {self.peer} | {self.ratio} |"


@dataclass(frozen=True)
class Spread:
    """The seconds that work took in each of many positions. A time of `limit` is a time-out."""

    HEAD = "| Work | Positions | Median | Mean | Worst |\n|---|--:|--:|--:|--:|"

    work: str
    times: Sequence[float]
    limit: float = float("inf")

    def markdown(self) -> str:
        times = sorted(self.times)
        median, mean, worst = map(
            duration, (statistics.median(times), statistics.fmean(times), times[-1])
        )
        timeouts = times.count(self.limit)
        if timeouts:
            mean, worst = f"over {mean}", f"over {worst} ({timeouts} timed out)"
        if times[len(times) // 2] == self.limit:
            median = f"over {median}"
        return f"| {self.work} | {len(times):,} | {median} | {mean} | {worst} |"


def digits(number: float) -> str:
    """Three significant digits, without an exponent."""
    rounded = float(f"{number:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{digits(seconds / size)} {unit}"
    return f"{digits(seconds * 1e9)} ns"


def title(game_name: str) -> str:
    return guide_of(fh.GAMES[game_name]).title


def tables(rows: Sequence[Row | Spread]) -> str:
    """A table for each kind of row that there is."""
    parts = []
    for kind in (Row, Spread):
        lines = [row.markdown() for row in rows if isinstance(row, kind)]
        if lines:
            parts.append("\n".join([kind.HEAD, *lines]))
    return "\n\n".join(parts)
