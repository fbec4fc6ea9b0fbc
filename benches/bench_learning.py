"""`BatchEnv` and tensors, beside OpenSpiel."""

from pathlib import Path

import forehand as fh
import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation
from peers import EUCHRE, mid_play, spiel_deal
from timing import ONE_BY_ONE, Side

GAME, TABLES, STEPS = fh.Euchre(), 1024, 50


def spiel_observer():
    return observation.make_observation(EUCHRE, pyspiel.IIGObservationType(perfect_recall=True))


def arrays(cells, actions):
    """The five arrays of a `BatchStep`."""
    return (
        np.empty((TABLES, cells), np.float32),
        np.zeros((TABLES, actions), bool),
        np.empty(TABLES, np.int64),
        np.zeros((TABLES, 4), np.float32),
        np.zeros(TABLES, bool),
    )


def batch_env():
    """Each of these four gives the first mask, and a function from ids to the five arrays."""
    env = fh.BatchEnv(GAME, TABLES, seed=1, threads=1)

    def step(ids):
        now = env.step(ids)
        return now.observation, now.mask, now.to_act, now.reward, now.done

    return env.reset().mask, step


def lean_batch_env():
    env = fh.BatchEnv(GAME, TABLES, seed=1, threads=1, dtype="int8")
    now = env.reset()

    def step(ids):
        env.step(ids, out=now)
        return now.observation, now.mask, now.to_act, now.reward, now.done

    return now.mask, step


def our_loop():
    states = [GAME.deal() for _ in range(TABLES)]

    def step(ids):
        tensors, mask, to_act, reward, done = arrays(*GAME.tensor_shape, len(GAME.actions))
        for table, action in enumerate(ids.tolist()):
            state = states[table]
            state.apply(action)
            if state.is_over:
                reward[table], done[table] = state.payoffs(), True
                state = states[table] = GAME.deal()
            to_act[table] = state.to_act
            state.view().tensor(out=tensors[table])
            for legal in state.legal_ids():
                mask[table, legal] = True
        return tensors, mask, to_act, reward, done

    ids = range(len(GAME.actions))
    return np.array([np.isin(ids, state.legal_ids()) for state in states]), step


def spiel_loop():
    states, observer = [spiel_deal() for _ in range(TABLES)], spiel_observer()

    def step(ids):
        tensors, mask, to_act, reward, done = arrays(
            observer.tensor.size, EUCHRE.num_distinct_actions()
        )
        for table, action in enumerate(ids.tolist()):
            state = states[table]
            state.apply_action(action)
            if state.is_terminal():
                reward[table], done[table] = state.returns(), True
                state = states[table] = spiel_deal()
            to_act[table] = seat = state.current_player()
            observer.set_from(state, seat)
            tensors[table] = observer.tensor
            for legal in state.legal_actions():
                mask[table, legal] = True
        return tensors, mask, to_act, reward, done

    return np.array([state.legal_actions_mask() for state in states], bool), step


def stepper(tables, clock):
    """A function that takes steps at random, and returns the time spent inside them."""
    (mask, step), rng = tables(), np.random.default_rng(1)
    noise = 1 + rng.random((64, *mask.shape), np.float32)

    def run(steps=STEPS):
        nonlocal mask
        seconds, finished = 0.0, 0
        for number in range(steps):
            ids = (mask * noise[number % 64]).argmax(axis=1)
            start = clock()
            tensors, mask, _, reward, done = step(ids)
            seconds += clock() - start
            finished += done.sum()
            assert (reward.any(axis=1) == done).all()
        assert finished > steps * TABLES / 60
        assert tensors.any(axis=1).all()
        return seconds

    return run


@pytest.mark.parametrize(
    ("work", "ours", "peer"),
    [
        ("A Python loop", our_loop, "OpenSpiel"),
        ("`BatchEnv`", batch_env, f"OpenSpiel, {ONE_BY_ONE}"),
    ],
    ids=["loop", "batch"],
)
def test_steps(compare, clock, work, ours, peer):
    compare(
        f"{work} over {TABLES:,} Euchre tables, a table's step",
        Side("forehand", stepper(ours, clock), self_timed=True),
        Side(peer, stepper(spiel_loop, clock), self_timed=True),
        units=STEPS * TABLES,
        rounds=5,
    )


def test_lean_steps(compare, clock):
    compare(
        "The same `BatchEnv` with `int8` and `out=`, a table's step",
        Side("forehand", stepper(lean_batch_env, clock), self_timed=True),
        Side("`float32` in fresh arrays", stepper(batch_env, clock), self_timed=True),
        units=STEPS * TABLES,
        rounds=11,
    )


def test_tensor(compare):
    states, twins = mid_play(2000)
    turns = [(state, state.current_player()) for state in twins]
    out, observer = np.empty(GAME.tensor_shape, np.float32), spiel_observer()

    def ours():
        for state in states:
            state.view().tensor(out=out)

    def theirs():
        for state, seat in turns:
            observer.set_from(state, seat)

    sides = Side("forehand", ours), Side("OpenSpiel `set_from`", theirs)
    compare("Euchre `state.view().tensor(out=)`", *sides, units=len(states), rounds=101)
    assert (out == states[-1].view().tensor()).all()
    assert observer.tensor.tolist() == twins[-1].information_state_tensor()


def test_memory_stays_flat(figure, clock):
    def resident():
        return int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0]) * 1024

    run = stepper(batch_env, clock)
    run(200)
    before = resident()
    run(3_000_000 // TABLES + 1)
    grown = (resident() - before) / 1e6
    figure("Memory that `BatchEnv` gains over three million steps of a table", f"{grown:.1f} MB")
