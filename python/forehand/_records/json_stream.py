"""A stream of JSON values from a file, one a line or pretty-printed, within fixed limits.

`json` builds whatever it is given, at up to fifty times the size of the text. So each value's
extent and shape are measured first, from its brackets alone.
"""

import io
import json
import os
import re
from collections.abc import Generator
from typing import NoReturn, TypeAlias

from forehand.errors import RecordError

from .fields import at, show

StrPath: TypeAlias = str | os.PathLike[str]

MAX_CHARACTERS = 16 * 2**20
MAX_LINES = 1_000_000
MAX_CONTAINERS = 500_000
MAX_DEPTH = 32
MAX_DIGITS = 40

_BRACKET = re.compile(r"[\[\]{}]")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_STRING = re.compile(rb'"[^"]*"?')
_UNDECODED = re.compile("[\x00\udc80-\udcff]")
# Joining files leaves a byte-order mark in the middle; DOS tools end one with Ctrl-Z.
_PADDING = " \t\n\ufeff\x1a"
_BINARY_NOTATIONS = {b"\0": ".egn", b"\1": ".egn", b"\2": ".emn"}


def checked_path(path: StrPath) -> str:
    """`path` as text. Refuses a number, which `open` would take for a file descriptor."""
    name = os.fsdecode(path)
    try:
        if b"\0" not in os.fsencode(name):
            return name
    except UnicodeError:
        pass
    raise RecordError(f"{show(name)} cannot be the name of a file")


def values(path: str) -> Generator[tuple[int, object], None, None]:
    """Yields each value in a file with the line that it starts on."""
    with open(path, "rb") as raw:
        start = raw.peek(4)[:4]
        _refuse_binary_notation(path, start)
        encoding = json.detect_encoding(start)
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        with io.TextIOWrapper(raw, encoding, errors) as file:
            value = None
            for number, line in enumerate(iter(lambda: file.readline(MAX_CHARACTERS + 2), ""), 1):
                if value is None:
                    if len(line) <= MAX_CHARACTERS and not line.strip(_PADDING):
                        continue
                    value = _Value(number)
                    line = line.replace("\ufeff", " ", 1) if line[0] == "\ufeff" else line
                if value.add(line):
                    yield value.start, value.parse()
                    value = None
            if value is not None:
                yield value.start, value.parse()


def _refuse_binary_notation(path: str, start: bytes) -> None:
    """Says what to do with a `.egnb` or `.emnb` file, which its first byte marks."""
    text_form = _BINARY_NOTATIONS.get(start[:1])
    # Big-endian UTF-16 and UTF-32 start with a zero too, but have another close behind it.
    if text_form and (b"\0" not in start[1:3] or path.lower().endswith(f"{text_form}b")):
        raise RecordError(
            f"this is the binary form of Euchre Game Notation ({text_form}b); "
            f"convert it to {text_form} first"
        )


class _Value:
    """The lines of one JSON value, gathered until its brackets close."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.lines: list[str] = []
        self.characters = 0
        self.containers = 0
        self.depth = 0

    def add(self, line: str) -> bool:
        """Takes the next line, and says whether it ends the value."""
        if _UNDECODED.search(line):
            number = self.start + len(self.lines)
            raise RecordError(f"line {number}: this is not UTF-8 or UTF-16 text")
        self.characters += len(line)
        if self.characters - line.endswith("\n") > MAX_CHARACTERS:
            self._refuse(f"is longer than {MAX_CHARACTERS:,} characters")
        if len(self.lines) == MAX_LINES:
            self._refuse(f"has more than {MAX_LINES:,} lines")
        if _BRACKET.search(line):
            self._count(_brackets(line))
        self.lines.append(line)
        return self.depth <= 0

    def _count(self, brackets: bytes) -> None:
        for bracket in brackets:
            if bracket in b"]}":
                self.depth -= 1
                if self.depth < 0:
                    return
                continue
            self.depth += 1
            self.containers += 1
            if self.depth > MAX_DEPTH:
                self._refuse(f"is nested more than {MAX_DEPTH} deep")
            if self.containers > MAX_CONTAINERS:
                self._refuse(f"has more than {MAX_CONTAINERS:,} lists and objects")

    def _refuse(self, excess: str) -> NoReturn:
        # A line that was cut short runs on into those after it, and that is the fault to name.
        self._decode("".join(self.lines), whole=False)
        raise RecordError(f"line {self.start}: the record {excess}, which is the limit")

    def parse(self) -> object:
        """The value itself."""
        return self._decode("".join(self.lines), whole=True)

    def _decode(self, text: str, *, whole: bool) -> object:
        text = text.rstrip(_PADDING)
        with at(f"line {self.start}"):
            try:
                return _DECODER.decode(text)
            except json.JSONDecodeError as error:
                if error.pos < len(text):
                    fault = error.msg.removesuffix(" at")
                    line = self.start + error.lineno - 1
                    raise RecordError(
                        f"not valid JSON ({fault} at line {line}, column {error.colno})"
                    ) from None
                if whole:
                    raise RecordError("not valid JSON (the record is cut short)") from None
        return None


def _brackets(line: str) -> bytes:
    """The brackets of a line that are outside its strings. No JSON string spans lines."""
    data = line.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    return _STRING.sub(b"", data.translate(None, _NOT_STRUCTURE).replace(b'""', b""))


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    result: dict[str, object] = {}
    for key, value in pairs:
        if key in result:
            raise RecordError(f"the field {show(key)} is given twice")
        result[key] = value
    return result


def _integer(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:
        raise RecordError(f"a number has more than {MAX_DIGITS} digits, which is the limit")
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer)
