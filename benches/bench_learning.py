"""`BatchEnv` and tensors, beside OpenSpiel's."""

import random
from pathlib import Path
from types import SimpleNamespace

import forehand as fh
import numpy as np
import pyspiel
from open_spiel.python import observation, rl_environment, vector_env
from peers import our_mid_play, spiel_mid_play
from timing import Side

TABLES = 1024


def stepper(clock):
    """A function that takes steps at random, and returns the time spent inside `step`."""
    env, rng = fh.BatchEnv(fh.Euchre(), TABLES, seed=1, threads=1), np.random.default_rng(1)
    now, noise = env.reset(), 1 + rng.random((64, TABLES, len(env.game.actions)), np.float32)

    def run(steps):
        nonlocal now
        seconds, finished = 0.0, 0
        for number in range(steps):
            ids = (now.mask * noise[number % 64]).argmax(axis=1)
            start = clock()
            now = env.step(ids)
            seconds += clock() - start
            finished += now.done.sum()
        assert finished > steps * TABLES / 40
        return seconds

    return run


def test_batch_env(compare, clock):
    envs = vector_env.SyncVectorEnv([rl_environment.Environment("euchre") for _ in range(TABLES)])
    now, rng, ours = envs.reset(), random.Random(1), stepper(clock)

    def theirs():
        nonlocal now
        seconds = 0.0
        for _ in range(4):
            legal = [step.observations["legal_actions"][step.current_player()] for step in now]
            choices = [SimpleNamespace(action=rng.choice(ids)) for ids in legal]
            start = clock()
            now = envs.step(choices, reset_if_done=True)[0]
            seconds += clock() - start
        return seconds

    compare(
        "Euchre `BatchEnv`, 1,024 tables, a table's step",
        Side("forehand", lambda: ours(200), 200 * TABLES, self_timed=True),
        Side("OpenSpiel `SyncVectorEnv`", theirs, 4 * TABLES, self_timed=True),
        target=300,
        rounds=6,
    )


def test_tensor(compare):
    views = [state.view() for state in our_mid_play(200)] * 50
    states = [(state, state.current_player()) for state in spiel_mid_play(200)] * 50
    out = np.empty(fh.Euchre().tensor_shape, np.float32)
    recall = pyspiel.IIGObservationType(perfect_recall=True)
    observer = observation.make_observation(pyspiel.load_game("euchre"), recall)

    def ours():
        for view in views:
            view.tensor(out=out)

    def theirs():
        for state, seat in states:
            observer.set_from(state, seat)

    sides = Side("forehand", ours, len(views)), Side("OpenSpiel `set_from`", theirs, len(states))
    compare("Euchre `view.tensor(out=)`", *sides, target=3, rounds=100)
    assert (out == views[-1].tensor()).all()
    assert observer.tensor.any()


def test_memory_stays_flat(figure, clock):
    def resident():
        return int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0]) / 1024

    run = stepper(clock)
    run(200)
    before = resident()
    run(10_000_000 // TABLES + 1)
    grown = resident() - before
    figure("Memory gained over ten million steps", f"{grown:.1f} MB", "flat", grown < 4)
