"""The open-hand solver, beside the yardstick's plain solver and DDS."""

import os
import signal
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path

import forehand as fh
import pytest
from timing import Side, digits, duration

# With these calls every seat plays the cards that it was dealt, as in the yardstick.
CALLS = {"preference": "hand pass pass clubs play play", "pitch": "bid2 pass pass pass"}
HARD = "nil nil nil nil"


def after(state, calls):
    for call in calls.split():
        state.apply(call)
    return state


def first_leads(name, count):
    states = [fh.game(name).deal(1, index=index) for index in range(count)]
    if name in CALLS:
        return [after(state, CALLS[name]) for state in states]
    for state in states:
        after(state, "pass " * state.game.players)
        state.apply(state.legal_actions()[1])
    return states


def check(states, values, goal):
    """Plays out the best line of some of the states, and compares what the rules then award."""
    for state, value in list(zip(states, values, strict=True))[:: max(1, len(states) // 50)]:
        end, side = state.copy(), state.side(state.to_act)
        for card in fh.solve(state, goal=goal).line():
            end.apply(card)
        if goal == "tricks":
            assert value == sum(end.tricks_won[seat] for seat in side)
        else:
            assert value == statistics.fmean(end.payoffs()[seat] for seat in side)


@pytest.mark.parametrize(("name", "count"), [("euchre", 20_000), ("preference", 2_000)])
def test_tricks(compare, yardstick, name, count):
    states = first_leads(name, count)
    values, _ = compare(
        f"`solve_many`, {name}, tricks from the first lead",
        Side("forehand", lambda: fh.solve_many(states, goal="tricks", threads=1), count),
        yardstick(f"{name} open-hand solve"),
        target=3,
    )
    check(states, values, "tricks")


@pytest.mark.parametrize(
    ("name", "count", "least"),
    [
        ("euchre", 20_000, 0),
        ("preference", 500, 0),
        ("pitch", 500, 1000),
        ("klabberjass", 500, 1000),
    ],
)
def test_payoff(figure, clock, name, count, least):
    states, best = first_leads(name, count), float("inf")
    for _ in range(3):
        start = clock()
        values = fh.solve_many(states, threads=1)
        best = min(best, clock() - start)
    check(states, values, "payoff")
    figure(
        f"`solve_many`, {name}, payoff from the first lead",
        f"{digits(count / best)} a second",
        f"{least:,} a second" if least else "",
        count / best >= least,
    )


@pytest.mark.parametrize(("name", "count"), [("euchre", 40_000), ("preference", 3_000)])
def test_two_threads(compare, name, count):
    states = first_leads(name, count)
    two, one = compare(
        f"`solve_many`, {name}, tricks, two threads",
        Side("forehand", lambda: fh.solve_many(states, goal="tricks", threads=2), count),
        Side("one thread", lambda: fh.solve_many(states, goal="tricks", threads=1), count),
        target=1.7,
    )
    assert two.tolist() == one.tolist()


@pytest.fixture(scope="module")
def bridge():
    """Each deal as PBN, as a state for each declarer, and with each declarer's tricks in spades."""
    folder = os.environ.get("FOREHAND_TEST_DATA")
    if not folder:
        pytest.skip("FOREHAND_TEST_DATA is not set")
    lines = Path(folder, "bridge", "list100.txt").read_text().splitlines()
    texts = [line.split('"')[1] for line in lines if line.startswith("PBN")]
    tables = [list(map(int, line.split()[1:5])) for line in lines if line.startswith("TABLE")]

    def state(text, declarer):
        hands = [None] * 4
        for seat, hand in enumerate(text[2:].split(), "NESW".index(text[0])):
            suits = zip("SHDC", hand.split("."), strict=True)
            hands[seat % 4] = [rank + suit for suit, ranks in suits for rank in ranks]
        return after(fh.Spades(break_spades=False).deal(hands=hands, dealer=declarer), "bid3 " * 4)

    return texts, [[state(text, declarer) for declarer in range(4)] for text in texts], tables


@pytest.mark.parametrize("with_card", [False, True])
def test_spades_beside_dds(compare, bridge, with_card):
    pytest.importorskip("endplay")
    from endplay import _dds
    from endplay.dds.solve import SolveMode, solve_board
    from endplay.types import Deal, Denom, Player

    _dds.SetMaxThreads(1)
    texts, states, tables = bridge
    # One declarer a deal, so that neither solver has a table left from the same cards.
    states = [four[i % 4] for i, four in enumerate(states)]
    boards = [
        Deal(text, first=Player((i + 1) % 4), trump=Denom.spades) for i, text in enumerate(texts)
    ]

    def ours():
        if with_card:
            return [fh.solve(state, goal="tricks").value for state in states]
        return fh.solve_many(states, goal="tricks", threads=1).tolist()

    def theirs():
        return [next(iter(solve_board(board, SolveMode.OptimalOne)))[1] for board in boards]

    results = compare(
        f"`{'solve' if with_card else 'solve_many'}`, spades, tricks of 13, 100 bridge deals",
        Side("forehand", ours, len(states)),
        Side("DDS `SolveBoard`", theirs, len(boards)),
        target=0.5,
        rounds=1 if with_card else 2,
    )
    expected = [13 - table[i % 4] for i, table in enumerate(tables)]
    assert results == (expected, expected)


def test_every_declarer_of_the_bridge_deals(bridge):
    _, states, tables = bridge
    values = fh.solve_many([state for four in states for state in four], goal="tricks")
    assert (13 - values).reshape(-1, 4).tolist() == tables


@pytest.mark.parametrize(
    ("label", "calls", "bags"),
    [
        ("all bid 3", "bid3 bid3 bid3 bid3", 0),
        ("one nil", "nil bid4 bid3 bid4", 0),
        ("both teams a bag from the penalty", "bid3 bid3 bid3 bid2", 9),
    ],
)
def test_spades_payoff(figure, clock, label, calls, bags):
    times, limit = [], 1.0
    for index in range(9):
        state, start = after(fh.Spades().deal(1, index=index, bags=[bags] * 4), calls), clock()
        try:
            values = fh.solve_many([state], timeout=limit, threads=1)
        except TimeoutError:
            times.append(float("inf"))
        else:
            times.append(clock() - start)
            check([state], values, "payoff")
    median = statistics.median(times)
    figure(
        f"`solve_many`, spades, payoff of 13 tricks, {label} (median)",
        duration(median) if median <= limit else f"over {duration(limit)}",
    )


@pytest.mark.parametrize("by", ["timeout", "Ctrl-C"])
def test_stopping(figure, by):
    states = [after(fh.Spades(bag_limit=1).deal(1, index=index), HARD) for index in range(100)]
    wait, delays = 0.3, []
    for _ in range(3):
        due = time.perf_counter() + wait
        if by == "Ctrl-C":
            threading.Timer(wait, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(TimeoutError if by == "timeout" else KeyboardInterrupt):
            fh.solve_many(states, timeout=wait if by == "timeout" else 10)
        delays.append(time.perf_counter() - due)
    figure(f"The longest wait after a {by}", duration(max(delays)), "200 ms", max(delays) <= 0.2)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_memory(figure):
    script = f"""
import contextlib, re, forehand as fh
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
states = [fh.Spades(bag_limit=1).deal(1, index=index) for index in range(100)]
for state in states:
    for call in {HARD!r}.split():
        state.apply(call)
before = peak()
with contextlib.suppress(TimeoutError):
    fh.solve_moves(states, timeout=4, threads=1)
print(peak() - before)
"""
    megabytes = int(subprocess.check_output([sys.executable, "-c", script])) * 1024 / 1e6
    figure("Peak memory of a long solve", f"{digits(megabytes)} MB", "64 MB", megabytes <= 64)
