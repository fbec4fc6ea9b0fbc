import warnings

import forehand as fh
import numpy as np
import pytest
from harness import random_game

checks = pytest.importorskip("pettingzoo.test")

# Older releases of PettingZoo warn of these for any observation with a mask, but their own games'.
UNAVOIDABLE = {
    "Observation is not a NumPy array",
    "Observation space for each agent probably should be gymnasium.spaces.box or "
    "gymnasium.spaces.discrete",
}


def test_it_passes_pettingzoos_own_checks(name, rng):
    for game in (fh.game(name), random_game(name, rng)):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            checks.api_test(fh.pettingzoo.env(game), num_cycles=100)
            checks.seed_test(lambda game=game: fh.pettingzoo.env(game), num_cycles=30)
        assert {str(warning.message) for warning in caught} <= UNAVOIDABLE


def test_it_passes_pettingzoos_render_test(name):
    checks.render_test(
        lambda render_mode: fh.pettingzoo.env(fh.game(name), render_mode=render_mode)
    )


@pytest.mark.parametrize("mode", ["human", "ansi", None])
def test_only_human_mode_prints_and_it_does_so_after_each_change(capsys, mode):
    env, state = fh.pettingzoo.env(fh.Euchre(), render_mode=mode), fh.Euchre().deal(4)
    env.reset(seed=4)
    env.step(state.game.id("pass"))
    env.render()
    after = state.child("pass")
    assert capsys.readouterr().out == (f"{state}\n{after}\n{after}\n" if mode == "human" else "")


def test_an_unknown_render_mode_is_refused():
    with pytest.raises(fh.ForehandError, match="'human', 'ansi' or None"):
        fh.pettingzoo.env(fh.Euchre(), render_mode="rgb_array")


def test_an_episode_is_a_deal(name, rng):
    game = random_game(name, rng)
    env, state = fh.pettingzoo.env(game, render_mode="ansi"), game.deal(4)
    env.reset(seed=4)
    rewards = {}
    for agent in env.agent_iter():
        seen, rewards[agent], over, _, _ = env.last()
        assert env.render() == str(state)
        if over:
            env.step(None)
            continue
        assert agent == f"player_{state.to_act}"
        assert seen["action_mask"].dtype == np.int8
        assert (seen["observation"] == state.view().tensor()).all()
        with pytest.raises(fh.IllegalActionError):
            env.step(seen["action_mask"].argmin())
        action = rng.choice(np.flatnonzero(seen["action_mask"]))
        env.step(action)
        state.apply(action)
    assert state.is_over
    assert tuple(rewards[agent] for agent in env.possible_agents) == state.payoffs()
