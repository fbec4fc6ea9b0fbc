"""Single calls from Python, memory and import time."""

import compileall
import random
import subprocess
import sys

import forehand as fh
import pyspiel
from peers import our_mid_play, spiel_deal, spiel_mid_play
from timing import Side, duration

STATES, REPEATS = 200, 100


def test_legal_actions(compare):
    def side(name, states):
        def run():
            for state in states:
                legal = state.legal_actions()
            return legal

        return Side(name, run, len(states))

    ours, theirs = our_mid_play(STATES) * REPEATS, spiel_mid_play(STATES) * REPEATS
    sides = side("forehand", ours), side("OpenSpiel", theirs)
    assert all(compare("Euchre `legal_actions()`", *sides, target=4, rounds=25))


def test_apply(compare, clock):
    ours = [(state, state.legal_actions()[0]) for state in our_mid_play(STATES)]
    theirs = [(state, state.legal_actions()[0]) for state in spiel_mid_play(STATES)]

    def run_ours():
        moves = [(state.copy(), action) for state, action in ours * 10]
        start = clock()
        for state, action in moves:
            state.apply(action)
        seconds = clock() - start
        assert state.history[-1][1] == action
        return seconds

    def run_theirs():
        moves = [(state.clone(), action) for state, action in theirs * 10]
        start = clock()
        for state, action in moves:
            state.apply_action(action)
        seconds = clock() - start
        assert state.history()[-1] == action
        return seconds

    compare(
        "Euchre checked `apply()`",
        Side("forehand", run_ours, STATES * 10, self_timed=True),
        Side("OpenSpiel, unchecked", run_theirs, STATES * 10, self_timed=True),
        target=2,
        rounds=50,
    )


def test_copy(compare):
    ours, theirs = our_mid_play(STATES) * REPEATS, spiel_mid_play(STATES) * REPEATS

    def run_ours():
        for state in ours:
            twin = state.copy()
        return twin

    def run_theirs():
        for state in theirs:
            twin = state.clone()
        return twin

    sides = Side("forehand", run_ours, len(ours)), Side("OpenSpiel", run_theirs, len(theirs))
    copied, cloned = compare("Euchre `copy()`", *sides, target=5, rounds=25)
    assert (copied, cloned.history()) == (ours[-1], theirs[-1].history())


def test_python_loop(compare):
    deals, game, spiel = 2000, fh.Euchre(), pyspiel.load_game("euchre")

    def run_ours():
        for seed in range(deals):
            state = game.deal(seed=seed)
            while not state.is_over:
                state.apply(random.choice(state.legal_actions()))
        return state.points()

    def run_theirs():
        for _ in range(deals):
            state = spiel_deal(spiel, random)
            while not state.is_terminal():
                state.apply_action(random.choice(state.legal_actions()))
        return state.returns()

    sides = Side("forehand", run_ours, deals), Side("OpenSpiel", run_theirs, deals)
    points, returns = compare("Euchre, a random deal in a Python loop", *sides, target=3, rounds=9)
    assert max(points) in (1, 2, 4)
    assert max(returns) in (1, 2, 4)


def fresh(program):
    """What a new interpreter prints, as a number."""
    return float(subprocess.check_output([sys.executable, "-c", program]))


def growth(setup, work):
    """The bytes by which `work` raises a new interpreter's peak of resident memory, on Linux."""
    peak = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) * 1024"
    return fresh(f"import forehand as fh; {setup}; a = {peak}; kept = {work}; print({peak} - a)")


def test_state_memory(figure):
    setup = "s = fh.Spades().deal(1); s.playout(1); s = s.at(30)"
    size = growth(setup, "[s.copy() for _ in range(200_000)]") / 200_000
    assert size > 64
    figure("A mid-deal `State`, resident in a list", f"{size:.0f} bytes", "under 600", size < 600)


def test_simulate_memory(figure):
    deals = 5_000_000
    size = growth("fh.simulate(fh.Euchre(), 10_000)", f"fh.simulate(fh.Euchre(), {deals})") / deals
    assert size > 30
    figure("Peak memory of `simulate`, a deal", f"{size:.1f} bytes", "its arrays: 37", size < 38.5)


def start_up(work):
    program = f"import time; t = time.perf_counter(); {work}; print(time.perf_counter() - t)"
    return min(fresh(program) for _ in range(10))


def test_import_time(figure):
    compileall.compile_dir(fh.__path__[0], quiet=1)  # As pip does when it installs a wheel.
    bare, ready = start_up("import forehand"), start_up("import forehand; forehand.Euchre().deal()")
    assert 0 < bare < ready
    figure("`import forehand`", duration(bare), "under 30 ms", bare < 0.03)
    figure("The same and a first deal, which loads the games", duration(ready))
