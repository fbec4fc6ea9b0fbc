"""Keeping a match on disk while it is played, and when it is left."""

from __future__ import annotations

import itertools
import os
from contextlib import suppress

import forehand as fh
from forehand.cli._options import BadInput

_SHORT_MATCH = 20
"""Up to this many deals, a match is saved after every action."""


class Autosave:
    """Keeps the file at `path`, if there is one, up to date with a match.

    A save writes the whole match, so a long one is saved only once in as many actions as it has
    deals. The time for each action then stays the same however long the match grows.
    """

    def __init__(self, path: str | None) -> None:
        self._path = path
        self._unsaved = 0

    def note_change(self, match: fh.Match, deals: int) -> None:
        self._unsaved += 1
        if deals <= _SHORT_MATCH or self._unsaved >= deals:
            self.flush(match)

    def flush(self, match: fh.Match) -> None:
        if self._path is not None and self._unsaved:
            fh.save(self._path, match)
        self._unsaved = 0


def save_somewhere(match: fh.Match, path: str | None) -> str:
    """Saves to `path` or, failing that, to a new file here or in the temporary folder."""
    import tempfile

    if path is not None:
        with suppress(OSError):
            fh.save(path, match)
            return path
    try:
        return _save_anew(match, "")
    except OSError as error:
        with suppress(OSError):
            return _save_anew(match, tempfile.gettempdir())
        raise BadInput(f"the match could not be saved: {error.strerror or error}") from error


def _save_anew(match: fh.Match, folder: str) -> str:
    path = _claim_name(match.game.name, folder)
    try:
        fh.save(path, match)
    except BaseException:
        os.unlink(path)
        raise
    return path


def _claim_name(stem: str, folder: str) -> str:
    """Makes an empty file under the first free name, so that no other process can take it."""
    numbers = itertools.count(1)
    while True:
        path = os.path.join(folder, f"{stem}-{next(numbers)}.jsonl")
        with suppress(FileExistsError):
            open(path, "x").close()
            return path
