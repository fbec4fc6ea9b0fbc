"""Single calls from Python, memory and import time."""

import compileall
import random
import statistics
import subprocess
import sys

import forehand as fh
from games.euchre.spiel import CARDS
from peers import mid_play, spiel_deal
from timing import Side, duration

STATES, ROUNDS = 2000, 101


def test_legal_actions(compare):
    def side(name, states):
        def run():
            for state in states:
                legal = state.legal_actions()
            return legal

        return Side(name, run)

    ours, theirs = mid_play(STATES)
    sides = side("forehand", ours), side("OpenSpiel", theirs)
    cards, ids = compare("Euchre `legal_actions()`", *sides, units=STATES, rounds=ROUNDS)
    assert set(map(str, cards)) == {CARDS[card] for card in ids}


def test_apply(compare, clock):
    states, twins = mid_play(STATES)
    ours = [(state, state.legal_actions()[0]) for state in states]
    theirs = [(twin, CARDS.index(str(card))) for twin, (_, card) in zip(twins, ours, strict=True)]

    def run_ours():
        moves = [(state.copy(), action) for state, action in ours]
        start = clock()
        for state, action in moves:
            state.apply(action)
        seconds = clock() - start
        assert state.history[-1][1] == action
        return seconds

    def run_theirs():
        moves = [(state.clone(), action) for state, action in theirs]
        start = clock()
        for state, action in moves:
            state.apply_action(action)
        seconds = clock() - start
        assert state.history()[-1] == action
        return seconds

    compare(
        "Euchre checked `apply()`",
        Side("forehand", run_ours, self_timed=True),
        Side("OpenSpiel, unchecked", run_theirs, self_timed=True),
        units=STATES,
        rounds=ROUNDS,
    )


def test_copy(compare):
    ours, theirs = mid_play(STATES)

    def run_ours():
        for state in ours:
            twin = state.copy()
        return twin

    def run_theirs():
        for state in theirs:
            twin = state.clone()
        return twin

    sides = Side("forehand", run_ours), Side("OpenSpiel", run_theirs)
    copied, cloned = compare("Euchre `copy()`", *sides, units=STATES, rounds=ROUNDS)
    assert (copied, cloned.history()) == (ours[-1], theirs[-1].history())


def test_python_loop(compare):
    deals, game = 2000, fh.Euchre()

    def run_ours():
        for seed in range(deals):
            state = game.deal(seed=seed)
            while not state.is_over:
                state.apply(random.choice(state.legal_actions()))
        return state.points()

    def run_theirs():
        for _ in range(deals):
            state = spiel_deal()
            while not state.is_terminal():
                state.apply_action(random.choice(state.legal_actions()))
        return state.returns()

    sides = Side("forehand", run_ours), Side("OpenSpiel", run_theirs)
    work = "Euchre, a random deal in a Python loop"
    points, returns = compare(work, *sides, units=deals, rounds=9)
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
    figure("A mid-deal `State`, resident in a list", f"{size:.0f} bytes")


def test_simulate_memory(figure):
    deals = 5_000_000
    size = growth("fh.simulate(fh.Euchre(), 10_000)", f"fh.simulate(fh.Euchre(), {deals})") / deals
    assert size > 30
    figure("Peak memory of `simulate`, a deal of Euchre", f"{size:.1f} bytes")


def start_up(work):
    program = f"import time; t = time.perf_counter(); {work}; print(time.perf_counter() - t)"
    return statistics.median(fresh(program) for _ in range(11))


def test_import_time(figure):
    compileall.compile_dir(fh.__path__[0], quiet=1)  # As pip does when it installs a wheel.
    bare, ready = start_up("import forehand"), start_up("import forehand; forehand.Euchre().deal()")
    assert 0 < bare < ready
    figure("`import forehand`", duration(bare))
    figure("The same and a first deal, which loads the games", duration(ready))
