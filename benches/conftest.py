"""Fixtures that time forehand beside a peer, and report the rows."""

from __future__ import annotations

import os
import subprocess
import time
from collections import defaultdict

import publish
import pytest
from forehand import _native
from timing import Row, Side, digits, duration, table

ROWS = pytest.StashKey[dict[str, list[Row]]]()
BLOCKS = pytest.StashKey[dict[tuple[str, str], str]]()


def pytest_addoption(parser):
    parser.addoption("--write-docs", action="store_true", help="rewrite the tables in docs/")
    parser.addoption("--cpu-time", action="store_true", help="time by the process's CPU clock")


def pytest_configure(config):
    if _native.DEBUG:
        raise pytest.UsageError("benchmarks need a release build: run `make bench`")
    config.stash[ROWS], config.stash[BLOCKS] = defaultdict(list), {}


def pytest_terminal_summary(terminalreporter, config):
    blocks = {("performance.md", name): table(rows) for name, rows in config.stash[ROWS].items()}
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
    def add(work, measured, target="", met=True):
        rows.append(Row(work, measured, target=target, met=met))

    return add


@pytest.fixture
def block(pytestconfig):
    def add(page, name, markdown):
        pytestconfig.stash[BLOCKS][page, name] = markdown

    return add


@pytest.fixture
def compare(benchmark, clock, rows):
    def race(work: str, ours: Side, peer: Side, *, target: float | None = None, rounds: int = 5):
        best, results = [float("inf")] * 2, [None] * 2

        def timed(index, side):
            start = clock()
            results[index] = side.run()
            seconds = results[index] if side.self_timed else clock() - start
            best[index] = min(best[index], seconds / side.units)

        benchmark.pedantic(lambda: timed(0, ours), setup=lambda: timed(1, peer), rounds=rounds)
        ratio = best[1] / best[0]
        benchmark.extra_info.update(ours=best[0], peer=best[1], ratio=ratio)
        goal = ("", True) if target is None else (f"{target:g}×", ratio >= target)
        against = f"{peer.name}: {duration(best[1])}"
        rows.append(Row(work, duration(best[0]), against, f"{digits(ratio)}×", *goal))
        return tuple(results)

    return race


@pytest.fixture(scope="session")
def yardstick(tmp_path_factory):
    source = os.environ.get("FOREHAND_YARDSTICK")
    if not source:
        pytest.skip("FOREHAND_YARDSTICK is not set")
    program = tmp_path_factory.mktemp("yardstick") / "yardstick"
    flags = ["--edition", "2021", "-O", "-C", "target-cpu=native"]
    subprocess.run(["rustc", *flags, source, "-o", program], check=True)
    lines = [line for _ in range(2) for line in subprocess.getoutput(str(program)).splitlines()]

    def side(wanted):
        times = [float(line.split(" ns")[0].split()[-1]) for line in lines if wanted in line]
        if not times:
            pytest.skip(f"the yardstick has no {wanted!r} on this CPU")
        return Side("yardstick", lambda: min(times) * 1e-9, self_timed=True)

    return side
