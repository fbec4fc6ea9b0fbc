import dataclasses
import threading

import forehand as fh
import numpy as np
import pytest
from forehand import _native
from forehand.bots import PIMC, Heuristic, Network, Random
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


class Table:
    """One table of a `BatchEnv`, as the docs describe it, on a `State` or a `Match`."""

    def __init__(self, game, index, size, opponent, matches):
        self.game, self.index, self.size = game, index, size
        self.opponent, self.matches = opponent, matches
        self.begin()
        self.play_on()

    def begin(self):
        if self.matches:
            self.table = self.game.match(_native.match_seed(5, self.index))
        else:
            self.table = self.game.deal(5, index=self.index)

    def rewards(self):
        if not self.matches:
            return self.table.payoffs()
        winners = self.table.winners
        teams = {self.game.teams[seat] for seat in winners}
        return [(seat in winners) / len(teams) for seat in range(self.game.players)]

    def play_on(self):
        self.reward, self.done = np.zeros(self.game.players), False
        while True:
            if self.table.is_over:
                self.reward, self.done = self.reward + self.rewards(), True
                self.index += self.size
                self.begin()
            elif self.opponent and self.game.teams[self.table.to_act] != self.game.teams[0]:
                self.table.apply(self.opponent(self.table.view()))
            else:
                return


def run_beside_tables(game, opponent, matches, steps, size=3):
    """Compares every step, and returns how many episodes ended."""
    env = fh.BatchEnv(game, size, seed=5, opponent=opponent, matches=matches)
    tables = [Table(game, index, size, opponent, matches) for index in range(size)]
    step, ended, player = env.reset(), 0, Heuristic(seed=1)
    for _ in range(steps):
        views, hands = [table.table.view() for table in tables], env.hands()
        assert step.to_act.tolist() == [view.seat for view in views]
        assert (step.observation == [view.tensor() for view in views]).all()
        assert (step.mask == [view.legal_mask() for view in views]).all()
        assert step.done.tolist() == [table.done for table in tables]
        assert np.allclose(step.reward, [table.reward for table in tables])
        states = [each.table.snapshot() if matches else each.table for each in tables]
        assert [env.state(row) for row in range(size)] == states
        assert (hands == fh.StateBatch(states).hands()).all()
        ids = [game.id(player(view)) for view in views]
        step = env.step(ids)
        ended += step.done.sum()
        for table, id in zip(tables, ids, strict=True):
            table.table.apply(id)
            table.play_on()
    return ended


@pytest.mark.parametrize("opponent", [Heuristic(seed=1), Network(), Random(seed=2)], ids=repr)
def test_an_opponent_plays_every_other_team(name, rng, opponent):
    assert run_beside_tables(random_game(name, rng), opponent, matches=False, steps=45) >= 3


@pytest.mark.parametrize("opponent", [None, Network()], ids=repr)
def test_an_episode_may_be_a_match(name, rng, opponent):
    run_beside_tables(random_game(name, rng), opponent, matches=True, steps=90)


def test_a_match_is_rewarded_by_shares_of_the_win():
    assert run_beside_tables(fh.Euchre(target=3), Network(), matches=True, steps=80) >= 3
    # Matches of one deal with one card each are often tied.
    short = fh.OhHell(max_cards=1)
    assert run_beside_tables(short, None, matches=True, steps=80) >= 20
    assert run_beside_tables(short, Random(seed=1), matches=True, steps=40) >= 20


def test_a_searching_opponent_plays_as_it_does_alone():
    assert run_beside_tables(fh.Euchre(), PIMC(seed=1, effort=0.05), matches=False, steps=25) >= 3


def digest(steps=12, **keywords):
    env, draws = fh.BatchEnv(fh.Euchre(target=2), 600, **keywords), np.random.default_rng(1)
    found = [env.reset()]
    for _ in range(steps):
        found.append(env.step(random_ids(found[-1], draws)))
    return [hash(getattr(step, field).tobytes()) for step in found for field in FIELDS]


@pytest.mark.parametrize("opponent", [Random(), Network(), Network(temperature=1)], ids=repr)
def test_the_seed_fixes_an_opponent_on_any_number_of_threads(opponent):
    plan = {"opponent": opponent, "matches": True}
    assert digest(seed=1, threads=1, **plan) == digest(seed=1, threads=3, **plan)


def test_the_defaults_are_no_opponent_single_deals_and_floats():
    assert digest(seed=1) == digest(seed=1, opponent=None, matches=False, dtype=np.float32)
    assert fh.BatchEnv(fh.Euchre(), 1).reset().observation.dtype == np.float32


