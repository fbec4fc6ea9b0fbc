"""`simulate`, `playout` and `rollouts`, beside the reference engine and OpenSpiel."""

import os
import statistics
import subprocess
import sys

import cpu_path
import fixed_options
import forehand as fh
import numpy as np
import pyspiel
import pytest
from cpu_path import LEADS, PLAY_OUTS, roll_out
from forehand import reference
from games.euchre.spiel import CARDS
from peers import EUCHRE, twin
from positions import first_leads, take
from timing import ONE_BY_ONE, Side, digits, duration, title

DEALS = 200_000
PATHS = ("scalar", "avx2", "avx512")
VECTOR_PATHS = PATHS[1 : PATHS.index(fh.cpu_path()) + 1]
# Options for forehand and for OpenSpiel, where their defaults differ. OpenSpiel draws the size of
# the hands evenly from one card to the most that leave an upcard.
SAME_DEALS = {"oh_hell": ({"max_cards": 12, "sequence": "up"}, {"players": 4})}


def simulating(game, deals, threads=1, name="forehand"):
    return Side(name, lambda: fh.simulate(game, deals, seed=1, threads=threads))


@pytest.mark.parametrize("name", fh.GAMES)
def test_simulate_beside_the_reference(compare, name):
    deals, plain = 1000, reference.game(name)
    peer = Side("reference", lambda: reference.simulate(plain, deals, seed=1))
    work = f"`simulate`, {title(name)}, a deal"
    ours, theirs = compare(work, simulating(fh.game(name), deals), peer, units=deals)
    error = ours.points.std(axis=0) * (2 / deals) ** 0.5
    assert (abs(ours.points.mean(axis=0) - theirs.points.mean(axis=0)) < 5 * error).all()


@pytest.mark.parametrize("batched", [False, True])
@pytest.mark.parametrize("name", ["euchre", "spades", "hearts", "oh_hell"])
def test_random_deals_beside_openspiel(compare, name, batched):
    our_options, their_options = SAME_DEALS.get(name, ({}, {}))
    deals, game, spiel = (
        10_000,
        fh.game(name, **our_options),
        pyspiel.load_game(name, their_options),
    )
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]

    def play(seed):
        state = game.deal(seed, index=seed)
        state.playout(seed)
        return state.points()

    def ours():
        if batched:
            return fh.simulate(game, deals, seed=1, threads=1).points
        return [play(seed) for seed in range(deals)]

    def theirs():
        return [pyspiel.evaluate_bots(spiel.new_initial_state(), bots, i) for i in range(deals)]

    work, peer = f"`deal` and `playout`, {title(name)}, a deal", "OpenSpiel `evaluate_bots`"
    if batched:
        work, peer = f"`simulate`, {title(name)}, a deal, all in one call", f"{peer}, {ONE_BY_ONE}"
    for scores in compare(work, Side("forehand", ours), Side(peer, theirs), units=deals):
        assert np.shape(scores) == (deals, 4)
        assert np.any(scores, axis=1).mean() > 0.9


def test_simulate_on_two_threads(compare):
    deals = 5 * DEALS
    two, one = (simulating(fh.Euchre(), deals, n, "one thread") for n in (2, 1))
    two, one = compare("`simulate`, Euchre, a deal, two threads", two, one, units=deals)
    assert (two.points == one.points).all()


def play_outs(tables, count):
    return count * sum(len(table.legal_actions()) for table in tables)


def test_rollouts_beside_openspiel(compare, clock):
    states, count = take(LEADS, first_leads(fh.Euchre())), 3000
    twins, searches = [twin(state) for state in states], []
    cards = len(states[0].legal_actions())
    # Python reaches OpenSpiel's evaluator only through a search, which evaluates the root and then
    # each card once. The root is work that `rollouts` does not do, so its share is not counted.
    evaluator = pyspiel.RandomRolloutEvaluator(count, 1)
    bot = pyspiel.MCTSBot(EUCHRE, evaluator, 2.0, 1 + cards, 100, False, 1, False)

    def theirs():
        start = clock()
        searches[:] = [bot.mcts_search(state) for state in twins]
        return (clock() - start) * cards / (1 + cards)

    means, _ = compare(
        f"`rollouts`, Euchre, {fh.cpu_path()}, a play-out",
        Side("forehand", lambda: roll_out(states, count)),
        Side("OpenSpiel `RandomRolloutEvaluator`", theirs, self_timed=True),
        units=play_outs(states, count),
    )
    for state, ours, root in zip(states, means, searches, strict=True):
        assert [child.explore_count for child in root.children] == [1] * cards
        values = {CARDS[child.action]: child.total_reward for child in root.children}
        assert ours == pytest.approx([values[str(c)] for c in state.legal_actions()], abs=0.25)


def rolling_out(name, path, clock, answers):
    """Play-outs on one CPU path. Their means go into `answers`."""

    def run():
        command = [sys.executable, cpu_path.__file__, name, clock.__name__]
        output = subprocess.check_output(command, env={**os.environ, "FOREHAND_CPU": path})
        used, seconds, answers[path] = output.decode().split(maxsplit=2)
        assert used == path
        return float(seconds)

    return Side("plain path" if path == "scalar" else path, run, self_timed=True)


@pytest.mark.parametrize(
    ("name", "path"),
    [("euchre", path) for path in VECTOR_PATHS]
    + [(name, path) for name in fh.GAMES if name != "euchre" for path in VECTOR_PATHS[-1:]],
)
def test_rollouts_beside_the_plain_path(compare, clock, name, path):
    answers, units = {}, play_outs(take(LEADS, first_leads(fh.game(name))), PLAY_OUTS)
    sides = (rolling_out(name, each, clock, answers) for each in (path, "scalar"))
    compare(f"`rollouts`, {title(name)}, {path}, a play-out", *sides, units=units)
    assert answers[path] == answers["scalar"]


@pytest.mark.parametrize("name", fh.GAMES)
def test_rollouts_from_a_view(figure, time_each, name):
    views, count = [state.view() for state in take(LEADS, first_leads(fh.game(name)))], 2000
    means, times = time_each(lambda tables: roll_out(tables, count), [views] * 5)
    assert list(map(len, means[-1])) == [len(view.legal_actions()) for view in views]
    seconds = statistics.median(times) / play_outs(views, count)
    figure(f"`rollouts` from a view, {title(name)}, a play-out", duration(seconds))


@pytest.mark.parametrize("function", ["simulate", "rollouts"])
def test_ten_times_the_work(figure, clock, function):
    state = next(first_leads(fh.Euchre()))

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
    long, short = map(statistics.median, zip(*rounds, strict=True))
    figure(f"`{function}`, Euchre, ten times the work", f"{digits(long / short)}× the time")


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
    figure("Peak memory of `rollouts`, 100 times the work", f"+{after - before} kB")


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return fixed_options.build(tmp_path_factory.mktemp("options"))


@pytest.mark.parametrize("name", fh.GAMES)
def test_the_cost_of_options(figure, programs, name):
    runs = [[fixed_options.run(program, name) for program in programs] for _ in range(15)]
    assert len({checksum for pair in runs for _, checksum in pair}) == 1
    usual, fixed = (statistics.median(pair[i][0] for pair in runs) for i in range(2))
    cost = usual / fixed - 1
    work = f"`simulate`, {title(name)}, beside a build with the options compiled out"
    figure(work, f"{cost:+.1%} time".replace("-", "−"))
