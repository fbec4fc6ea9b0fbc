"""Fixtures that time forehand beside a peer, and report the rows."""

from __future__ import annotations

import statistics
import time
from collections import defaultdict
from dataclasses import replace

import publish
import pytest
from forehand import _native
from timing import Row, Side, Spread, tables

ROWS = pytest.StashKey[dict[str, list[Row | Spread]]]()
BLOCKS = pytest.StashKey[dict[tuple[str, str], str]]()


def pytest_addoption(parser):
    parser.addoption("--write-docs", action="store_true", help="rewrite the tables in docs/")
    parser.addoption("--cpu-time", action="store_true", help="time by the process's CPU clock")


def pytest_configure(config):
    if _native.DEBUG:
        raise pytest.UsageError("benchmarks need a release build: run `make bench`")
    config.stash[ROWS], config.stash[BLOCKS] = defaultdict(list), {}


def pytest_terminal_summary(terminalreporter, config):
    blocks = {("performance.md", name): tables(rows) for name, rows in config.stash[ROWS].items()}
    blocks |= config.stash[BLOCKS]
    for (_, name), text in blocks.items():
        terminalreporter.section(name)
        terminalreporter.line(text)
    if config.getoption("--write-docs"):
        publish.write(blocks)


@pytest.fixture(scope="session")
def clock(pytestconfig):
    return time.process_time if pytestconfig.getoption("--cpu-time") else time.perf_counter


@pytest.fixture
def rows(request):
    return request.config.stash[ROWS][request.path.stem.removeprefix("bench_")]


@pytest.fixture
def figure(rows):
    return lambda work, measured: rows.append(Row(work, measured))


@pytest.fixture
def spread(rows):
    return lambda work, times, **options: rows.append(Spread(work, times, **options))


@pytest.fixture
def time_each(clock):
    def run(function, positions):
        results, times = [], []
        for position in positions:
            start = clock()
            results.append(function(position))
            times.append(clock() - start)
        return results, times

    return run


@pytest.fixture
def block(pytestconfig):
    def add(page, name, markdown):
        pytestconfig.stash[BLOCKS][page, name] = markdown

    return add


@pytest.fixture
def compare(benchmark, clock, rows):
    def race(work, ours: Side, peer: Side, *, units, rounds=5, same_work=True):
        times, results = ([], []), [None, None]

        def timed(index, side):
            start = clock()
            result = side.run()
            times[index].append(result if side.self_timed else clock() - start)
            results[index] = result

        benchmark.pedantic(lambda: timed(0, ours), setup=lambda: timed(1, peer), rounds=rounds)
        our_time, their_time = (statistics.median(each) / units for each in times)
        benchmark.extra_info.update(ours=our_time, peer=their_time)
        row = Row.beside(work, our_time, peer.name, their_time)
        rows.append(row if same_work else replace(row, ratio=""))
        return tuple(results)

    return race
