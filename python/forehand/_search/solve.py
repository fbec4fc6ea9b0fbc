"""Exact play with open hands."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, overload

from forehand import _native
from forehand._pickles import public
from forehand._values import plain_text

if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from numpy.typing import NDArray

    from forehand._native import Card, State
    from forehand.games import Game

Goal = Literal["payoff", "tricks"]


@public
@dataclass(frozen=True)
class Solution:
    """What a side gets when everybody sees every card and plays perfectly."""

    value: float
    """The side's mean payoff, or its tricks in the whole deal as an `int`."""
    best: Card | None
    """The best card for the seat to act, the lowest id among equals; `None` if the deal is over."""
    _problem: _native.Problem = field(repr=False, compare=False)

    def moves(self, timeout: float | None = None) -> dict[Card, float]:
        """The value after each legal card, as `solve_moves` gives it; for a layout too."""
        return self._problem.moves(timeout)

    def line(self, timeout: float | None = None) -> tuple[Card, ...]:
        """Best play by every seat to the end, starting with `best`. Each call searches afresh."""
        return self._problem.line(self.value, timeout)


@public
def solve(
    state: State, *, seat: int | None = None, goal: Goal = "payoff", timeout: float | None = None
) -> Solution:
    """Solve a state that is in play or over.

    `state.side(seat)` maximises `goal` and all other seats minimise it; `seat` is by default the
    one to act. Before the play it is a `DealError`, and after `timeout` seconds a `TimeoutError`.
    """
    problem = _native.state_problem(state, seat, plain_text(goal))
    return Solution(*problem.solve(timeout), problem)


@overload
def solve_moves(
    state: State,
    *,
    seat: int | None = None,
    goal: Goal = "payoff",
    timeout: float | None = None,
    threads: int | None = None,
) -> dict[Card, float]: ...
@overload
def solve_moves(
    state: Iterable[State],
    *,
    seat: int | None = None,
    goal: Goal = "payoff",
    timeout: float | None = None,
    threads: int | None = None,
) -> list[dict[Card, float]]: ...
@public
def solve_moves(
    state: State | Iterable[State],
    *,
    seat: int | None = None,
    goal: Goal = "payoff",
    timeout: float | None = None,
    threads: int | None = None,
) -> dict[Card, float] | list[dict[Card, float]]:
    """The value, as `solve` has it, after each legal card. Several states give a list."""
    return _native.solve_moves(state, seat, goal, timeout, threads)


@public
def solve_many(
    states: Iterable[State],
    *,
    seat: int | None = None,
    goal: Goal = "payoff",
    timeout: float | None = None,
    threads: int | None = None,
) -> NDArray[Any]:
    """The value, as `solve` has it, of each state: `float64` payoffs or `int64` tricks.

    `timeout` is for the whole call. More than 10**6 states is a `ForehandError`.
    """
    return _native.solve_many(states, seat, goal, timeout, threads)


@public
def solve_layout(
    game: Game,
    hands: Iterable[Iterable[Card | str] | str | None],
    *,
    trump: str | None,
    leader: int,
    side: Iterable[int] | int,
    timeout: float | None = None,
) -> Solution:
    """Solve for the tricks of the seats in `side`, from any hands of equal size, as in a puzzle.

    There is a hand for each seat, and empty ones sit out. Any suit may be led, as if it had been
    broken. With `trump=None` there is no trump, unless the game's first lead names it.
    """
    problem = _native.layout_problem(game, hands, plain_text(trump), leader, side)
    return Solution(*problem.solve(timeout), problem)
