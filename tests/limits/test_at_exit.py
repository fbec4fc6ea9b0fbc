"""Python may exit while daemon threads are inside native calls."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import gc, itertools, pickle, sys, threading, time
import forehand as fh
from forehand import bots

game = fh.Spades()
state, match = game.deal(1), game.match(1)
for _ in range(30):
    state.apply(state.legal_actions()[-1])
view = state.view()
quick = bots.Random()
{setup}
begun = threading.Event()

def dawdle(*_):
    begun.set()
    while True:
        time.sleep(0.001)

def slow_items():
    yield dawdle()

class Slow:
    __index__ = __float__ = dawdle

class Garbage:
    __del__ = dawdle

def collect_inside_a_call():
    garbage = Garbage()
    garbage.cycle = garbage
    del garbage
    return [state.history for _ in range(1000)]

class Lingers:
    # Gives the other threads their turn once the interpreter has begun to shut down.
    def __del__(self, sleep=time.sleep):
        sleep(0.05)

def repeat(call):
    for count in itertools.count():
        call()
        if count == 20:
            begun.set()

sys.lingers = Lingers()
for _ in range(3):
    threading.Thread(target=repeat, args=[lambda: {call}], daemon=True).start()
begun.wait({wait})
"""

CALLS = [
    "view.to_dict()",
    "str(view)",
    "view.facts",
    "state.tricks",
    "pickle.dumps(match)",
    "state._repr_svg_()",
    "view.tensor()",
    "fh.BatchEnv(game, 2000, threads=2).reset()",
    "fh.arena(game, quick, quick, 10**9, threads=2, progress=dawdle)",
    "fh.CardSet(slow_items())",
    "fh.solve_many(slow_items())",
    "state.apply(Slow())",
    "fh.advise(view, effort=Slow())",
    "fh.solve(state, timeout=Slow())",
    "collect_inside_a_call()",
]


def exit_during(call, wait=60):
    setup = "import numpy" if "tensor" in call or "Batch" in call else ""
    program = PROGRAM.format(call=call, wait=wait, setup=setup)
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=99, env=env)
    return done.returncode, done.stderr.decode()


@pytest.mark.parametrize("call", CALLS)
def test_exit_during_a_call_that_runs_python_code(call):
    assert exit_during(call) == (0, "")


@pytest.mark.parametrize("call", ["fh.rollouts(view, 10**11, threads=2)", "fh.rollouts(view, 50)"])
def test_exit_during_work_without_the_gil(call):
    assert exit_during(call, wait=0.1) == (0, "")
