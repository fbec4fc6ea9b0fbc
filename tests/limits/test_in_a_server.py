"""What a long-lived process meets: threads, forks, Ctrl-C and a cap on memory."""

import copy
import gc
import os
import pickle
import random
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import forehand as fh
import pytest
from surface import members, parameters

unix = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork, signals and rlimits")

PRELUDE = """
import os, resource, signal, sys, time
import forehand as fh
from forehand import bots

game = fh.Spades()
state = game.deal(1)
for bid in "nil bid3 bid4 bid3".split():
    state.apply(bid)
view = state.view()
"""


def run(program):
    script = PRELUDE + textwrap.dedent(program)
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=200, env=env)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.fixture
def race():
    """Runs a function on four threads that the interpreter switches between all the time."""

    def start(work):
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(work, map(random.Random, range(4))))

    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield start
    sys.setswitchinterval(before)


def test_threads_share_a_state(race):
    state = fh.Spades().deal(1)

    def work(rng):
        net = 0
        for _ in range(600):
            try:
                if rng.random() < 0.45 or not (legal := state.legal_actions()):
                    state.undo()
                    net -= 1
                else:
                    state.apply(rng.choice(legal))
                    net += 1
            except fh.IllegalActionError:
                pass  # Another thread moved first.
            question = rng.choice([str, repr, fh.State.legal_mask, lambda s: (s.facts, s.tricks)])
            question(state)
            assert fh.from_dict(state.to_dict()).dealt == state.dealt
        return net

    assert sum(race(work)) == len(state.history)
    assert fh.from_dict(state.to_dict()) == state


def test_threads_share_a_match(race):
    match = fh.Preference().match(1, max_deals=40)

    def work(rng):
        taken = 0
        while legal := match.legal_actions():
            try:
                match.apply(rng.choice(legal))
                taken += 1
            except fh.IllegalActionError:
                assert len(match.deals) <= 40
            if rng.random() < 0.02:
                fh.from_dict(match.to_dict())
        return taken

    assert sum(race(work)) == sum(len(deal.history) for deal in match.deals)
    assert sum(match.scores) + match.pot == 0


@pytest.mark.parametrize("start", ["deal", "match"])
def test_the_collector_never_finds_a_table_in_use(start, name):
    """Before Python 3.12 any allocation can start a collection, which lets other threads run."""
    table, refusals, kept = getattr(fh.game(name), start)(1), set(), []
    for _ in range(12):
        table.apply(max(table.legal_actions(), key=lambda action: action != "pass"))

    def ask(member):
        value = getattr(table, member, None)
        if not callable(value):
            return value
        return value(*(0 for parameter in parameters(value) if "=" not in parameter))

    def meddle(*_):
        try:
            table.apply(-1)
        except Exception as error:
            refusals.add(type(error))

    changers = {"apply", "child", "playout", "undo"}
    questions = [
        lambda m=member: ask(m) for member in members(type(table)) if member not in changers
    ]
    questions += [lambda f=f: f(table) for f in (str, repr, pickle.dumps, copy.copy, copy.deepcopy)]
    questions += [lambda: table == 0, lambda: table != table]
    thresholds = gc.get_threshold()
    gc.collect()  # Empties the free lists, from which an allocation would start nothing.
    gc.callbacks.append(meddle)
    gc.set_threshold(1, 10**6, 10**6)
    try:
        for question in questions:
            # Every other allocation starts a collection, so a varying number of sets shifts which.
            kept += ([question(), *(set() for _ in range(turn % 3))] for turn in range(30))
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(meddle)
    assert refusals == {fh.IllegalActionError}


def test_threads_share_a_batch(race):
    env = fh.BatchEnv(fh.Spades(), 3000, seed=1)
    bids = [env.game.id("bid2")] * env.size

    def work(_):
        while True:
            try:
                return env.step(bids).to_act[0]
            except fh.ForehandError as error:
                assert "another thread" in str(error)

    assert sorted(race(work)) == [0, 1, 2, 3]
    assert {env.state(i).facts.bids for i in range(env.size)} == {(2, 2, 2, 2)}


@unix
def test_bulk_work_in_a_forked_child():
    program = """
        state.playout(1)
        late = state.at(36)

        def work():
            return (
                fh.simulate(game, 20_000, seed=1, threads=2).points.tolist(),
                fh.rollouts(view, 5000, seed=1, threads=2),
                fh.solve_many([late] * 50, threads=2).tolist(),
                fh.arena(game, bots.Heuristic(), bots.Random(), 200, seed=1, threads=2).mean,
                fh.BatchEnv(game, 3000, seed=1, threads=2).reset().observation.tobytes(),
            )

        in_parent = work()
        if os.fork() == 0:
            signal.alarm(100)
            os._exit(work() != in_parent)
        print(os.wait()[1])
    """
    assert run(program) == "0\n"


