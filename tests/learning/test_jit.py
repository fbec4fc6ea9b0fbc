import gc
import os
import subprocess
import sys
import threading

import forehand as fh
import numpy as np
import pytest
from harness import random_deal, random_game, steered_action

numba = pytest.importorskip("numba")
jit = fh.jit

GAME = fh.Euchre()
PASS = GAME.id("pass")


@numba.njit(nogil=True)
def read(batch, i, seat, out):
    return (
        jit.to_act(batch, i),
        jit.legal_ids(batch, i, out),
        jit.payoff(batch, i, seat),
        jit.hand(batch, i, seat),
    )


@numba.njit
def key(batch, i):
    return jit.key(batch, i)


@numba.njit(nogil=True)
def apply(batch, i, id):
    jit.apply(batch, i, id)


@numba.njit
def copy(batch, source, target):
    jit.copy(batch, source, target)


@numba.njit
def deal(batch, i, seed, index):
    jit.deal(batch, i, seed, index)


@pytest.fixture(params=["compiled", "plain"])
def run(request):
    """Calls one of the functions above, as Numba compiles it or as Python runs it."""
    is_plain = request.param == "plain"
    return lambda function, *arguments: (function.py_func if is_plain else function)(*arguments)


def fresh(count=3):
    return fh.StateBatch.deal(GAME, count, seed=1)


def room():
    return np.full(len(GAME.actions), -7)


def test_it_steps_as_a_single_state_does(name, rng, run):
    for _ in range(3):
        game, keys = random_game(name, rng), {}
        state = game.deal(**random_deal(game, rng))
        batch, row, out = fh.StateBatch([state, game.deal(1)]), 0, np.zeros(200, np.int64)
        while True:
            assert batch[row] == state
            seat = rng.randrange(game.players)
            to_act, count, payoff, hand = run(read, batch, row, seat, out)
            assert to_act == (-1 if state.is_over else state.to_act)
            assert tuple(out[:count]) == state.legal_ids()
            assert payoff == state.payoffs()[seat]
            assert hand == sum(1 << game.id(card) for card in state.hand(seat))
            if state.is_over:
                break
            view = state.view()
            keys[view.key()] = run(key, batch, row)
            assert key(view.sample_batch(1, 1), 0) == keys[view.key()]
            id = game.id(steered_action(state, rng))
            run(copy, batch, row, 1 - row)
            run(apply, batch, 1 - row, id)
            assert batch[row] == state
            state.apply(id)
            row = 1 - row
        assert len(set(keys.values())) == len(keys)
        seed, index = rng.getrandbits(64), rng.getrandbits(64)
        run(deal, batch, 1, np.uint64(seed), np.uint64(index))
        assert batch[1] == game.deal(seed, index=index)


def test_ids_beyond_the_first_word_are_given(run):
    game = fh.Spades(players=3, partnerships=False, top_trumps="jokers")
    state, out = game.deal(1), np.zeros(200, np.int64)
    count = run(read, fh.StateBatch([state]), 0, 0, out)[1]
    assert tuple(out[:count]) == state.legal_ids()
    assert out[0] < 64 < out[count - 1]


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (fh.Euchre().deal(1), 0x8994FAB3728A669C),
        (fh.Euchre().deal(1).child("order"), 0x00F5F9E9F8CF2130),
        (fh.Spades().deal(2).child("nil"), 0x74E0E4EE8B2117CA),
        (fh.Hearts().deal(3, index=1), 0x1F715538B1CD6FAF),
    ],
    ids=lambda value: "",
)
def test_keys_never_change(run, state, expected):
    assert run(key, fh.StateBatch([state]), 0) == expected


