import copy
import pickle
import threading

import forehand as fh
import numpy as np
import pytest
from forehand.bots import PIMC, Heuristic
from harness import play_on, random_deal, random_game, random_state, steered_action

GAME = fh.Euchre()
PASS = GAME.id("pass")


def assert_shows(batch, states):
    game = batch.game
    assert list(batch) == states
    assert batch.to_act.tolist() == [-1 if s.is_over else s.to_act for s in states]
    assert [tuple(np.flatnonzero(row)) for row in batch.legal_mask()] == [
        state.legal_ids() for state in states
    ]
    blank = np.zeros(game.tensor_shape)
    assert (batch.tensor() == [blank if s.is_over else s.view().tensor() for s in states]).all()
    assert batch.points().tolist() == [list(state.points()) for state in states]
    assert batch.payoffs().tolist() == [list(state.payoffs()) for state in states]
    held = [
        [row, seat, game.id(card)]
        for row, state in enumerate(states)
        for seat in range(game.players)
        for card in state.hand(seat)
    ]
    assert np.argwhere(batch.hands()).tolist() == held


def test_it_steps_as_single_states_do(name, rng):
    for _ in range(5):
        game = random_game(name, rng)
        states = [game.deal(**random_deal(game, rng)) for _ in range(5)]
        batch = fh.StateBatch(states)
        while not all(state.is_over for state in states):
            assert_shows(batch, states)
            ids = [-1] * len(states)
            for row, state in enumerate(states):
                if not state.is_over and rng.random() < 0.9:
                    ids[row] = game.id(steered_action(state, rng))
                    state.apply(ids[row])
            batch.apply(rng.choice((list, np.array, np.int8))(ids))
        assert_shows(batch, states)


@pytest.mark.parametrize("count", [0, 3])
def test_the_arrays_have_their_shapes_and_types(count):
    batch = fh.StateBatch.deal(GAME, count)
    arrays = batch.to_act, batch.legal_mask(), batch.tensor(), batch.hands()
    arrays += batch.points(), batch.payoffs()
    assert {len(array) for array in arrays} == {len(batch)} == {count}
    assert [(array.shape[1:], array.dtype) for array in arrays] == [
        ((), np.int64),
        ((35,), bool),
        ((482,), np.float32),
        ((4, 24), bool),
        ((4,), np.int64),
        ((4,), np.float64),
    ]


def test_deal_gives_the_deals_of_the_seed_on_any_number_of_threads(name, rng):
    game, start = random_game(name, rng), 2**64 - 9000
    batch = fh.StateBatch.deal(game, 9000, seed=7, start=start, threads=3)
    for row in (0, 1, 2, 4095, 4096, 8999):
        assert batch[row] == game.deal(7, index=start + row)
    alone = fh.StateBatch.deal(game, 9000, seed=7, start=start, threads=1)
    assert (batch.hands() == alone.hands()).all()


def test_sample_batch_has_the_samples(name, rng):
    view = random_state(random_game(name, rng), rng).view(0)
    batch = view.sample_batch(20, 3)
    assert list(batch) == view.samples(20, 3)
    assert {state.view(0) for state in batch} == {view}
    one, three = (view.sample_batch(9000, 3, threads=threads).hands() for threads in (1, 3))
    assert (one == three).all()


def test_whatever_goes_in_or_comes_out_is_a_copy():
    states = [GAME.deal(1, index=index) for index in range(3)]
    before, batch = copy.deepcopy(states), fh.StateBatch(iter(states))
    parts = [batch.take([2, 2, -3]), batch[::-2], batch.copy(), copy.copy(batch)]
    parts.append(copy.deepcopy(batch))
    assert [list(part) for part in parts] == [[*before[2:] * 2, before[0]], before[::-2]] + [
        before
    ] * 3
    for other in (*parts, states[0], batch[0], batch[-1]):
        other.apply("pass")
    batch.hands().fill(False)
    assert_shows(batch, before)


@pytest.mark.parametrize("action", ["pass", fh.Call("pass"), PASS, np.int8(PASS)])
def test_one_action_goes_to_every_state(action):
    batch = fh.StateBatch.deal(GAME, 3, seed=1)
    batch.apply(action)
    assert list(batch) == [GAME.deal(1, index=index).child("pass") for index in range(3)]