@unix
def test_a_child_forked_during_a_step_gets_a_whole_batch():
    program = """
        import threading, warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        env = fh.BatchEnv(game, 20_000, seed=1, threads=2)
        env.reset()
        stop = threading.Event()

        def keep_resetting():
            while not stop.is_set():
                env.reset()

        def is_whole():
            # Reset number n gives table i the deal n * size + i.
            first, last = env.state(0), env.state(env.size - 1)
            n = next(n for n in range(10**5) if game.deal(1, index=n * env.size) == first)
            env.reset()
            return last == game.deal(1, index=(n + 1) * env.size - 1)

        threading.Thread(target=keep_resetting).start()
        for _ in range(5):
            time.sleep(0.01)
            if os.fork() == 0:
                signal.alarm(100)
                try:
                    os._exit(not is_whole())
                finally:
                    os._exit(2)
            print(os.wait()[1])
        stop.set()
    """
    assert run(program).split() == ["0"] * 5


LONG_CALLS = [
    "fh.simulate(game, 30_000_000, threads=2)",
    "fh.rollouts(view, 10**9, threads=2)",
    "fh.rollouts(state, 10**9, threads=1)",
    "fh.solve_many([state] * 1000, threads=2)",
    "fh.solve_moves([state] * 1000, threads=1)",
    "fh.advise(view, effort=10**5)",
    "bots.PIMC(effort=10**5)(view)",
    "bots.ISMCTS(effort=10**5)(view)",
    "fh.arena(game, bots.strongest(game, effort=10**4), bots.Random(), 100, threads=2)",
    "fh.arena_matches(game, bots.Random(), bots.Random(), 10**8, threads=2)",
]


@unix
def test_ctrl_c_stops_long_work():
    """Each call would take from seconds to days. How soon it stops is in the benchmarks."""
    program = f"""
        import numpy
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        for call in {LONG_CALLS}:
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            start = time.process_time()
            try:
                eval(compile(call, "call", "eval"))
            except KeyboardInterrupt:
                print(time.process_time() - start < 3)
    """
    assert run(program).split() == ["True"] * len(LONG_CALLS)


@unix
@pytest.mark.parametrize(
    "bot",
    [
        "bots.strongest(game, effort=10**5)",
        "lambda view: fh.advise(view, effort=10**5)[0].action",
        "lambda view: time.sleep(0.2) or view.legal_actions()[0]",
    ],
)
def test_ctrl_c_stops_an_arena_on_a_thread_pool(bot):
    """Leaving the pool waits for its threads, which would otherwise play on for hours."""
    program = f"""
        import faulthandler
        from concurrent.futures import ThreadPoolExecutor
        faulthandler.dump_traceback_later(30, exit=True)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        with ThreadPoolExecutor(2) as pool:
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            try:
                fh.arena(game, {bot}, bots.Random(), 10**4, seed=1, executor=pool)
            except KeyboardInterrupt:
                print(fh.arena(game, bots.Random(), bots.Random(), 9, executor=pool).count)
    """
    assert run(program) == "9\n"


HUNGRY_CALLS = {
    "copy": "[match.copy() for _ in range(10**4)]",
    "deepcopy": "[copy.deepcopy(match) for _ in range(10**4)]",
    "deals": "[match.deals for _ in range(10**4)]",
    "apply": "play(endless.match(1, max_deals=10**5), 10**8)",
    "arena": "fh.arena_matches(endless, quick, quick, 1, max_deals=10**5, threads=1)",
    "text": "state.apply(long_text)",
    "tree": "bots.ISMCTS(effort=1000)(view)",
    "tables": "fh.solve_many(hard, threads=1)",
    "answers": "[fh.solve_moves([late] * 2000, threads=1) for _ in range(10**4)]",
}


@pytest.mark.skipif(sys.platform != "linux", reason="reads the process's size from /proc")
@pytest.mark.parametrize("call", HUNGRY_CALLS)
def test_running_out_of_memory_raises(call):
    program = f"""
        import copy, numpy
        endless, quick = fh.Preference(), bots.Random()

        def play(match, actions):
            for _ in range(actions):
                match.apply(match.legal_actions()[0])

        match, late = endless.match(1, max_deals=10**5), state.copy()
        play(match, 30_000)
        play(late, 47)
        long_text = "x" * 10**7
        hard = [game.deal(seed) for seed in range(100)]
        for deal in hard:
            play(deal, 4)
        with open("/proc/self/statm") as file:
            size = int(file.read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (size + 2**20, resource.RLIM_INFINITY))
        try:
            {HUNGRY_CALLS[call]}
        except MemoryError:
            print("raised")
    """
    assert run(program) == "raised\n"


@unix
def test_limits_hold_under_a_memory_cap():
    program = """
        import itertools, numpy
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        for call in [
            lambda: fh.simulate(game, 10**15),
            lambda: fh.simulate(game, 10**8),
            lambda: fh.simulate(game, 10, threads=10**6),
            lambda: fh.rollouts(view, 10**18),
            lambda: view.samples(10**9),
            lambda: fh.solve_many(itertools.repeat(state)),
            lambda: fh.BatchEnv(game, 10**9),
            lambda: [fh.BatchEnv(game, 65_536) for _ in range(40)],
            lambda: fh.arena(game, bots.Random(), bots.Random(), 10**15),
            lambda: bots.ISMCTS(effort=1e12),
            lambda: game.match(max_deals=10**9),
            lambda: game.deal(scores=itertools.count()),
        ]:
            try:
                call()
            except fh.ForehandError:
                print("refused")
        print(len(fh.simulate(game, 200_000, threads=1024).declarer))
    """
    assert run(program).split() == ["refused"] * 12 + ["200000"]
