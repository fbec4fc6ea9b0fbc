"""All output. Commands hand over plain text, which is never read as markup or as escapes."""

from __future__ import annotations

import os
import re
import shlex
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.table import Table
    from rich.text import Text

WIDTH = 80
_RED = re.compile(r"((?:10|[2-9JQKA])?[♥♦])")
_SUIT_BEFORE_NAME = re.compile(r"(?<=trump )[♣♦♥♠] ")
_ASCII = str.maketrans({**dict(zip("♣♦♥♠█▏│─·×", "CDHS#||-|x", strict=True)), "±": "+/-"})
_UNSAFE_IN_PRINTF = re.compile(rb"^-|[^\w ./:=-]")
_SWITCHED_OFF = ("", "0")


def can_draw(stream: TextIO) -> bool:
    """Whether `stream` can be trusted with suit symbols and boxes."""
    return (
        (stream.encoding or "").lower().startswith("utf")
        and os.environ.get("FOREHAND_ASCII", "") in _SWITCHED_OFF
        # Python writes UTF-8 in these locales, whatever the terminal reads.
        and os.environ.get("LC_ALL") not in ("C", "POSIX")
    )


def printable(text: str, symbols: bool) -> str:
    """`text` on one line, with control characters spelt out, and in ASCII unless `symbols`."""
    if not text.isprintable():
        text = "".join(map(_harmless, text))
    if symbols:
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_ASCII))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.encode("ascii", "replace").decode()


def _harmless(letter: str) -> str:
    if letter.isspace():
        return " "
    return letter if letter.isprintable() else letter.encode("unicode_escape").decode()


def exact(text: str, symbols: bool) -> str:
    """As `printable`, but letters outside ASCII are escaped, so no name turns into another."""
    if symbols:
        return printable(text, symbols)
    return printable(text, True).translate(_ASCII).encode("ascii", "backslashreplace").decode()


def _shell_word(word: str, symbols: bool) -> str:
    """Printable text that any POSIX shell reads as `word`."""
    if printable(word, symbols) == word:
        return shlex.quote(word)
    stem = word.rstrip("\n")  # A shell drops these from the end of a command's output.
    escaped = _UNSAFE_IN_PRINTF.sub(lambda byte: b"\\%03o" % ord(byte[0]), os.fsencode(stem))
    return f"\"$(printf '{escaped.decode()}')\"" + "$'\\n'" * (len(word) - len(stem))


def bar(share: float, width: int) -> str:
    return "█" * round(share * width) or "▏"


def print_json(value: object) -> None:
    """Prints indented JSON. An iterator is written as a list, an item at a time."""
    sys.stdout.writelines(_json_pieces(value, "\n"))
    print(flush=True)


def _json_pieces(value: object, newline: str) -> Iterator[str]:
    import json

    members: Iterable[tuple[str, object]]
    if isinstance(value, Iterator):
        brackets, members = "[]", (("", item) for item in value)
    elif isinstance(value, dict) and any(isinstance(item, Iterator) for item in value.values()):
        brackets, members = "{}", ((f"{json.dumps(key)}: ", item) for key, item in value.items())
    else:
        yield json.dumps(value, indent=2, allow_nan=False).replace("\n", newline)
        return
    separator = brackets[0]
    for label, item in members:
        yield f"{separator}{newline}  {label}"
        yield from _json_pieces(item, f"{newline}  ")
        separator = ","
    yield newline + brackets[1] if separator == "," else brackets


class Screen:
    """Standard output, at most 80 columns wide."""

    def __init__(self) -> None:
        from rich.console import Console

        self._symbols = can_draw(sys.stdout)
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._console.width = max(20, min(self._console.width, WIDTH))

    @property
    def width(self) -> int:
        return self._console.width

    def say(self, text: str = "", style: str = "", indent: int = 0) -> None:
        from rich.padding import Padding

        self._print(Padding(self._text(text, style), (0, 0, 0, indent), expand=False))

    def series(self, items: Iterable[str], gap: str = " ") -> None:
        """Items in a row, which wraps only between them."""
        lines: list[str] = []
        for item in items:
            if lines and self._text(lines[-1] + gap + item).cell_len <= self._console.width:
                lines[-1] += gap + item
            else:
                lines.append(f"    {item}" if lines else item)
        for line in lines:
            self.say(line)

    def command(self, words: Iterable[str]) -> None:
        """A command line to be copied, and so never wrapped or respelt."""
        print(" ", *(_shell_word(word, self._symbols) for word in words), flush=True)

    def heading(self, text: str) -> None:
        from rich.rule import Rule

        self.say()
        line = "─" if self._symbols else "-"
        self._print(Rule(self._text(text, "bold"), characters=line, style="dim", align="left"))

    def table(self, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        """A column whose name starts with `>` is set to the right. Only the last one wraps.

        A name may have several lines.
        """
        self._print(self._table(columns, rows))

    def panel(self, title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        """A table in a box."""
        from rich import box
        from rich.panel import Panel

        frame = box.ROUNDED if self._symbols else box.ASCII
        table = self._table(columns, rows)
        self._print(Panel(table, frame, title=self._text(title), title_align="left"))

    def clear(self) -> bool:
        """Wipes the screen and what has scrolled off it. Returns whether that can be done."""
        if not self._console.is_terminal or self._console.is_dumb_terminal:
            return False
        self._console.clear()
        if not self._console.legacy_windows:
            print("\x1b[3J", end="", flush=True)
        return True

    def _table(self, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
        from rich.table import Table
        from rich.text import Text

        named = any(name.lstrip(">") for name in columns)
        table = Table(box=None, pad_edge=False, show_header=named, header_style="dim")
        cells = [[self._text(cell) for cell in row] for row in rows]
        for place, name in enumerate(columns):
            short = all(row[place].cell_len <= self._console.width // 3 for row in cells)
            table.add_column(
                Text("\n").join(map(self._text, name.lstrip(">").split("\n"))),
                justify="right" if name.startswith(">") else "left",
                no_wrap=short and place < len(columns) - 1 and self._console.width == WIDTH,
                overflow="fold",
            )
        for row in cells:
            table.add_row(*row)
        return table

    def _text(self, text: str, style: str = "") -> Text:
        from rich.text import Text

        if not self._symbols:
            text = _SUIT_BEFORE_NAME.sub("", text)
        result = Text(style=style, overflow="fold")
        for place, piece in enumerate(_RED.split(text)):
            result.append(printable(piece, self._symbols), "red" if place % 2 else None)
        return result

    def _print(self, item: RenderableType) -> None:
        if self._console.legacy_windows:  # Its colours are system calls, which cannot be captured.
            self._console.print(item)
            return
        with self._console.capture() as captured:
            self._console.print(item)
        print("\n".join(line.rstrip() for line in captured.get().splitlines()), flush=True)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the amount done, which moves a bar if stderr is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return

    from rich.console import Console
    from rich.progress import Progress, TextColumn, TimeRemainingColumn

    symbols = can_draw(sys.stderr)
    columns = TextColumn("{task.description}", markup=False), TimeRemainingColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as display:

        def text(done: int) -> str:
            return printable(f"{label} {bar(done / total, 30):30} {done / total:4.0%}", symbols)

        task = display.add_task(text(0), total=total)
        yield lambda done: display.update(task, completed=done, description=text(done))
