"""A long run for what short tests miss: the engines in step, then native calls with flat memory.

It needs the `test` extra and Linux with glibc. The exit status is 1 if either part fails.
"""

import argparse
import ctypes
import gc
import json
import os
import pickle
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import forehand as fh
import numba
import numpy as np
from forehand import jit, reference

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

import harness

DEALS_PER_TASK = 1000
DEALS_PER_OPTIONS = 20
# What the allocators may still take once warm. Over ten million calls, one kind that leaked a
# single small object each time would pass either limit.
ALLOWED_BYTES = 2 * 2**20
ALLOWED_BLOCKS = 2000


class SoakError(Exception):
    """The engines disagree, or memory grows."""


def result(state: Any) -> object:
    return harness.plain(
        (state.points(), state.tricks_won, state.declarer, state.trump, state.facts, state.stock)
    )


def in_step(native: Any, oracle: Any, rng: random.Random) -> bool:
    """Plays one deal on both engines. Says whether every turn, choice and result was the same."""
    while native.to_act == oracle.to_act and native.legal_ids() == oracle.legal_ids():
        if oracle.is_over:
            return result(native) == result(oracle)
        action = harness.steered_action(oracle, rng)
        oracle.apply(action)
        native.apply(oracle.game.id(action))
    return False


def compare_deals(seed: int, numbers: range) -> Counter[str]:
    """Compares the deals with those numbers, and counts them by game."""
    rng, played = random.Random(f"{seed} {numbers.start}"), Counter[str]()
    for start in numbers[::DEALS_PER_OPTIONS]:
        name = harness.NAMES[start // DEALS_PER_OPTIONS % len(harness.NAMES)]
        oracle = harness.random_game(name, rng, reference)
        game = harness.on(fh, oracle)
        for _ in range(start, min(start + DEALS_PER_OPTIONS, numbers.stop)):
            keywords = harness.random_deal(oracle, rng)
            state = game.deal(**keywords)
            if not in_step(state, oracle.deal(**keywords), rng):
                raise SoakError(f"the engines disagree after {json.dumps(state.to_dict())}")
            played[name] += 1
    return played


def soak_deals(deals: int, processes: int, seed: int) -> None:
    tasks = [range(deals)[at : at + DEALS_PER_TASK] for at in range(0, deals, DEALS_PER_TASK)]
    with ProcessPoolExecutor(processes) as pool:
        played = sum(pool.map(partial(compare_deals, seed), tasks), Counter[str]())
    by_game = ", ".join(f"{name} {count:,}" for name, count in played.items())
    print(f"The engines agree on {played.total():,} deals with random options ({by_game}).")


def refused(call: Callable[..., object], *args: object) -> None:
    try:
        call(*args)
    except (fh.ForehandError, TypeError):
        return
    raise SoakError(f"{call} accepted {args}")


QUESTIONS: list[Callable[[Any], object]] = [
    lambda state: state.legal_ids(),
    lambda state: state.legal_mask(),
    lambda state: list(state.hand(0) | state.dealt[1]),
    lambda state: (state.history, state.stock),
    lambda state: (state.trick, [trick.plays for trick in state.tricks]),
    lambda state: state.facts,
    lambda state: (state.points(), state.payoffs(), state.side(0)),
    lambda state: state.child(state.legal_actions()[0]).undo(),
    lambda state: state.copy().playout(1),
    lambda state: state.at(0) == state,
    lambda state: str(state),
    lambda state: state.view().tensor(),
    lambda state: (state.view(0).key(), state.view(1).history),
    lambda state: state.view().possible(0),
    lambda state: state.view().sample(1),
    lambda state: fh.from_dict(state.to_dict()),
    lambda state: pickle.loads(pickle.dumps(state)),
    lambda state: refused(state.apply, "1X"),
    lambda state: refused(state.apply, "nil" if state.stock else "pass"),
    lambda state: refused(state.apply, None),
]


@numba.njit
def walk_one_line(batch: fh.StateBatch, index: int) -> fh.StateBatch:
    """Makes every call of `forehand.jit`, and hands the batch back."""
    ids = np.empty(128, np.int64)
    jit.deal(batch, 0, 1, index)
    while jit.to_act(batch, 0) >= 0:
        count = jit.legal_ids(batch, 0, ids)
        jit.hand(batch, 0, jit.to_act(batch, 0))
        jit.apply(batch, 0, ids[jit.key(batch, 0) % np.uint64(count)])
        jit.copy(batch, 0, 1)
    jit.payoff(batch, 1, 0)
    return batch


class FirstLegal:
    def act_batch(self, observation: Any, mask: Any) -> Any:
        return mask.argmax(axis=1)


def batch_calls(state: fh.State, rng: random.Random) -> Iterator[object]:
    """The calls that work on many states at once."""
    game, seed = state.game, rng.getrandbits(32)
    bot = rng.choice((fh.bots.Network(), fh.bots.Heuristic()))
    batch = rng.choice((fh.StateBatch([state] * 2), state.view().sample_batch(2, seed)))
    yield batch.apply(batch.legal_mask().argmax(axis=1))
    yield batch.to_act, batch.tensor(), batch.hands(), batch.points(), batch.payoffs()
    yield list(batch.take([1, 0, 1])[1:])
    yield pickle.loads(pickle.dumps(batch))
    yield refused(batch.apply, [-1, 999])
    yield refused(jit.apply, batch, 0, 999)
    yield batch.play_out(rng.choice((None, bot)), threads=1)
    yield walk_one_line(fh.StateBatch.deal(game, 2), seed)
    yield fh.simulate(game, 1, threads=1, bot=bot)
    yield fh.rollouts(state, 1, threads=1, bot=fh.bots.Heuristic())
    env = fh.BatchEnv(game, 2, opponent=bot, matches=rng.random() < 0.5, dtype="int8")
    step = env.reset()
    yield env.step(step.mask.argmax(axis=1), out=step), env.hands()
    if rng.random() < 0.1:
        yield fh.arena(game, FirstLegal(), bot, 2, threads=1)


def native_calls(seed: int) -> Iterator[object]:
    """Endless mixed work on the native engine. Each item stands for at least one call."""
    rng = random.Random(seed)
    while True:
        game = harness.random_game(rng.choice(harness.NAMES), rng)
        match = game.match(**harness.random_match(game, rng))
        state = game.deal(**harness.random_deal(game, rng))
        yield fh.simulate(game, 8, seed=seed, threads=1)
        yield fh.rollouts(state.view(), 2, seed=seed, threads=1)
        yield fh.bots.Heuristic()(state.view())
        batch = fh.BatchEnv(game, 2, seed=seed)
        yield batch.step(batch.reset().mask.argmax(axis=1))
        yield from batch_calls(state, rng)
        while not state.is_over:
            if state.phase == "play" and len(state.hand(state.to_act or 0)) == 2:
                yield fh.solve(state).line()
            yield rng.choice(QUESTIONS)(state)
            yield rng.choice(QUESTIONS)(state)
            yield state.apply(rng.choice(state.legal_actions()))
            if not match.is_over:
                yield match.apply(str(rng.choice(match.legal_actions())))
        yield fh.from_dict(match.to_dict()).deals


class MallocInfo(ctypes.Structure):
    """What glibc's `mallinfo2` returns."""

    _fields_ = tuple(
        (name, ctypes.c_size_t)
        for name in [
            "arena",
            "ordblks",
            "smblks",
            "hblks",
            "hblkhd",
            "usmblks",
            "fsmblks",
            "uordblks",
            "fordblks",
            "keepcost",
        ]
    )


def memory() -> tuple[int, int]:
    """The bytes that native code holds now, and the blocks that Python does.

    The peak would not do, since a rare call takes megabytes and then gives them back.
    """
    gc.collect()
    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = MallocInfo
    info = mallinfo2()
    return info.uordblks + info.hblkhd, sys.getallocatedblocks()


def soak_calls(calls: int, seed: int) -> None:
    work = native_calls(seed)
    sum(1 for _ in islice(work, min(calls, 200_000)))
    warm_bytes, warm_blocks = memory()
    made = sum(1 for _ in islice(work, calls))
    end_bytes, end_blocks = memory()
    report = (
        f"over {made:,} native calls after a warm-up, allocated memory went from "
        f"{warm_bytes / 2**20:.1f} to {end_bytes / 2**20:.1f} MiB "
        f"and Python's blocks from {warm_blocks:,} to {end_blocks:,}"
    )
    if end_bytes - warm_bytes > ALLOWED_BYTES or end_blocks - warm_blocks > ALLOWED_BLOCKS:
        raise SoakError(f"memory grows: {report}")
    print(f"Memory is flat: {report}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1_000_000, help="deals on both engines")
    parser.add_argument("--calls", type=int, default=10_000_000, help="calls on the native one")
    parser.add_argument("--processes", type=int, default=os.cpu_count() or 1, help="for the deals")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if min(args.deals, args.calls, args.seed) < 0 or args.processes < 1:
        parser.error("--deals, --calls and --seed must be 0 or more, and --processes 1 or more")
    try:
        if args.deals:
            soak_deals(args.deals, args.processes, args.seed)
        if args.calls:
            soak_calls(args.calls, args.seed)
    except SoakError as error:
        sys.exit(f"Soak failed: {error}")


if __name__ == "__main__":
    main()
