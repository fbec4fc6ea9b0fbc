"""How soon the command line answers, and how soon long work stops."""

import signal
import statistics
import subprocess
import sys
import time

import forehand as fh
import pytest
from forehand import bots
from timing import duration


def test_ctrl_c(figure):
    game = fh.Spades()
    state = game.deal(1)
    for bid in ("nil", "bid3", "bid4", "bid3"):
        state.apply(bid)
    view, slow = state.view(), bots.strongest(game, effort=10**4)
    calls = [
        lambda: fh.simulate(game, 30_000_000),
        lambda: fh.rollouts(view, 10**9),
        lambda: fh.solve_many([state] * 1000),
        lambda: fh.solve_moves([state] * 1000, threads=1),
        lambda: fh.advise(view, effort=10**5),
        lambda: bots.PIMC(effort=10**5)(view),
        lambda: bots.ISMCTS(effort=10**5)(view),
        lambda: fh.arena(game, slow, bots.Random(), 100),
        lambda: fh.arena_matches(game, bots.Random(), bots.Random(), 10**8),
    ]
    waits, before = [], signal.signal(signal.SIGALRM, signal.default_int_handler)
    for call in calls:
        for delay in (0.05, 0.13, 0.21):
            due = time.perf_counter() + delay
            signal.setitimer(signal.ITIMER_REAL, delay)
            with pytest.raises(KeyboardInterrupt):
                call()
            waits.append(time.perf_counter() - due)
    signal.signal(signal.SIGALRM, before)
    work = f"Ctrl-C to `KeyboardInterrupt`, all threads, worst of {len(waits)} bulk calls"
    figure(work, duration(max(waits)))


def test_help(figure):
    def once():
        start = time.perf_counter()
        assert b"Examples" in subprocess.check_output([sys.executable, "-m", "forehand", "--help"])
        return time.perf_counter() - start

    seconds = statistics.median(once() for _ in range(9))
    figure("`forehand --help`", duration(seconds))
