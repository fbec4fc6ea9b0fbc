"""The script behind the strategy page, on few deals. Any sound player would pass these checks."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"(<!-- strategy:(\w+) -->\n)(.*?)(<!-- /strategy -->)", re.S)
PAGE = (ROOT / "docs" / "strategy.md").read_text(encoding="utf-8")
EMPTY = BLOCK.sub(r"\1\4", PAGE)


def run(*arguments):
    command = [sys.executable, ROOT / "examples" / "euchre_strategy.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def cells(block, label):
    (row,) = (line for line in block.splitlines() if line.startswith(f"| {label} |"))
    return [cell.strip() for cell in row.split("|")[2:-1]]


def test_the_script_fills_the_page_and_draws_the_chart(tmp_path):
    page = tmp_path / "strategy.md"
    page.write_text(EMPTY, encoding="utf-8")
    done = run("--scale", "0.02", "--page", page)
    assert (done.returncode, done.stderr) == (0, "")
    text = page.read_text(encoding="utf-8")
    assert BLOCK.sub(r"\1\4", text) == EMPTY
    blocks = {found[2]: found[3] for found in BLOCK.finditer(text)}
    assert all("|---|" in block and "nan" not in block for block in blocks.values())

    assert cells(blocks["ordering"], "No trump")[0] == "No"
    # On lead with the three top trumps and a suit's ace and king, nobody is euchred.
    first_seat, *_, euchred = cells(blocks["alone"], "J♥ J♦ A♥ A♠ K♠")
    assert first_seat.startswith("**+") and euchred == "0%"
    chances = [list(map(int, cells(blocks["winning"], f"**{us}**"))) for us in range(10)]
    assert chances[0][9] < 10 and chances[9][0] > 90
    # A match has about ten deals, each of which swings a point or two either way. Their sum spreads
    # by about five points, so a lead of one at the start is worth less than ten in a hundred.
    assert 30 < chances[0][1] < chances[1][0] < 70

    chart = ElementTree.parse(page.with_suffix(".svg"))
    assert {"Dealer", "Three trumps, right"} <= {each.text for each in chart.iter()}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("--scale", "nan"), "--scale must be"), (("--page", "nowhere.md"), "there is no page")],
)
def test_bad_arguments(arguments, message):
    done = run(*arguments)
    assert done.returncode == 2 and message in done.stderr