@pytest.mark.parametrize(
    ("ids", "error", "message"),
    [
        ([PASS, -1, 0], fh.IllegalActionError, "state 2: seat 0 must make a call"),
        ([PASS, PASS, -1], fh.IllegalActionError, "state 1: the deal is over"),
        ("pass", fh.IllegalActionError, "state 1: the deal is over"),
        ([PASS, -1, 35], fh.IllegalActionError, "state 2: no action has the id 35"),
        ([PASS, -1, -2], fh.IllegalActionError, "state 2: no action has the id -2"),
        ([PASS, -1, -(10**30)], fh.IllegalActionError, "state 2"),
        (np.array([PASS, 2**64 - 1, PASS], np.uint64), fh.IllegalActionError, "state 1"),
        ([PASS, -1], fh.ForehandError, r"shape \(3,\)"),
        (np.full((3, 1), -1), fh.ForehandError, r"shape \(3,\)"),
        (np.full(3, -1.0), TypeError, "state 0"),
        ([PASS, -1, "pass"], TypeError, "state 2"),
        ([PASS, True, PASS], TypeError, "state 1"),
        (None, TypeError, "NoneType"),
        ("nonsense", fh.ForehandError, "nonsense"),
    ],
)
def test_a_refusal_names_the_row_and_changes_nothing(ids, error, message):
    states = [GAME.deal(1, index=index) for index in range(3)]
    states[1].playout(1)
    batch = fh.StateBatch(states)
    with pytest.raises(error, match=message):
        batch.apply(ids)
    assert list(batch) == states


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: fh.StateBatch([]), fh.ForehandError, "empty"),
        (lambda: fh.StateBatch(GAME.deal(1)), TypeError, "a list of states"),
        (lambda: fh.StateBatch([GAME.deal(1), GAME.match(1)]), TypeError, r"states\[1\]"),
        (lambda: fh.StateBatch([GAME.deal(1), fh.Pitch().deal(1)]), fh.ForehandError, r"\[1\]"),
        (
            lambda: fh.StateBatch([GAME.deal(1), fh.Euchre(target=5).deal(1)]),
            fh.ForehandError,
            r"states\[1\] .* other options",
        ),
        (lambda: fh.StateBatch.deal(GAME, 1_000_001), fh.ForehandError, "0 to 1000000"),
        (lambda: fh.StateBatch.deal(GAME, 2, start=2**64 - 1), fh.DealError, "start"),
        (lambda: GAME.deal(1).view().sample_batch(1_000_001), fh.ForehandError, "1000000"),
        (lambda: fh.StateBatch.deal(GAME, 2)[2], IndexError, "no state 2 in a batch of 2"),
        (lambda: fh.StateBatch.deal(GAME, 2).take([0, -3]), IndexError, "no state -3"),
        (lambda: fh.StateBatch.deal(GAME, 2).take([0, 0.0]), TypeError, "index 1"),
        (lambda: fh.StateBatch.deal(GAME, 2).take(range(10**30)), fh.ForehandError, "at most"),
    ],
)
def test_a_batch_that_cannot_be_is_refused(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_it_is_pickled_and_saved(name, rng, tmp_path):
    game = random_game(name, rng)
    states = [random_state(game, rng) for _ in range(4)]
    for count in (4, 0):
        batch = fh.StateBatch(states)[:count]
        again = pickle.loads(pickle.dumps(batch))
        assert (type(again), again.game, list(again)) == (fh.StateBatch, game, states[:count])
        fh.save(tmp_path / "deals.jsonl", batch)
        assert list(fh.load(tmp_path / "deals.jsonl")) == states[:count]


def test_the_solver_takes_a_batch(name, rng):
    game, states = random_game(name, rng), []
    while len(states) < 4:
        end = play_on(game.deal(**random_deal(game, rng)), rng)
        if end.tricks and (ending := end.at(max(len(end.history) - 6, 0))).phase == "play":
            states.append(ending)
    batch = fh.StateBatch(states)
    assert fh.solve_many(batch).tolist() == [fh.solve(state).value for state in states]
    assert fh.solve_moves(batch) == [fh.solve_moves(state) for state in states]


def test_ctrl_c_stops_a_play_out_and_changes_nothing(assert_interruptible):
    batch = fh.StateBatch.deal(GAME, 4, seed=1)
    assert_interruptible(lambda: batch.play_out(PIMC(effort=10**6), threads=2))
    assert list(batch) == [GAME.deal(1, index=index) for index in range(4)]


def test_a_reader_never_sees_half_of_another_threads_step():
    batch = fh.StateBatch.deal(fh.Spades(), 1, seed=1).take([0] * 5000)
    state = batch[0]

    def write():
        while not state.is_over:
            action = state.legal_actions()[0]
            state.apply(action)
            batch.apply(action)

    writer = threading.Thread(target=write)
    writer.start()
    is_writing = True
    while is_writing:
        is_writing = writer.is_alive()
        for array in batch.hands(), batch.legal_mask():
            assert (array == array[0]).all()
    writer.join()
    assert batch[-1] == state


def test_a_play_out_never_overwrites_another_threads_step():
    batch = fh.StateBatch.deal(GAME, 20_000, seed=1)
    refusals = []

    def attempt(call):
        try:
            call()
        except fh.ForehandError as error:
            refusals.append(str(error))

    other = threading.Thread(target=attempt, args=[lambda: batch.play_out(Heuristic(), threads=1)])
    other.start()
    attempt(lambda: batch.apply("order-alone"))
    other.join()
    firsts, is_over = {state.history[0][1] for state in batch[::100]}, (batch.to_act < 0).all()
    if not refusals:  # The step came first.
        assert firsts == {"order-alone"} and is_over
    elif "changed while" in refusals[0]:
        assert firsts == {"order-alone"} and not is_over
    else:
        assert "state 0: the deal is over" in refusals[0] and is_over
