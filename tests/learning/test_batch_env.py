import subprocess
import sys
from pathlib import Path

import forehand as fh
import numpy as np
import pytest
from harness import random_game

FIELDS = ("observation", "mask", "to_act", "reward", "done")


def random_ids(step, rng):
    return (step.mask * (1 + rng.random(step.mask.shape))).argmax(axis=1)


def test_it_steps_as_single_states_do(name, rng):
    game, size, draws = random_game(name, rng), 7, np.random.default_rng(1)
    env = fh.BatchEnv(game, size, seed=5)
    indices = list(range(size))
    states = [game.deal(5, index=index) for index in indices]
    step = env.reset()
    assert not step.done.any()
    assert not step.reward.any()
    for _ in range(130):
        for table, state in enumerate(states):
            assert env.state(table) == state
            assert step.to_act[table] == state.to_act
            assert (step.mask[table] == state.legal_mask()).all()
            assert (step.observation[table] == state.view().tensor()).all()
        ids = random_ids(step, draws)
        step = env.step(ids)
        for table, state in enumerate(states):
            state.apply(ids[table])
            assert step.done[table] == state.is_over
            assert step.reward[table] == pytest.approx(state.payoffs())
            if state.is_over:
                indices[table] += size
                states[table] = game.deal(5, index=indices[table])
    assert min(indices) >= 2 * size


def test_threads_change_nothing_and_arrays_are_fresh():
    def run(threads):
        env, draws = (
            fh.BatchEnv(fh.Euchre(), 2100, seed=3, threads=threads),
            np.random.default_rng(1),
        )
        steps = [env.reset()]
        first = steps[0].observation.copy()
        for _ in range(24):
            steps.append(env.step(random_ids(steps[-1], draws)))
        assert (steps[0].observation == first).all()
        return [hash(getattr(step, field).tobytes()) for step in steps for field in FIELDS]

    assert run(1) == run(3)


def test_reset_moves_on_unless_seeded():
    game = fh.Pitch()
    env = fh.BatchEnv(game, 2, seed=1)
    for seed, deal in [(None, (1, 1)), (None, (1, 3)), (9, (9, 1)), (None, (9, 3))]:
        env.reset(seed=seed)
        assert env.state(1) == game.deal(deal[0], index=deal[1])


@pytest.mark.parametrize(
    ("ids", "error", "message"),
    [
        ([24, 24, 0], fh.IllegalActionError, "table 2: seat 0 must make a call"),
        ([24, 35, 24], fh.IllegalActionError, "table 1: no action has the id 35"),
        (np.array([24, -1, 24], np.int8), fh.IllegalActionError, "table 1"),
        (np.array([24, 2**64 - 1, 24], np.uint64), fh.IllegalActionError, "table 1"),
        ([24, 24, 10**30], fh.IllegalActionError, "table 2"),
        ([24, 24], fh.ForehandError, r"shape \(3,\)"),
        (range(10**30), fh.ForehandError, r"shape \(3,\)"),
        (np.full((3, 1), 24), fh.ForehandError, r"shape \(3,\)"),
        (np.full(3, 24.0), TypeError, "table 0"),
        ([24, "pass", 24], TypeError, "table 1"),
        ([24, True, 24], TypeError, "table 1"),
        ([24, np.array([24, 24]), 24], TypeError, "table 1"),
        (None, TypeError, "NoneType"),
    ],
)
def test_a_bad_step_changes_no_table(ids, error, message):
    env = fh.BatchEnv(fh.Euchre(), 3, seed=1)
    env.reset()
    with pytest.raises(error, match=message):
        env.step(ids)
    assert [env.state(i) for i in range(3)] == [fh.Euchre().deal(1, index=i) for i in range(3)]


@pytest.mark.parametrize("size", [0, -1, 65_537, 10**30])
def test_the_size_is_bounded(size):
    with pytest.raises(fh.ForehandError, match="size must be from 1 to 65536"):
        fh.BatchEnv(fh.Euchre(), size)


def test_the_self_play_example_learns():
    script = Path(__file__).parents[2] / "examples" / "self_play.py"
    command = [sys.executable, script, "--rounds", "30", "--deals", "300"]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert float(output.split("interval ")[1].split()[0]) > 0
