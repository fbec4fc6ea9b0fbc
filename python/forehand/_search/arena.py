"""Measuring one bot against another by duplicate play. See docs/bots.md."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from forehand import _native
from forehand._pickles import public
from forehand._values import type_name
from forehand.bots import Bot
from forehand.games import Game
from forehand.games._base import check_game

from .cancel import CancelScope
from .contest import Contest, Deals, Matches
from .interval import mean_interval, share_interval
from .lineup import BatchBot, built_in, takes_batches

if TYPE_CHECKING:
    from concurrent.futures import Executor

Progress: TypeAlias = Callable[[int, int], object]


@public
@dataclass(frozen=True)
class ArenaResult:
    """The challenger's `mean` over `count` deals or matches, and its 95% `interval`.

    `seed` is the one used, so that a run without one can be repeated.
    """

    mean: float
    interval: tuple[float, float]
    count: int
    seed: int


@public
def arena(
    game: Game,
    challenger: Bot | BatchBot,
    field: Bot | BatchBot,
    deals: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> ArenaResult:
    """The challenger's mean payoff a deal, with `field` in every other team's seats.

    Each deal is played once with the challenger on each team. A bot that has the method
    `act_batch(observation, mask)` is given many decisions at once, and returns their ids.
    `progress(done, total)` is called on this thread. Raises `BotError` if a bot raises an exception
    or breaks a rule.
    """
    contest = _contest(Deals, game, challenger, field, seed)
    count = _native.read_rounds("deals", deals)
    total, squares = _play(contest, count, threads, executor, progress)
    interval = mean_interval(count, total, squares, contest.unit())
    return ArenaResult(total / (count * contest.unit()), interval, count, contest.seed)


@public
def arena_matches(
    game: Game,
    challenger: Bot | BatchBot,
    field: Bot | BatchBot,
    matches: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    max_deals: int | None = None,
) -> ArenaResult:
    """As `arena`, for the share of whole matches that the challenger wins.

    Teams that tie for a match split it. `max_deals` is as in `Game.match`.
    """
    contest = _contest(Matches, game, challenger, field, seed, max_deals)
    count = _native.read_rounds("matches", matches)
    # A bad limit is refused here, and not by every worker.
    game.match(0, max_deals=max_deals)
    total, squares = _play(contest, count, threads, executor, progress)
    interval = share_interval(count, total, squares, contest.unit())
    return ArenaResult(total / (count * contest.unit()), interval, count, contest.seed)


def _contest(
    kind: type[Contest],
    game: Game,
    challenger: Bot | BatchBot,
    field: Bot | BatchBot,
    seed: int | None,
    max_deals: int | None = None,
) -> Contest:
    check_game(game)
    seed = _native.read_seed(seed)
    challenger = _checked_bot("challenger", challenger, seed)
    field = _checked_bot("field", field, seed ^ 1 << 63)
    if takes_batches(challenger) or takes_batches(field):
        from .batched import BatchedDeals, BatchedMatches  # These need NumPy.

        kind = BatchedMatches if kind.MATCHES else BatchedDeals
    return kind(game, challenger, field, seed, max_deals)


def _checked_bot(role: str, bot: Bot | BatchBot, seed: int) -> Bot | BatchBot:
    """The bot as it will play. A built-in one with no seed gets `seed`, so that arenas repeat."""
    if isinstance(bot, type):
        raise TypeError(f"{role} must be a bot such as {bot.__name__}(), not its class")
    if takes_batches(bot):
        return bot
    if not callable(bot):
        raise TypeError(
            f"{role} must be a callable from a View to an action, or have the method act_batch, "
            f"not {type_name(bot)}"
        )
    native = built_in(bot)
    return native._seeded(seed) if native else bot


def _play(
    contest: Contest,
    count: int,
    threads: int | None,
    executor: Executor | None,
    progress: Progress | None,
) -> tuple[int, int]:
    if not (progress is None or callable(progress)):
        raise TypeError(f"progress must be callable, not {type(progress).__name__}")
    report = None if progress is None else lambda done: progress(done, count)
    if executor is None:
        return contest.play(0, count, _native.read_threads(threads), report)
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {type_name(executor)}"
        )
    threads = _native.read_threads(1 if threads is None else threads)
    return _play_in_chunks(contest, count, threads, executor, report)


def _play_in_chunks(
    contest: Contest,
    count: int,
    threads: int,
    executor: Executor,
    report: Callable[[int], object] | None,
) -> tuple[int, int]:
    # With chunks of the square root's size, a longer run has more chunks to share among workers,
    # and spends less of its time on handing them out.
    size = math.isqrt(count)
    chunks = []
    total = squares = 0
    with CancelScope() as scope:
        try:
            for start in range(0, count, size):
                stop = min(start + size, count)
                future = executor.submit(scope.run, contest.play, start, stop, threads)
                chunks.append((stop, future))
            # Results are read in order, so the error raised is the one that one thread would meet.
            for stop, future in chunks:
                chunk_total, chunk_squares = future.result()
                total, squares = total + chunk_total, squares + chunk_squares
                if report:
                    report(stop)
        except BaseException:
            for _, future in reversed(chunks):
                future.cancel()
            raise
    return total, squares
