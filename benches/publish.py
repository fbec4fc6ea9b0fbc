"""Writing measured tables, the hardware and the chart into the docs."""

from __future__ import annotations

import math
import os
import platform
import re
import subprocess
from html import escape
from importlib.metadata import version
from pathlib import Path

from timing import ONE_BY_ONE

DOCS = Path(__file__).parent.parent / "docs"

# A table row that sets forehand against another program, and not against itself.
PEER_ROW = re.compile(
    r"^\| ([^|]+) \| [^|]+ \| ((?:OpenSpiel|reference|DDS|NumPy)[^|]*): [^|]+ \| ([\d.,]+)× \|",
    re.M,
)


# What the README calls a row, and how its work and its peer begin.
HEADLINES = (
    ("Dealing and playing Euchre at random, in bulk", "`simulate`, Euchre", "reference"),
    ("The same, a deal at a time", "`deal` and `playout`, Euchre", "OpenSpiel"),
    ("The same, a move at a time, as in the loop above", "Euchre, a random deal", "OpenSpiel"),
    ("Euchre play-outs in bulk, on the widest vectors", "`rollouts`, Euchre", "OpenSpiel"),
    ("Sampling Euchre's hidden cards, a state at a time", "`sample`, Euchre", "OpenSpiel"),
    ("Stepping 1,024 Euchre tables for learning, in a Python loop", "A Python loop", "OpenSpiel"),
    ("The same with `BatchEnv`, while OpenSpiel keeps the loop", "`BatchEnv`", "OpenSpiel"),
    ("Solving 13 tricks with trumps, on average", "`solve_layout`, 13 tricks with", "DDS"),
    ("The same at no trump", "`solve_layout`, 13 tricks at", "DDS"),
)


def write(blocks: dict[tuple[str, str], str]) -> None:
    for (page, name), text in {**blocks, ("performance.md", "machine"): machine()}.items():
        fill(DOCS / page, name, text)
    rows = PEER_ROW.findall((DOCS / "performance.md").read_text(encoding="utf-8"))
    (DOCS / "performance.svg").write_text(chart(rows), encoding="utf-8")
    fill(DOCS.parent / "README.md", "headline", headlines(rows))


def fill(path: Path, name: str, text: str) -> None:
    opening = f"<!-- bench:{name} -->\n"
    before, found, rest = path.read_text(encoding="utf-8").partition(opening)
    if not found:
        raise LookupError(f"{path.name} has no block called {name}")
    after = rest[rest.index("<!-- /bench -->") :]
    path.write_text(f"{before}{opening}{text}\n{after}", encoding="utf-8")


def headlines(rows: list[tuple[str, str, str]]) -> str:
    lines = ["| Work | Times as fast | As |", "|---|--:|---|"]
    for label, work, peer in HEADLINES:
        ratios = [row[2] for row in rows if row[0].startswith(work) and row[1].startswith(peer)]
        against = {"reference": "pure Python"}.get(peer, peer)
        lines += [f"| {label} | {ratio}× | {against} |" for ratio in ratios]
    return "\n".join(lines)


def machine() -> str:
    import forehand as fh

    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    rustc = subprocess.getoutput("rustc --version").split()[1]
    return (
        f"Measured on {model[1] if model else platform.processor()} ({platform.machine()}, "
        f"{os.cpu_count()} cores, `{fh.cpu_path()}` path), {platform.system()}, "
        f"CPython {platform.python_version()}, Rust {rustc},\n"
        f"OpenSpiel {version('open_spiel')} and the DDS of endplay {version('endplay')}."
    )


def chart(rows: list[tuple[str, str, str]]) -> str:
    """Bars on a logarithmic scale, growing from 1×."""
    one, decade, top, step = 720, 75, 62, 20
    height = top + step * len(rows) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1060 {height}" '
        'font-family="sans-serif" font-size="12" fill="#222">',
        f'<rect width="1060" height="{height}" fill="#fff"/>',
        '<text x="10" y="22" font-size="15" font-weight="bold">'
        "How many times as fast as each peer</text>",
        '<text x="10" y="40">A grey bar sets one batched call against many single ones.</text>',
    ]
    for power in range(-1, 5):
        x = one + decade * power
        parts.append(f'<path d="M{x} {top - 4}V{height - 8}" stroke="#ddd"/>')
        parts.append(f'<text x="{x}" y="{top - 10}" text-anchor="middle">{10**power:,}×</text>')
    for number, (work, peer, ratio) in enumerate(rows):
        y, width = top + step * number, decade * math.log10(float(ratio.replace(",", "")))
        label = escape(f"{work} / {peer}".replace("`", ""))
        colour = "#2a7f62" if width >= 0 else "#c8813b"
        if peer.endswith(ONE_BY_ONE):
            colour = "#999"
        parts += [
            f'<text x="{one - decade - 8}" y="{y + 12}" text-anchor="end">{label}</text>',
            f'<rect x="{one + min(width, 0):.0f}" y="{y + 2}" width="{abs(width):.0f}" '
            f'height="13" fill="{colour}"/>',
            f'<text x="{one + max(width, 0) + 4:.0f}" y="{y + 13}">{ratio}×</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
