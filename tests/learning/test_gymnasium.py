import pickle
import warnings

import forehand as fh
import numpy as np
import pytest
from forehand.bots import Heuristic, Network, Random
from harness import random_game

gymnasium = pytest.importorskip("gymnasium")
checks = pytest.importorskip("gymnasium.utils.env_checker")

GAME = fh.Euchre()


def test_it_passes_gymnasiums_own_checks(name, rng):
    for game, opponent in (fh.game(name), None), (random_game(name, rng), Random()):
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            checks.check_env(fh.gymnasium.env(game, opponent=opponent))


def others_play(state, bot):
    while not state.is_over and state.to_act != 0:
        state.apply(bot(state.view()))
    return state


@pytest.mark.parametrize("opponent", [None, lambda view: view.legal_actions()[-1]])
def test_an_episode_is_a_deal_in_which_seat_0_has_a_turn(name, rng, opponent):
    game, bot = random_game(name, rng), opponent or Network()
    env, seed = fh.gymnasium.env(game, opponent=opponent), 4
    for index in range(game.players + 1):
        state = others_play(game.deal(4, index=index, dealer=(index - 1) % game.players), bot)
        if state.is_over:
            continue
        (observation, info), seed = env.reset(seed=seed), None
        while not state.is_over:
            assert (observation == state.view().tensor()).all()
            assert (env.action_masks() == state.legal_mask()).all()
            env.action_space.seed(rng.getrandbits(32))
            action = env.action_space.sample(info["action_mask"])
            observation, reward, is_over, is_cut, info = env.step(action)
            state = others_play(state.child(action), bot)
            assert (reward, is_over, is_cut) == (state.payoffs()[0], state.is_over, False)
            assert not info["illegal"]
        assert (observation == state.view(0).tensor()).all()
        assert not env.action_masks().any()
    assert seed is None


def test_a_deal_that_seat_0_sits_out_is_passed_over():
    game = fh.Preference(players=4)
    env = fh.gymnasium.env(game, opponent=Heuristic())
    starts = [env.reset(seed=1)[0]] + [env.reset()[0] for _ in range(8)]
    # Seats are counted from the viewer, so the first cell would mark seat 0 as the dealer.
    assert not any(start[game.tensor_layout["dealer"]][0] for start in starts)


def test_an_id_that_is_not_legal_now_is_replaced_by_one_that_is():
    env, seen = fh.gymnasium.env(GAME), set()
    for _ in range(2):
        env.reset(seed=1)
        observation, *_, info = env.step(0)
        assert info["illegal"]
        seen.add(observation.tobytes())
    start = GAME.deal(1)
    ends = [others_play(start.child(action), Network()) for action in start.legal_actions()]
    assert len(seen) == 1 and seen <= {end.view(0).tensor().tobytes() for end in ends}


def test_a_refused_call_changes_nothing():
    env = fh.gymnasium.env(GAME, opponent=lambda view: "nil")
    with pytest.raises(fh.DealError, match="reset"):
        env.step(24)
    env.reset(seed=1)
    for call, error in (
        (lambda: env.step(35), fh.IllegalActionError),
        (lambda: env.step(1.0), TypeError),
        (lambda: env.step(24), fh.IllegalActionError),
        (lambda: env.reset(seed=-1), fh.DealError),
    ):
        with pytest.raises(error):
            call()
        assert (env.action_masks() == GAME.deal(1).legal_mask()).all()
    for opponent in Network, "network":
        with pytest.raises(TypeError, match="opponent must be a bot"):
            fh.gymnasium.env(GAME, opponent=opponent)


def test_a_finished_deal_takes_no_action():
    env = fh.gymnasium.env(GAME)
    env.reset(seed=1)
    while not env.step(env.action_masks().argmax())[2]:
        pass
    with pytest.raises(fh.DealError, match="the deal is over"):
        env.step(0)


def test_it_can_be_pickled_and_vectorised():
    env = fh.gymnasium.env(GAME, opponent=Random())
    env.reset(seed=1)
    assert (pickle.loads(pickle.dumps(env)).step(24)[0] == env.step(24)[0]).all()
    many, ended = gymnasium.make_vec(env.spec, 3), 0
    _, info = many.reset(seed=1)
    for _ in range(20):
        _, _, is_over, _, info = many.step(np.argmax(info["action_mask"], axis=1))
        ended += is_over.sum()
    assert ended >= 3
