"""What a benchmark measures, and the rows that it reports."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Side:
    """One side of a comparison: `run()` does `units` of the work."""

    name: str
    run: Callable[[], object]
    units: float = 1
    self_timed: bool = False
    """Whether `run()` returns the seconds to count, as it must to leave out its own set-up."""


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: bool = True

    def markdown(self) -> str:
        target = self.target if self.met else f"{self.target} (**missed**)"
        return f"| {self.work} | {self.ours} | {self.peer} | {self.ratio} | {target} |"


def digits(number: float) -> str:
    """Three significant digits, without an exponent."""
    return f"{float(f'{number:.3g}'):,.0f}" if number >= 100 else f"{number:.3g}"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{digits(seconds / size)} {unit}"
    return f"{digits(seconds * 1e9)} ns"


def table(rows: list[Row]) -> str:
    head = ["| Work | forehand | Peer | Ratio | Target |", "|---|--:|---|--:|--:|"]
    return "\n".join(head + [row.markdown() for row in rows])
