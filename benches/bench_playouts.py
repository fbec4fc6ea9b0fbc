"""`simulate` and `rollouts`, beside the reference engine, OpenSpiel and the yardstick."""

import os
import random
import subprocess
import sys
import time

import fixed_options
import forehand as fh
import numpy as np
import pyspiel
import pytest
from forehand import reference
from peers import spiel_deal
from timing import Side, digits

DEALS, PLAY_OUTS, LEADS = 200_000, 10_000, 10
PATHS = ("scalar", "avx2", "avx512")
VECTOR_PATHS = PATHS[1 : PATHS.index(fh.cpu_path()) + 1]
# The yardstick's line for as many bits as a path's vectors have.
YARDSTICK_LINES = {"avx2": "8 lanes", "avx512": "16 lanes"}


def simulating(game, deals=DEALS, threads=1, name="forehand"):
    return Side(name, lambda: fh.simulate(game, deals, seed=1, threads=threads), deals)


def assert_played(result, tricks):
    assert set(np.unique(result.tricks_won.sum(axis=1))) - {0} == {tricks}


@pytest.mark.parametrize("name", fh.GAMES)
def test_simulate_beside_the_reference(compare, name):
    deals, plain = 400, reference.game(name)
    peer = Side("reference", lambda: reference.simulate(plain, deals, seed=1), deals)
    work = f"`simulate`, {name}, a deal"
    ours, theirs = compare(work, simulating(fh.game(name)), peer, target=300, rounds=9)
    error = ours.points.std(axis=0) / deals**0.5
    assert (abs(ours.points.mean(axis=0) - theirs.points.mean(axis=0)) < 5 * error).all()


@pytest.mark.parametrize(("name", "tricks", "target"), [("euchre", 5, 40), ("spades", 13, 15)])
def test_simulate_beside_openspiel(compare, name, tricks, target):
    deals, game = 2000, pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]

    def theirs():
        return [pyspiel.evaluate_bots(game.new_initial_state(), bots, i) for i in range(deals)]

    peer = Side("OpenSpiel `evaluate_bots`", theirs, deals)
    work = f"`simulate`, {name}, a deal"
    ours, returns = compare(work, simulating(fh.game(name)), peer, target=target, rounds=9)
    assert_played(ours, tricks)
    assert np.any(returns)


def test_simulate_beside_the_yardstick(compare, yardstick):
    peer = yardstick("deal + random play")
    ours, _ = compare("`simulate`, euchre, a deal", simulating(fh.Euchre()), peer, target=0.8)
    assert_played(ours, 5)


def test_simulate_on_two_threads(compare):
    two, one = (simulating(fh.Euchre(), 10 * DEALS, n, "one thread") for n in (2, 1))
    two, one = compare("`simulate`, euchre, two threads", two, one, target=1.7, rounds=7)
    assert (two.points == one.points).all()


def first_leads(name):
    """Deals at the first lead, in which nobody sits out."""
    game, states, seed = fh.game(name), [], 0
    while len(states) < LEADS:
        state, seed = game.deal(seed), seed + 1
        state.playout(seed)
        if state.tricks and not state.sitting_out:
            states.append(state.at(len(state.history) - len(state.tricks) * game.players))
    return states


def roll_out(tables, count):
    return [list(fh.rollouts(table, count, seed=1, threads=1).values()) for table in tables]


def rolling_out(name, path, clock, answers):
    """Play-outs on one CPU path, which takes a new interpreter. Their means go into `answers`."""

    def run():
        command = [sys.executable, __file__, name, clock.__name__]
        output = subprocess.check_output(command, env={**os.environ, "FOREHAND_CPU": path})
        used, seconds, answers[path] = output.decode().split(maxsplit=2)
        assert used == path
        return float(seconds)

    return Side("plain path" if path == "scalar" else path, run, self_timed=True)


def print_one_path(name, clock):
    states, best = first_leads(name), float("inf")
    for _ in range(9):
        start = clock()
        means = roll_out(states, PLAY_OUTS)
        best = min(best, clock() - start)
    print(fh.cpu_path(), best / (sum(map(len, means)) * PLAY_OUTS), means)


@pytest.mark.parametrize(
    ("name", "path"),
    [("euchre", path) for path in VECTOR_PATHS]
    + [(name, path) for name in fh.GAMES if name != "euchre" for path in VECTOR_PATHS[-1:]],
)
def test_rollouts_beside_the_plain_path(compare, clock, name, path):
    answers = {}
    sides = (rolling_out(name, each, clock, answers) for each in (path, "scalar"))
    compare(f"`rollouts`, {name}, {path}, a play-out", *sides, target=3, rounds=7)
    assert answers[path] == answers["scalar"]


