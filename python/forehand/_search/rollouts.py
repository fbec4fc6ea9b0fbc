"""Play-outs from one position, and the instructions that they run on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from forehand import _native
from forehand._pickles import public

if TYPE_CHECKING:
    from collections.abc import Sequence

    from forehand._native import State, View
    from forehand._values import Action
    from forehand.bots import Bot


@public
def rollouts(
    state_or_view: State | View,
    n: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    bot: Bot | Sequence[Bot] | None = None,
) -> dict[Action, float]:
    """The mean payoff to the seat to act, over `n` play-outs after each legal action.

    They are random, or played by a built-in `bot`, or by a list of them by seat.
    From a view, each of the `n` has its own sample of the hidden cards. A deal that is over, or the
    view of a seat that is not to act, is a `DealError`.
    """
    return _native.rollouts(state_or_view, n, seed, threads, bot)


@public
def cpu_path() -> Literal["scalar", "avx2", "avx512"]:
    """The instructions that bulk work runs on: the best that the CPU and `FOREHAND_CPU` allow.

    A value of `FOREHAND_CPU` that is none of the three is a `ForehandError`.
    """
    return _native.cpu_path()
