"""Show that the rule cases can fail: plant each fault of `faults.py`, and see whether they notice.

All the faults go into one copy of the source, each behind a switch, so one build serves. Only the
rule cases judge them; the differential tests get no say. The exit status is 1 if any survives.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from faults import FAULTS

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "target" / "mutants"
SWITCH = """
pub fn fault(number: usize) -> bool {
    static CHOSEN: std::sync::LazyLock<Option<usize>> =
        std::sync::LazyLock::new(|| std::env::var("FOREHAND_FAULT").ok()?.parse().ok());
    *CHOSEN == Some(number)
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


def rule_cases(file: str) -> list[Path]:
    """The files of rule cases. Those of `file`'s own game go first, as the likeliest to fail."""
    by_game = sorted(ROOT.glob("tests/games/*/test_rules*.py"))
    by_game.sort(key=lambda path: path.parent.name not in file)
    return [*by_game, ROOT / "tests/rules/test_all_games.py"]


def cases_pass(number: int | None, file: str = "") -> bool:
    settings = {"PYTHONPATH": str(COPY / "python"), "FOREHAND_FAULT": str(number)}
    files = rule_cases(file)
    command = [sys.executable, "-m", "pytest", "-qx", "--tb=no", "-k", "native", *files]
    run = subprocess.run(command, cwd=ROOT, env=os.environ | settings, capture_output=True)
    if run.returncode not in (0, 1):
        sys.exit(f"pytest could not run:\n{run.stdout.decode()}{run.stderr.decode()}")
    return run.returncode == 0


def main() -> None:
    build()
    if not cases_pass(None):
        sys.exit("the rule cases fail with no fault planted")
    wanted = [
        (n, *fault) for n, fault in enumerate(faults()) if str(n) in sys.argv or not sys.argv[1:]
    ]
    survivors = 0
    for number, file, fault in wanted:
        if cases_pass(number, file):
            survivors += 1
            print(f"fault {number} survives in {file}: {fault}", flush=True)
    print(f"the rule cases caught {len(wanted) - survivors} of {len(wanted)} faults")
    sys.exit(survivors > 0)


if __name__ == "__main__":
    main()
