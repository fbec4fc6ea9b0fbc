"""Remakes all that the docs show of the program's output, which changes when the bots do.

That is the advice in the README, a view's picture in docs/view.svg, and a capture of
`forehand play` in docs/play.svg. Run it with the test extra installed, on a system that has
pseudo-terminals.
"""

import io
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import forehand as fh
import pexpect
from forehand._present.advice import too_close
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

ROOT = Path(__file__).parent.parent
ADVISE = 'forehand advise euchre --hand "9C 10C QD 9S 10S" --upcard JH --scores 9-6 --seed 1'
ADVICE_BLOCK = re.compile(r"(?<=<!-- pictures:advice -->\n).*?(?=<!-- /pictures -->)", re.S)
SEAT = 2
ENVIRONMENT = {
    **{key: value for key, value in os.environ.items() if key != "NO_COLOR"},
    "TERM": "xterm-256color",
    "LC_ALL": "C.UTF-8",
    "COLUMNS": "80",
}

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


def advice() -> str:
    """The two tables and the verdict that ADVISE prints, as a block of Markdown."""
    arguments = [sys.executable, "-m", *shlex.split(ADVISE)]
    printed = subprocess.check_output(arguments, env=ENVIRONMENT, encoding="utf-8")
    found = re.search(r"^Action .*?^Best: order\b[^\n]*\n", printed, re.M | re.S)
    if not found:
        sys.exit(f"The README says that ordering is clearly best, but the advice is:\n{printed}")
    return f"```console\n$ {ADVISE}\n{found[0]}```\n"


def view_picture() -> str:
    """Seat 2's view of the second trick of a deal that the heuristic bot plays."""
    state, bot = fh.Euchre().deal(seed=85), fh.bots.Heuristic(seed=0)
    while not (state.tricks and len(state.trick) >= 2):
        state.apply(bot(state.view()))
    return state.view(SEAT)._repr_svg_()


def first_choice(game: fh.Game, seed: int, bot: fh.bots.Bot) -> fh.View | None:
    """SEAT's view at its first turn of a match, if that is to follow with one of 3 or 4 cards."""
    match = game.match(seed)
    while match.to_act != SEAT:
        match.apply(bot(match.view()))
    view = match.view()
    return view if not match.deals and view.trick and len(view.legal_actions()) in (3, 4) else None


def good_turn() -> tuple[int, fh.Action]:
    """A seed at which SEAT's first turn is a choice of cards with a clear answer, and that card.

    The bot and the hint have the seeds that `forehand play` gives them.
    """
    game = fh.Euchre()
    quick, bot = fh.bots.Network(), fh.bots.strongest(game, seed=0)
    for seed in range(20_000):
        # The network mostly agrees with the search, and rules a seed out much sooner.
        if first_choice(game, seed, quick) and (view := first_choice(game, seed, bot)):
            best, second, *_ = fh.advise(view, seed=0, goal="match")
            if not too_close(best, second):
                return seed, best.action
    sys.exit("No seed gives a good turn for the picture.")


def capture(command: str, typed: list[str]) -> str:
    """What a terminal is sent while those lines are typed, up to the next prompt."""
    shown = io.StringIO()
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["-m", *command.split()]
        with pexpect.spawn(
            sys.executable, arguments, cwd=folder, env=ENVIRONMENT, encoding="utf-8"
        ) as child:
            child.logfile_read = shown
            for line in typed:
                child.expect(r"\n(\x1b\[\?\d+h)*> $")
                child.sendline(line)
            child.expect(r"\n(\x1b\[\?\d+h)*> $")
    return re.sub(r"\r|\x1b\[\?\d+[hl]", "", shown.getvalue())


def play_picture() -> str:
    seed, card = good_turn()
    command = f"forehand play euchre --seat {SEAT} --seed {seed}"
    shown = capture(command, ["hint", str(card).lower()])
    console = Console(file=io.StringIO(), width=80, record=True)
    console.print(Text.from_ansi(f"$ {command}\n{shown}"))
    # With the true width of these fonts' letters, boxes close even where textLength is ignored.
    return console.export_svg(
        title="", theme=MONOKAI, code_format=TEMPLATE, font_aspect_ratio=0.602, unique_id="play"
    )


if __name__ == "__main__":
    readme, block = (ROOT / "README.md").read_text(encoding="utf-8"), advice()
    readme, count = ADVICE_BLOCK.subn(lambda _: block, readme)
    if count != 1:
        sys.exit("README.md must have one block that begins <!-- pictures:advice -->.")
    (ROOT / "README.md").write_text(readme, encoding="utf-8")
    (ROOT / "docs" / "view.svg").write_text(view_picture() + "\n", encoding="utf-8")
    (ROOT / "docs" / "play.svg").write_text(play_picture(), encoding="utf-8")
