"""What each legal action is worth."""

from dataclasses import dataclass

from forehand import _native
from forehand._native import Call, Card, View
from forehand._pickles import public


@public
@dataclass(frozen=True)
class Estimate:
    """An action's expected payoff (`value`), and the standard error of that figure."""

    action: Card | Call
    value: float
    error: float


@public
def advise(
    view: View, *, seed: int | None = None, effort: float = 1.0, time: float | None = None
) -> list[Estimate]:
    """An estimate for each legal action, best first. Four times the effort halves the errors.

    After `time` seconds it returns the estimates so far. Raises `DealError` unless the view's seat
    is to act.
    """
    return [Estimate(*estimate) for estimate in _native.advise(view, seed, effort, time)]
