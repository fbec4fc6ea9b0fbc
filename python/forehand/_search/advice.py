"""What each legal action is worth."""

from dataclasses import dataclass, field
from typing import Any, Literal

from forehand import _native
from forehand._native import Call, Card, View
from forehand._pickles import public


@public
@dataclass(frozen=True)
class Estimate:
    """What an action leads to for the seat that takes it."""

    action: Card | Call
    value: float
    """The expected payoff."""
    error: float
    """The standard error of `value`."""
    win_chance: float | None = None
    """The chance of winning the match, under `goal="match"`."""
    win_error: float | None = None
    """The standard error of `win_chance`."""
    payoffs: dict[float, float] = field(default_factory=dict, hash=False, repr=False)
    """The chance of each payoff, the highest first. Their mean is `value`."""
    outcomes: dict[str, float] = field(default_factory=dict, hash=False, repr=False)
    """The chance of each way in which the deal can end, in the game's own words, the best first."""
    tricks: float | None = field(default=None, repr=False)
    """The tricks that the seat's side can expect in the whole deal."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An older pickle has only the first three fields.
        vars(self).update({"payoffs": {}, "outcomes": {}} | state)

    def _repr_svg_(self) -> str | None:
        return _Advice([self])._repr_svg_()


class _Advice(list[Estimate]):
    """A list that draws itself in a notebook. Its pickles and copies are plain lists."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (), None, iter(self)

    def _repr_svg_(self) -> str | None:
        from forehand._present.advice_svg import advice_picture

        # Its owner may have emptied it, or put anything in it.
        is_drawable = self and all(isinstance(each, Estimate) for each in self)
        return advice_picture(self) if is_drawable else None


@public
def advise(
    view: View,
    *,
    seed: int | None = None,
    effort: float = 1.0,
    goal: Literal["payoff", "match"] = "payoff",
    time: float | None = None,
) -> list[Estimate]:
    """An estimate for each legal action, best first. Four times the effort halves the errors.

    With `goal="match"` every seat plays to win the match, and the best action is the likeliest to.
    A view outside a match is then taken as the first deal of one. After `time` seconds it returns
    the estimates so far. Raises `DealError` unless the view's seat is to act.
    """
    return _Advice(Estimate(*fields) for fields in _native.advise(view, seed, effort, goal, time))
