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

DOCS = Path(__file__).parent.parent / "docs"

# A table row that sets forehand against another program, and not against itself.
PEER_ROW = re.compile(
    r"^\| (.+?) \| .+? \| ((?:OpenSpiel|reference|DDS|yardstick)[^|]*): [^|]+ \| ([\d.,]+)× \|",
    re.M,
)


def write(blocks: dict[tuple[str, str], str]) -> None:
    for (page, name), text in {**blocks, ("performance.md", "machine"): machine()}.items():
        path, opening = DOCS / page, f"<!-- bench:{name} -->\n"
        before, found, rest = path.read_text(encoding="utf-8").partition(opening)
        if not found:
            raise LookupError(f"{page} has no block called {name}")
        after = rest[rest.index("<!-- /bench -->") :]
        path.write_text(f"{before}{opening}{text}\n{after}", encoding="utf-8")
    page = (DOCS / "performance.md").read_text(encoding="utf-8")
    (DOCS / "performance.svg").write_text(chart(PEER_ROW.findall(page)), encoding="utf-8")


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
    one, decade, top, step = 620, 75, 52, 20
    height = top + step * len(rows) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 960 {height}" '
        'font-family="sans-serif" font-size="12" fill="#222">',
        f'<rect width="960" height="{height}" fill="#fff"/>',
        '<text x="10" y="22" font-size="15" font-weight="bold">'
        "How many times as fast as each peer</text>",
    ]
    for power in range(-1, 5):
        x = one + decade * power
        parts.append(f'<path d="M{x} {top - 4}V{height - 8}" stroke="#ddd"/>')
        parts.append(f'<text x="{x}" y="{top - 10}" text-anchor="middle">{10**power:,}×</text>')
    for number, (work, peer, ratio) in enumerate(rows):
        y, width = top + step * number, decade * math.log10(float(ratio.replace(",", "")))
        label = escape(f"{work} / {peer}".replace("`", ""))
        parts += [
            f'<text x="{one - decade - 8}" y="{y + 12}" text-anchor="end">{label}</text>',
            f'<rect x="{one + min(width, 0):.0f}" y="{y + 2}" width="{abs(width):.0f}" '
            f'height="13" fill="{"#2a7f62" if width >= 0 else "#c8813b"}"/>',
            f'<text x="{one + max(width, 0) + 4:.0f}" y="{y + 13}">{ratio}×</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