@pytest.mark.parametrize("path", ["scalar", *VECTOR_PATHS])
def test_rollouts_beside_the_yardstick(compare, clock, yardstick, path):
    answers, line = {}, YARDSTICK_LINES.get(path, "given deal, scalar")
    ours, peer = rolling_out("euchre", path, clock, answers), yardstick(line)
    target = None if path == "scalar" else 0.4
    compare(f"`rollouts`, euchre, {path}, a play-out", ours, peer, target=target, rounds=5)
    assert answers[path].strip() == str(roll_out(first_leads("euchre"), PLAY_OUTS))


@pytest.mark.parametrize("path", VECTOR_PATHS or ["scalar"])
def test_rollouts_beside_openspiel(compare, clock, path):
    game, count, simulations = pyspiel.load_game("euchre"), 5000, 5
    rng = random.Random(1)
    state = spiel_deal(game, rng)
    while state.current_phase() != pyspiel.euchre.Phase.PLAY or not all(state.active_players()):
        state = spiel_deal(game, rng) if state.is_terminal() else state
        state.apply_action(rng.choice(state.legal_actions()))
    # Each simulation ends in one evaluation, of a position at most one card past the first lead.
    bot = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(count, 1), 2.0, simulations)
    peer = Side("OpenSpiel `RandomRolloutEvaluator`", lambda: bot.step(state), count * simulations)
    ours, work = rolling_out("euchre", path, clock, {}), f"`rollouts`, euchre, {path}, a play-out"
    _, choice = compare(work, ours, peer, target=100, rounds=3)
    assert choice in state.legal_actions()


@pytest.mark.parametrize("name", fh.GAMES)
def test_rollouts_from_a_view(compare, name):
    states, count = first_leads(name), 2000
    views, total = [s.view() for s in states], count * sum(len(s.legal_actions()) for s in states)

    def one_by_one():
        for seed, view in enumerate(views * 100):
            view.sample(seed).playout(seed)

    ours = Side("forehand", lambda: roll_out(views, count), total)
    peer = Side("`view.sample()`, then `playout()`", one_by_one, 100 * LEADS)
    means, _ = compare(f"`rollouts` from a view, {name}, a play-out", ours, peer)
    assert list(map(len, means)) == [len(view.legal_actions()) for view in views]


@pytest.mark.parametrize("function", ["simulate", "rollouts"])
def test_ten_times_the_work(figure, clock, function):
    state = first_leads("euchre")[0]

    def work(count):
        if function == "simulate":
            result = fh.simulate(fh.Euchre(), count, threads=1)
            assert len(result.points) == count
        else:
            result = fh.rollouts(state, count, threads=1)
            assert tuple(result) == state.legal_actions()
        return result

    # Ten short runs meet as much noise as one long one. Their results are kept meanwhile, or they
    # would reuse one piece of memory while the long run paid the system for fresh pages.
    def seconds(counts):
        start = clock()
        results = [work(count) for count in counts]
        return (clock() - start) / len(results)

    rounds = [(seconds([10 * DEALS]), seconds([DEALS] * 10)) for _ in range(5)]
    ratio = min(long for long, _ in rounds) / min(short for _, short in rounds)
    row = f"`{function}`, euchre, ten times the work"
    figure(row, f"{digits(ratio)}× the time", "8.5× to 11.5×", 8.5 <= ratio <= 11.5)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_rollouts_memory(figure):
    program = """if True:
        import forehand as fh
        state = fh.Euchre().deal(1)
        for count in (10**4, 10**6):
            for table in (state, state.view()):
                assert len(fh.rollouts(table, count, threads=1)) == 3
            print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
    """
    before, after = map(int, subprocess.check_output([sys.executable, "-c", program]).split())
    growth = after - before
    figure(
        "Peak memory of `rollouts`, 100 times the work", f"+{growth} kB", "constant", growth < 256
    )


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return fixed_options.build(tmp_path_factory.mktemp("options"))


@pytest.mark.parametrize("name", fh.GAMES)
def test_the_cost_of_options(figure, programs, name):
    runs = [[fixed_options.run(program, name) for program in programs] for _ in range(31)]
    assert len({checksum for pair in runs for _, checksum in pair}) == 1
    usual, fixed = (min(pair[i][0] for pair in runs) for i in range(2))
    cost = usual / fixed - 1
    work = f"`simulate`, {name}, beside a build with the options compiled out"
    figure(work, f"{cost:+.1%}", "under +10%", cost < 0.1)


if __name__ == "__main__":
    print_one_path(sys.argv[1], getattr(time, sys.argv[2]))