@pytest.mark.parametrize(
    ("function", "arguments", "error", "message"),
    [
        (read, (3, 0, room()), IndexError, "no state 3 "),
        (read, (-1, 0, room()), IndexError, "no state -1 "),
        (read, (0, 4, room()), fh.DealError, "state 0: there is no seat 4"),
        (read, (0, -1, room()), fh.DealError, "no seat -1"),
        (read, (2, 0, room()[:2]), fh.ForehandError, "state 2: out is too short for its 3 "),
        (key, (3,), IndexError, "no state 3 "),
        (key, (1,), fh.DealError, "state 1: the deal is over"),
        (apply, (2**63 - 1, PASS), IndexError, "no state"),
        (apply, (2, 0), fh.IllegalActionError, "state 2: .* id 0 is not legal"),
        (apply, (1, PASS), fh.IllegalActionError, "state 1: .* not legal"),
        (apply, (0, 35), fh.IllegalActionError, "state 0: no action has the id 35"),
        (apply, (0, -1), fh.IllegalActionError, "no action has the id -1"),
        (apply, (0, 2**32 + PASS), fh.IllegalActionError, "no action has the id"),
        (apply, (np.int8(-128), np.uint8(PASS)), IndexError, "no state -128 "),
        (apply, (np.uint32(0), np.uint64(2**64 - 1)), fh.IllegalActionError, str(2**64 - 1)),
        (copy, (3, 0), IndexError, "no state 3 "),
        (copy, (0, -(2**63)), IndexError, f"no state {-(2**63)} "),
        (deal, (3, 1, 1), IndexError, "no state 3 "),
        (deal, (0, -1, 1), fh.DealError, "state 0: seed and index"),
        (deal, (0, 1, -1), fh.DealError, "state 0: seed and index"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_bad_number_raises_and_changes_nothing(run, function, arguments, error, message):
    states = list(fresh())
    states[1].playout(1)
    batch = fh.StateBatch(states)
    with pytest.raises(error, match=message) as caught:
        run(function, batch, *arguments)
    assert type(caught.value) is error
    assert list(batch) == states


def test_python_integers_too_large_for_numba_are_refused():
    for call, error in (
        (lambda: jit.to_act(fresh(), 10**5000), IndexError),
        (lambda: jit.apply(fresh(), 0, 2**64 + PASS), fh.IllegalActionError),
        (lambda: jit.deal(fresh(), 0, 2**64, 0), fh.DealError),
    ):
        with pytest.raises(error, match="state"):
            call()


def test_only_the_ids_own_cells_of_out_are_written(run):
    cells = room()
    assert run(read, fresh(), 0, 0, cells[5:0:-2])[1] == 3
    assert cells.tolist() == [-7, PASS + 2, -7, PASS + 1, -7, PASS] + [-7] * 29
    cells = room()
    with pytest.raises(fh.ForehandError, match="too short"):
        run(read, fresh(), 0, 0, cells[:2])
    assert (cells == -7).all()


def test_a_wrong_type_is_refused(run):
    frozen = room()
    frozen.flags.writeable = False
    errors = TypeError, numba.TypingError
    for out in frozen, room().astype(np.int32), room()[None]:
        with pytest.raises(errors, match="out must be a writable int64 array"):
            run(read, fresh(), 0, 0, out)
    for number in 0.0, True:
        with pytest.raises(errors, match="must be an integer"):
            run(key, fresh(), number)
    with pytest.raises(errors, match="batch must be a StateBatch"):
        run(key, fresh()._jit_address(), 0)


def test_compiled_code_may_catch_a_refusal():
    @numba.njit
    def attempt(batch, id):
        try:
            jit.apply(batch, 0, id)
        except Exception:
            return False
        return True

    assert [attempt(fresh(), id) for id in (0, PASS)] == [False, True]


def test_a_batch_lives_for_as_long_as_compiled_code_has_it_and_no_longer():
    @numba.njit
    def seats(batch):
        for row in range(len(batch)):
            yield jit.to_act(batch, row), batch

    game = fh.Euchre()
    batch = fh.StateBatch.deal(game, 3)
    batch.apply([-1, PASS, -1])
    # A batch holds its game, whose count of references therefore tells whether the batch is alive.
    with_batch, identity, running = sys.getrefcount(game), id(batch), seats(batch)
    del batch
    gc.collect()
    assert sys.getrefcount(game) == with_batch
    assert [(seat, id(batch)) for seat, batch in running] == [(s, identity) for s in (0, 1, 0)]
    del running
    gc.collect()
    assert sys.getrefcount(game) == with_batch - 1


def test_calls_leave_no_references_behind():
    batch, out = fresh(), room()
    read(batch, 0, 0, out)
    gc.collect()
    before = sys.getrefcount(batch), sys.getrefcount(out)
    for _ in range(100):
        read(batch, 0, 0, out)
    assert (sys.getrefcount(batch), sys.getrefcount(out)) == before


def test_a_batch_that_was_never_set_or_is_a_global_is_refused():
    @numba.njit
    def unset(batch, is_set):
        for _ in range(is_set):
            other = batch
        return jit.to_act(other, 0)

    batch = fresh()
    assert unset(batch, 1) == 0
    with pytest.raises(fh.ForehandError, match="never set"):
        unset(batch, 0)
    with pytest.raises(numba.TypingError, match="pass a StateBatch as an argument"):
        numba.njit(lambda: jit.to_act(batch, 0))()


@numba.njit(nogil=True)
def play(batch, row, deals):
    """Plays the first legal ids in some deals, and sums seat 0's payoffs."""
    ids, total = np.empty(64, np.int64), 0.0
    for index in range(deals):
        jit.deal(batch, row, 5, index)
        while jit.legal_ids(batch, row, ids):
            jit.apply(batch, row, ids[0])
        total += jit.payoff(batch, row, 0)
    return total


def test_threads_without_the_gil_share_a_batch_with_python():
    batch, totals = fresh(), []
    expected = play(batch, 0, 5000)
    work = lambda row: totals.append(play(batch, row, 5000))  # noqa: E731
    threads = [threading.Thread(target=work, args=[row]) for row in (0, 1)]
    for thread in threads:
        thread.start()
    while any(thread.is_alive() for thread in threads):
        # A state seen half changed would not replay.
        assert all(fh.from_dict(state.to_dict()) == state for state in batch.copy())
        assert batch.hands().sum(axis=1).max() <= 1
        batch.apply([-1] * 3)
    assert totals == [expected] * 2


PROGRAM = """
import forehand as fh, numba
from forehand import jit

@numba.njit(cache=True, parallel=True)
def pass_all(batch):
    for row in numba.prange(len(batch)):
        jit.apply(batch, row, 24)

@numba.njit(cache=True)
def seat(batch, row):
    return jit.to_act(batch, row)

batch = fh.StateBatch.deal(fh.Euchre(), 999)
pass_all(batch)
try:
    seat(batch, 999)
except IndexError as error:
    print(set(batch.to_act.tolist()), seat(batch, 0), error)
print(len(pass_all.stats.cache_hits), len(seat.stats.cache_hits))
"""


def test_prange_works_and_cached_code_runs_in_another_process(tmp_path):
    # Numba's pool of threads would make the later forks of this process unsafe.
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-W", "error", tmp_path / "program.py"]
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_NUM_THREADS": "2"}
    for hits in "0 0", "1 1":
        lines = subprocess.check_output(command, env=env, text=True).splitlines()
        assert lines == ["{1} 1 there is no state 999 in this batch", hits]
