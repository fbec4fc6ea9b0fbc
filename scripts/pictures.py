"""Remakes docs/view.svg, a view's picture, and docs/play.svg, a capture of `forehand play`.

Run it with the test extra installed, on a system that has pseudo-terminals.
"""

import io
import os
import re
import sys
import tempfile
from pathlib import Path

import forehand as fh
import pexpect
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

DOCS = Path(__file__).parent.parent / "docs"
COMMAND = "forehand play euchre --seat 2 --seed 108"
TYPED = ("hint", "as")

# Rich's own template fetches a font, which a picture in a README may not do.
TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix, .{unique_id}-title {{
  font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace;
  font-size: {char_height}px;
}}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})" xml:space="preserve">
{backgrounds}<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def view_picture() -> str:
    """Seat 2's view of the second trick of a deal that the heuristic bot plays."""
    state, bot = fh.Euchre().deal(seed=85), fh.bots.Heuristic(seed=0)
    while not (state.tricks and len(state.trick) >= 2):
        state.apply(bot(state.view()))
    return state.view(2)._repr_svg_()


def capture() -> str:
    """What a terminal is sent while TYPED is typed, up to the next prompt."""
    environment = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    environment |= {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "COLUMNS": "80"}
    shown = io.StringIO()
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["-m", *COMMAND.split()]
        with pexpect.spawn(
            sys.executable, arguments, cwd=folder, env=environment, encoding="utf-8"
        ) as child:
            child.logfile_read = shown
            for line in TYPED:
                child.expect(r"\n(\x1b\[\?\d+h)*> $")
                child.sendline(line)
            child.expect(r"\n(\x1b\[\?\d+h)*> $")
    return re.sub(r"\r|\x1b\[\?\d+[hl]", "", shown.getvalue())


def play_picture() -> str:
    console = Console(file=io.StringIO(), width=80, record=True)
    console.print(Text.from_ansi(f"$ {COMMAND}\n{capture()}"))
    # With the true width of these fonts' letters, boxes close even where textLength is ignored.
    return console.export_svg(
        title="", theme=MONOKAI, code_format=TEMPLATE, font_aspect_ratio=0.602, unique_id="play"
    )


if __name__ == "__main__":
    (DOCS / "view.svg").write_text(view_picture() + "\n", encoding="utf-8")
    (DOCS / "play.svg").write_text(play_picture(), encoding="utf-8")
