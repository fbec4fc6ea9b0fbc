"""Records in files: an atomic `save` and a streaming `load`. See docs/records.md."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from forehand import egn
from forehand._pickles import public
from forehand.errors import RecordError

from . import json_stream
from .fields import at, mapping
from .format import Recorded, from_dict
from .json_stream import StrPath
from .replacing import replacing


@public
def save(path: StrPath, items: Iterable[Recorded] | Recorded) -> None:
    """Writes the records of `items` (or of one item) to `path` as JSON Lines.

    The file is replaced in one step and keeps its permissions. If anything fails, the old file is
    left whole.
    """
    name = json_stream.checked_path(path)
    source = iter([items] if isinstance(items, Recorded) else items)
    with replacing(name) as file:
        for number, item in enumerate(source, 1):
            file.write(_line(item, number))


def _line(item: object, number: int) -> bytes:
    if not isinstance(item, Recorded):
        raise TypeError(f"item {number} is a {type(item).__name__}, which has no record to save")
    line = json.dumps(item.to_dict(), separators=(",", ":"))
    if len(line) > json_stream.MAX_CHARACTERS:
        raise RecordError(
            f"item {number}: its record is longer than {json_stream.MAX_CHARACTERS:,} characters, "
            "so it could not be loaded again"
        )
    return f"{line}\n".encode()


@public
def load(path: StrPath) -> Iterator[Any]:
    """Yields the items that `save` wrote to `path`, or a match for each game of a `.egn` or `.emn`.

    The file is read one record at a time, as the result is iterated. A damaged record raises
    `RecordError` with its line, once the items before it have been yielded.
    """
    return _load(json_stream.checked_path(path))


def _load(path: str) -> Iterator[Any]:
    named_egn = path.lower().endswith((".egn", ".emn"))
    empty = True
    for line, value in json_stream.values(path):
        empty = False
        entries = value if isinstance(value, list) else [value]
        for number, entry in enumerate(entries, 1):
            with at(f"line {line}, record {number}" if entries is value else f"line {line}"):
                record = mapping(entry, "a record")
                is_egn = "format" not in record and (named_egn or egn._is_notation(record))
                item = None if is_egn else from_dict(record)
            # A game in the notation is a whole file, so its errors give the deal and no line.
            if is_egn:
                yield from (transcript.match for transcript in egn._transcripts(record))
            else:
                yield item
    if empty and named_egn:
        raise RecordError("the file is empty")
