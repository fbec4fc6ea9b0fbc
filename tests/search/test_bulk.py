"""`simulate`, `rollouts` and the CPU paths that they run on."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import forehand as fh
import numpy as np
import pytest
from forehand import reference
from harness import on, play_on, random_deal, random_game, random_state

PATHS = ("scalar", "avx2", "avx512")


def rows(result):
    return np.column_stack([result.points, result.tricks_won, result.declarer])


def unfinished(game, rng):
    while (state := random_state(game, rng)).is_over:
        pass
    return state


def test_simulate_gives_a_row_for_each_deal():
    result = fh.simulate(fh.Pitch(players=5), 100, seed=1)
    arrays = (result.points, result.tricks_won, result.declarer)
    assert [array.shape for array in arrays] == [(100, 5), (100, 5), (100,)]
    assert [array.dtype for array in arrays] == [np.int64, np.int8, np.int8]
    assert (result.tricks_won.sum(axis=1) == np.where(result.declarer < 0, 0, 6)).all()
    assert fh.simulate(fh.Euchre(), 0).points.shape == (0, 4)


def test_simulate_does_not_depend_on_threads_or_on_where_a_run_is_split(name, rng):
    game = random_game(name, rng)
    whole = rows(fh.simulate(game, 20_000, seed=3, threads=1))
    assert (rows(fh.simulate(game, 20_000, seed=3, threads=3)) == whole).all()
    assert (rows(fh.simulate(game, 12_999, seed=3, start=7001)) == whole[7001:]).all()
    assert (rows(fh.simulate(game, 20_000, seed=4)) != whole).any()


def test_simulate_agrees_with_the_reference_on_average(name, rng):
    game, deals = random_game(name, rng), 600
    ours = rows(fh.simulate(game, 100_000, seed=1))
    theirs = rows(reference.simulate(on(reference, game), deals, seed=2))
    assert (abs(ours.mean(0) - theirs.mean(0)) <= 4.5 * ours.std(0) / deals**0.5).all()


def exact_moments(state, seat):
    """The mean payoff under random play, and the mean of its square."""
    if state.is_over:
        return np.array([state.payoffs()[seat], state.payoffs()[seat] ** 2])
    return np.mean([exact_moments(state.child(a), seat) for a in state.legal_actions()], axis=0)


def assert_near(mean, moments, n):
    error = (max(moments[1] - moments[0] ** 2, 0) / n) ** 0.5
    assert mean == pytest.approx(moments[0], abs=5 * error + 1e-9)


def test_rollouts_agree_with_the_game_tree_of_an_ending(name, rng):
    for _ in range(10):
        game = random_game(name, rng)
        state = play_on(game.deal(**random_deal(game, rng)), rng)
        if state.tricks:
            state = state.at(len(state.history) - rng.randint(1, 9))
            means = fh.rollouts(state, 10_000, seed=1)
            assert tuple(means) == state.legal_actions()
            for action, mean in means.items():
                assert_near(mean, exact_moments(state.child(action), state.to_act), 10_000)


@pytest.mark.parametrize("hidden", [False, True])
def test_rollouts_agree_with_single_play_outs_in_any_phase(name, rng, hidden):
    game = random_game(name, rng)
    for state in (game.deal(1), *(unfinished(game, rng) for _ in range(3))):
        view, action = state.view(), rng.choice(state.legal_actions())
        ends = [s.child(action) for s in (view.samples(2000, 1) if hidden else [state] * 2000)]
        for seed, end in enumerate(ends):
            end.playout(seed)
        payoffs = np.array([end.payoffs()[view.seat] for end in ends])
        mean = fh.rollouts(view if hidden else state, 4000, seed=1)[action]
        # The second term allows for a result so rare that only one side met it.
        assert abs(mean - payoffs.mean()) <= 6 * payoffs.std() / 2000**0.5 + 0.05


def test_rollouts_repeat_on_any_number_of_threads(name, rng):
    game = random_game(name, rng)
    lead = play_on(game.deal(1), rng, 12)
    for table, n in ((game.deal(1), 9000), (game.deal(1).view(), 1100), (lead, 20_000)):
        if not table.is_over:
            means = fh.rollouts(table, n, seed=5, threads=1)
            assert fh.rollouts(table, n, seed=5, threads=3) == means
    assert fh.rollouts(game.deal(1), 500, seed=5) != fh.rollouts(game.deal(1), 500, seed=6)


def test_rollouts_from_a_view_see_nothing_hidden(name, rng):
    view = unfinished(random_game(name, rng), rng).view()
    assert fh.rollouts(view.sample(1).view(), 100, seed=1) == fh.rollouts(view, 100, seed=1)


def test_rollouts_leave_the_state_alone():
    state = fh.Euchre().deal(1)
    assert list(fh.rollouts(state, 1)) == ["pass", "order", "order-alone"]
    assert state == fh.Euchre().deal(1)


def test_rollouts_refuse_bad_arguments():
    state, over = fh.Euchre().deal(1), fh.Euchre().deal(1)
    over.playout(1)
    for table in (over, over.view(0)):
        with pytest.raises(fh.DealError, match="the deal is over"):
            fh.rollouts(table, 10)
    with pytest.raises(fh.DealError, match="seat 0 is to act"):
        fh.rollouts(state.view(2), 10)
    for n in (0, -1, 10**12 + 1, 10**30):
        with pytest.raises(fh.ForehandError, match="n must be from 1 to"):
            fh.rollouts(state, n)
    with pytest.raises(fh.ForehandError, match="threads must be"):
        fh.rollouts(state, 10, threads=0)
    with pytest.raises(fh.DealError, match="seed must be"):
        fh.rollouts(state, 10, seed=-1)
    for table, n in (
        (fh.Euchre(), 1),
        (reference.Euchre().deal(1), 1),
        (state, 1.0),
        (state, True),
    ):
        with pytest.raises(TypeError):
            fh.rollouts(table, n)


def test_simulate_refuses_bad_arguments():
    for deals in (-1, 10**8 + 1, 10**30):
        with pytest.raises(fh.ForehandError, match="deals must be from 0 to"):
            fh.simulate(fh.Euchre(), deals)
    with pytest.raises(fh.DealError, match="start"):
        fh.simulate(fh.Euchre(), 2, start=2**64 - 1)
    with pytest.raises(TypeError, match="game must be"):
        fh.simulate("euchre", 1)


LONG = {
    "simulate": lambda: fh.simulate(fh.Klabberjass(), 5 * 10**7, threads=2),
    "state": lambda: fh.rollouts(fh.Spades().deal(1), 10**12, threads=2),
    "view": lambda: fh.rollouts(fh.Spades().deal(1).view(), 10**12, threads=1),
}


@pytest.mark.parametrize("work", LONG)
def test_long_work_stops_on_ctrl_c(assert_interruptible, work):
    assert_interruptible(LONG[work])


def threaded_work():
    points = fh.simulate(fh.Euchre(), 20_000, seed=1, threads=2).points.sum()
    return points, fh.rollouts(fh.Euchre().deal(1).view(), 2000, seed=1, threads=2)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*")
def test_threads_work_after_a_fork():
    expected = threaded_work()
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as executor:
        assert executor.submit(threaded_work).result(timeout=60) == expected


def capped(cap, program):
    """What `program` prints in a new interpreter under FOREHAND_CPU=`cap`."""
    program = f"import sys; sys.path[:] = {sys.path!r}; import forehand as fh\n{program}"
    env = {**os.environ, "FOREHAND_CPU": cap}
    return subprocess.check_output([sys.executable, "-c", program], env=env, text=True).splitlines()


EVERY_GAME = """
import hashlib, random, harness
print(fh.cpu_path())
rng = random.Random(1)
for name in list(fh.GAMES) * 8:
    game = harness.random_game(name, rng)
    result, state = fh.simulate(game, 2000, seed=1), harness.random_state(game, rng)
    print(hashlib.sha1(b"".join(array.tobytes() for array in vars(result).values())).hexdigest())
    if not state.is_over:
        print(fh.rollouts(state, 300, seed=1), fh.rollouts(state.view(), 100, seed=1))
"""


def test_the_cap_picks_a_path_and_every_path_gives_the_same_results():
    best, *results = capped("", EVERY_GAME)
    assert len(results) > 60
    for cap in PATHS:
        assert capped(cap, EVERY_GAME) == [min(cap, best, key=PATHS.index), *results]


def test_a_bad_cap_is_refused_by_name():
    program = """
game = fh.Euchre()
for work in (fh.cpu_path, lambda: fh.simulate(game, 1), lambda: fh.rollouts(game.deal(1), 1)):
    try:
        work()
    except fh.ForehandError as error:
        print(error)
"""
    assert capped("sse", program) == ['FOREHAND_CPU must be scalar, avx2 or avx512, not "sse"'] * 3
