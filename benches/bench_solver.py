"""The open-hand solver, alone and beside DDS."""

import signal
import statistics
import subprocess
import sys
import threading
import time
from itertools import islice

import forehand as fh
import pytest
from endplay import _dds
from endplay.dds.solve import SolveMode, solve_board
from endplay.types import Deal, Denom, Player
from positions import after_tricks, first_leads, take
from timing import Row, Side, digits, duration, title

TIMEOUT = 5.0  # The seconds that one solve may take.
BUDGET = 30.0  # A row starts no further solve after this many seconds.
HARD = "nil nil nil nil"  # Nobody would bid this. It makes solves that last until they are stopped.


def after(state, calls):
    for call in calls.split():
        state.apply(call)
    return state


def check(state, value):
    """Plays out the best line, and compares what the rules then award."""
    end, side = state.copy(), state.side(state.to_act)
    for card in fh.solve(state).line(timeout=BUDGET):
        end.apply(card)
    assert value == statistics.fmean(end.payoffs()[seat] for seat in side)


def pbn(state):
    """The hands in Portable Bridge Notation, with seat 0 as North."""

    def holding(hand, suit):
        return "".join(rank for rank in "AKQJT98765432" if rank + suit in map(str, hand))

    return "N:" + " ".join(".".join(holding(hand, suit) for suit in "SHDC") for hand in state.dealt)


@pytest.mark.parametrize(
    ("label", "trump", "denomination"),
    [("with trumps", "spades", Denom.spades), ("at no trump", None, Denom.nt)],
)
def test_beside_dds(rows, spread, clock, label, trump, denomination):
    _dds.SetMaxThreads(1)
    game, ours, theirs = fh.Spades(), [], []
    # Each deal is solved once, as DDS would keep its table for the same cards.
    for state in take(200, first_leads(game)):
        leader, side = state.to_act, state.side(state.to_act)
        board = Deal(pbn(state), first=Player(leader), trump=denomination)
        start = clock()
        solution = fh.solve_layout(game, state.dealt, trump=trump, leader=leader, side=side)
        middle = clock()
        solved = solve_board(board, SolveMode.OptimalOne)
        theirs.append(clock() - middle)
        ours.append(middle - start)
        assert solution.value == next(iter(solved))[1]
    work, peer = f"`solve_layout`, 13 tricks {label}", "DDS `SolveBoard`"
    rows.append(Row.beside(f"{work}, mean", statistics.fmean(ours), peer, statistics.fmean(theirs)))
    spread(work, ours)
    spread(f"{peer}, the same deals", theirs)


@pytest.mark.parametrize(
    ("name", "count"),
    [("euchre", 20_000), ("pitch", 1000), ("preference", 1000), ("klabberjass", 1000)],
)
def test_many_payoffs(figure, time_each, name, count):
    states = take(count, first_leads(fh.game(name)))
    values, times = time_each(lambda batch: fh.solve_many(batch, threads=1), [states] * 3)
    for index in range(0, count, count // 20):
        check(states[index], values[-1][index])
    figure(f"`solve_many`, {title(name)}, payoff, mean", duration(statistics.median(times) / count))


@pytest.mark.parametrize(("name", "count"), [("euchre", 40_000), ("preference", 3_000)])
def test_two_threads(compare, name, count):
    states = take(count, first_leads(fh.game(name)))
    two, one = compare(
        f"`solve_many`, {title(name)}, tricks, mean, two threads",
        Side("forehand", lambda: fh.solve_many(states, goal="tricks", threads=2)),
        Side("one thread", lambda: fh.solve_many(states, goal="tricks", threads=1)),
        units=count,
    )
    assert two.tolist() == one.tolist()


def has_a_nil(state):
    return any(str(call) == "nil" for _, call in state.history)


# What a row is called, the most deals that it solves, and where they come from.
PAYOFFS = [
    ("Euchre", 1000, first_leads(fh.Euchre())),
    ("Pitch", 1000, first_leads(fh.Pitch())),
    ("Pitch for seven", 200, first_leads(fh.Pitch(players=7))),
    ("Pitch for eight", 50, first_leads(fh.Pitch(players=8))),
    ("Préférence", 1000, first_leads(fh.Preference())),
    ("Klabberjass", 1000, first_leads(fh.Klabberjass())),
    ("Spades without a nil", 100, (s for s in first_leads(fh.Spades()) if not has_a_nil(s))),
    ("Spades with a nil", 100, filter(has_a_nil, first_leads(fh.Spades()))),
    ("Spades with 9 and 8 bags", 100, first_leads(fh.Spades(), bags=[9, 8, 9, 8])),
    ("Hearts, the last eight tricks", 500, after_tricks(fh.Hearts(), 5)),
    ("Hearts, the last ten tricks", 30, after_tricks(fh.Hearts(), 3)),
    ("Oh Hell, ten cards", 50, first_leads(fh.OhHell(), number=0)),
    ("Oh Hell for seven, five cards", 50, first_leads(fh.OhHell(players=7), number=2)),
]


@pytest.mark.parametrize(("label", "count", "states"), PAYOFFS, ids=[row[0] for row in PAYOFFS])
def test_one_payoff(spread, clock, label, count, states):
    times, solved, deadline = [], [], time.perf_counter() + BUDGET
    for state in islice(states, count):
        start = clock()
        try:
            value = fh.solve(state, timeout=TIMEOUT).value
        except TimeoutError:
            times.append(TIMEOUT)
        else:
            times.append(clock() - start)
            solved.append((times[-1], state, value))
        if time.perf_counter() > deadline:
            break
    # A line takes a search for every card, so only the quickest deals are checked.
    for _, state, value in sorted(solved, key=lambda entry: entry[0])[: 1 + len(solved) // 10]:
        check(state, value)
    spread(f"`solve`, {label}, payoff", times, limit=TIMEOUT)


@pytest.mark.parametrize("by", ["timeout", "Ctrl-C"])
def test_stopping(figure, by):
    states = [after(fh.Spades(bag_limit=1).deal(1, index=index), HARD) for index in range(100)]
    wait, delays = 0.3, []
    # A run in the background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for _ in range(3):
        due = time.perf_counter() + wait
        if by == "Ctrl-C":
            threading.Timer(wait, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(TimeoutError if by == "timeout" else KeyboardInterrupt):
            fh.solve_many(states, timeout=wait if by == "timeout" else 10)
        delays.append(time.perf_counter() - due)
    figure(f"The wait after a {by}, worst of {len(delays)}", duration(max(delays)))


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
    figure("Peak memory of four seconds of hard solves", f"{digits(megabytes)} MB")