def test_int8_is_the_tensor_times_127_rounded(name, rng):
    game, draws = random_game(name, rng), np.random.default_rng(1)
    exact, small = (
        fh.BatchEnv(game, 16, seed=1, matches=True, dtype=t) for t in ("float32", "int8")
    )
    floats, step = exact.reset(), small.reset()
    for _ in range(150):
        assert step.observation.dtype == np.int8
        assert (step.observation == np.rint(floats.observation * np.float32(127))).all()
        ids = random_ids(step, draws)
        floats, step = exact.step(ids), small.step(ids, out=step)


def test_out_is_filled_again_and_wholly():
    fresh, reusing = (fh.BatchEnv(fh.Euchre(), 9, seed=1, opponent=Network()) for _ in range(2))
    step, out, draws = fresh.reset(), reusing.reset(), np.random.default_rng(1)
    arrays = [getattr(out, field) for field in FIELDS]
    for _ in range(30):
        ids = random_ids(step, draws)
        for array in arrays:
            array.fill(1)
        step = fresh.step(ids)
        assert reusing.step(ids, out=out) is out
        assert all((a == getattr(step, f)).all() for a, f in zip(arrays, FIELDS, strict=True))


@pytest.mark.parametrize("field", FIELDS)
def test_an_unfit_out_is_refused_by_name_and_changes_nothing(field):
    env = fh.BatchEnv(fh.Euchre(), 4, seed=1)
    step = env.reset()
    good, before = getattr(step, field), step.observation.copy()
    frozen = good.copy()
    frozen.flags.writeable = False
    strided = np.repeat(good, 2, axis=0)[::2]
    for bad in good[:3], good.astype(np.float64), frozen, strided, good.tolist(), None:
        with pytest.raises(fh.ForehandError, match=f"out.{field} must be"):
            env.step([24] * 4, out=dataclasses.replace(step, **{field: bad}))
    with pytest.raises(TypeError, match="out must be a BatchStep"):
        env.step([24] * 4, out=good)
    with pytest.raises(fh.IllegalActionError, match="table 3"):
        env.step([24, 24, 24, 0], out=step)
    assert (step.observation == before).all()
    assert not any(env.state(table).history for table in range(4))


def test_arrays_of_out_that_overlap_are_refused():
    env = fh.BatchEnv(fh.Euchre(), 4, seed=1)
    step = env.reset()
    with pytest.raises(fh.ForehandError, match=r"out\.done"):
        env.step([24] * 4, out=dataclasses.replace(step, done=step.mask.reshape(-1)[:4]))


@pytest.mark.parametrize(
    ("keywords", "error"),
    [
        ({"opponent": lambda view: 0}, TypeError),
        ({"opponent": Network}, TypeError),
        ({"matches": 1}, TypeError),
        ({"dtype": 8}, TypeError),
        ({"dtype": "float64"}, fh.ForehandError),
        ({"dtype": np.uint8}, fh.ForehandError),
    ],
)
def test_a_bad_option_is_refused_by_name(keywords, error):
    with pytest.raises(error, match=f"{next(iter(keywords))} must be"):
        fh.BatchEnv(fh.Euchre(), 2, **keywords)


def test_ctrl_c_stops_a_searching_opponent_and_changes_no_table(assert_interruptible):
    env = fh.BatchEnv(fh.Euchre(), 4, seed=1, opponent=PIMC(effort=10**6))
    env.reset()
    assert_interruptible(lambda: env.step([24] * 4))
    assert [env.state(i) for i in range(4)] == [fh.Euchre().deal(1, index=i) for i in range(4)]


@pytest.mark.parametrize("opponent", [Network(), PIMC(seed=1, effort=0.01)], ids=repr)
def test_of_two_threads_at_once_each_call_is_whole_or_refused(opponent):
    game, size, done, refusals = fh.Euchre(), 40, [], set()
    shared, alone = (fh.BatchEnv(game, size, seed=1, opponent=opponent) for _ in range(2))

    def work():
        for _ in range(15):
            try:
                done.append(shared.reset())
            except fh.ForehandError as error:
                refusals.add(str(error))

    threads = [threading.Thread(target=work) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert refusals <= {"another thread is using this BatchEnv"}
    expected = [alone.reset().observation.tobytes() for _ in done]
    assert sorted(step.observation.tobytes() for step in done) == sorted(expected) != []
