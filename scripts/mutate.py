"""Show that the rule cases can fail: plant each fault of `faults.py`, and see whether they notice.

All the faults go into one copy of the source, each behind a switch, so one build serves. Only the
rule cases judge them; the differential tests get no say. The exit status is 1 if any survives.
"""

from __future__ import annotations

import gc
import multiprocessing
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, MutableSequence
from itertools import zip_longest
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol
from faults import FAULTS

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "target" / "mutants"
RULE_CASES = [
    "games/*/test_rules*.py",
    "games/*/test_table_rules.py",
    "games/*/test_variants.py",
    "rules/test_all_games.py",
]
# What each seat may see is a rule too. Only the native engine has views.
VIEW_CASES = ["games/*/test_table_views.py", "games/*/test_draw_views.py"]
QUICK_SECONDS = 0.005
SWITCH = """
pub fn fault(number: usize) -> bool {
    std::env::var("FOREHAND_FAULT").is_ok_and(|chosen| chosen.parse() == Ok(number))
}
"""


def faults() -> Iterator[tuple[str, str]]:
    for file, lines in FAULTS.items():
        for line in lines.strip().splitlines():
            yield file, line.strip()


def plant(file: str, source: str) -> str:
    """`source` with each of its faults wrapped around the code that it replaces."""
    switch = "crate::fault" if file.startswith("core") else "forehand_core::fault"
    insertions = []
    for number, (where, fault) in enumerate(faults()):
        if where == file:
            context, _, change = fault.rpartition(" ::: ")
            right, wrong = change.split(" => ")
            start = source.find(right, source.find(context) + len(context))
            if context not in source or start < 0:
                sys.exit(f"{file} no longer has: {fault}")
            opening = f"(if {switch}({number}) {{ {wrong} }} else {{ "
            insertions += [(start, -len(right), opening), (start + len(right), 0, " })")]
    for at, _, text in sorted(insertions, reverse=True):
        source = source[:at] + text + source[at:]
    return source


def build() -> None:
    for folder in ("rust", "python"):
        shutil.rmtree(COPY / folder, ignore_errors=True)
        shutil.copytree(ROOT / folder, COPY / folder, ignore=shutil.ignore_patterns("*.so"))
    for name in ("Cargo.toml", "Cargo.lock"):
        shutil.copy(ROOT / name, COPY)
    for file in FAULTS:
        path = COPY / "rust" / file
        path.write_text(plant(file, path.read_text(encoding="utf-8")), encoding="utf-8")
    with (COPY / "rust/core/src/lib.rs").open("a") as library:
        library.write(SWITCH)
    settings = {
        "PYO3_PYTHON": sys.executable,
        "PYO3_BUILD_EXTENSION_MODULE": "1",
        "CARGO_PROFILE_DEV_OPT_LEVEL": "0",
        "RUSTFLAGS": "-Awarnings",
    }
    command = ["cargo", "build", "--quiet", "-p", "forehand-python"]
    subprocess.run(command, cwd=COPY, env=os.environ | settings, check=True)
    shutil.copy(COPY / "target/debug/lib_native.so", COPY / "python/forehand/_native.abi3.so")


def run_cases(
    cases: list[pytest.Item], number: int | None, seconds: MutableSequence[float]
) -> None:
    """Exits with status 1 at the first case that fails under this fault."""
    os.environ["FOREHAND_FAULT"] = str(number)
    for index, (case, following) in enumerate(zip_longest(cases, cases[1:])):
        start = time.process_time()
        if any(report.failed for report in runtestprotocol(case, log=False, nextitem=following)):
            if number is None:
                print(f"{case.nodeid} fails with no fault planted", flush=True)
            sys.exit(1)
        seconds[index] = time.process_time() - start


def time_cases(cases: list[pytest.Item], number: int | None) -> list[float] | None:
    """How long each case takes under this fault, or None if one fails. They run in a fork."""
    context = multiprocessing.get_context("fork")
    seconds = context.RawArray("d", len(cases))
    process = context.Process(target=run_cases, args=(cases, number, seconds))
    process.start()
    process.join()
    return list(seconds) if process.exitcode == 0 else None


def in_order(seconds: dict[pytest.Item, float], file: str) -> list[pytest.Item]:
    """The cases of `file`'s own game go first, as the likeliest to fail, and slow ones go last."""

    def rank(case: pytest.Item) -> tuple[bool, bool]:
        is_other_game = file.startswith("games") and f"/{case.path.parent.name}/" not in file
        return is_other_game, seconds[case] > QUICK_SECONDS

    return sorted(seconds, key=rank)


class Trial:
    """A pytest plugin that tries each fault, so that the cases are collected only once."""

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        gc.freeze()  # Or each fork would copy all that was collected.
        times = time_cases(session.items, None)
        if session.testsfailed or not times:
            pytest.exit("the rule cases do not pass as they stand", returncode=2)
        seconds = dict(zip(session.items, times, strict=True))
        wanted = [
            (n, *fault)
            for n, fault in enumerate(faults())
            if str(n) in sys.argv or not sys.argv[1:]
        ]
        survivors = 0
        for number, file, fault in wanted:
            if time_cases(in_order(seconds, file), number):
                survivors += 1
                print(f"fault {number} survives in {file}: {fault}", flush=True)
            else:
                print(f"fault {number} is caught", flush=True)
        summary = f"the rule cases caught {len(wanted) - survivors} of {len(wanted)} faults"
        pytest.exit(summary, returncode=int(survivors > 0))


def judge() -> int:
    os.environ["PYTHONPATH"] = str(COPY / "python")
    sys.path.insert(0, str(COPY / "python"))
    patterns = [f"tests/{pattern}" for pattern in RULE_CASES + VIEW_CASES]
    files = [str(path) for pattern in patterns for path in sorted(ROOT.glob(pattern))]
    native = "native or _views.py"
    return pytest.main(["-qq", "--tb=no", "-k", native, *files], plugins=[Trial()])


if __name__ == "__main__":
    build()
    sys.exit(judge())
