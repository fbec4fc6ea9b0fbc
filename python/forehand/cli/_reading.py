"""Files of records and of Euchre Game Notation, read into one shape."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import forehand as fh
from forehand._input.recorded import deals_left_in, deals_of

from ._options import BadInput
from ._words import Deal, seat_names

if TYPE_CHECKING:
    from forehand.egn import Comment, Transcript

_NAME_WIDTH = 12


@dataclass(frozen=True)
class RecordedDeal:
    """A deal, and what its file says of it."""

    number: int
    """From 1, counting through the whole file."""
    deal: Deal
    filled: fh.CardSet = field(default_factory=fh.CardSet)
    guessed_discard: bool = False
    comments: tuple[Comment, ...] = ()
    deals_left: int | None = None
    """How many more deals its match may have, or `None` outside a match."""


@dataclass(frozen=True)
class Entry:
    """One record of a file."""

    item: fh.Match | Deal
    deals: list[RecordedDeal]
    transcript: Transcript | None = None

    @property
    def names(self) -> list[str]:
        """Short enough for a column, and by seat if the file's would not tell players apart."""
        seats = seat_names(self.item.game)
        if self.transcript is None:
            return seats
        given = (" ".join(name.split())[:_NAME_WIDTH].strip() for name in self.transcript.players)
        names = [name or seat for name, seat in zip(given, seats, strict=True)]
        return [f"{n} ({seat})" if names.count(n) > 1 else n for seat, n in enumerate(names)]


def read_file(path: str) -> Iterator[Entry]:
    """The records in a file, one at a time. There is at least one."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise BadInput(f"{path} is not a regular file")
    # Whatever is wrong with a file in either format, `load` below says it best.
    transcripts = []
    with suppress(fh.RecordError):
        transcripts = fh.egn.read_all(path)
    empty, number = True, 1
    for transcript in transcripts:
        entry = _from_transcript(transcript, number)
        number += len(entry.deals)
        yield entry
    if transcripts:
        return
    try:
        for item in fh.load(path):
            deals = [RecordedDeal(n, deal) for n, deal in enumerate(deals_of(item), number)]
            empty, number = False, number + len(deals)
            yield Entry(item, _in_match(item, deals))
    except fh.RecordError as error:
        raise BadInput(f"{path}: {error}") from None
    if empty:
        raise BadInput(f"{path} holds no records")


def no_such_deal(path: str, number: int, last: int) -> BadInput:
    return BadInput(f"there is no deal {number}: {path} has deals 1 to {last}")


def _from_transcript(transcript: Transcript, first: int) -> Entry:
    # The match may have gone on to a deal that is not in the file.
    known = zip(
        deals_of(transcript.match), transcript.filled, transcript.guessed_discards, strict=False
    )
    deals = [
        RecordedDeal(
            first + index, *facts, tuple(c for c in transcript.comments if c.deal == index)
        )
        for index, facts in enumerate(known)
    ]
    return Entry(transcript.match, _in_match(transcript.match, deals), transcript)


def _in_match(item: fh.Match | Deal, deals: list[RecordedDeal]) -> list[RecordedDeal]:
    pairs = zip(deals, deals_left_in(item), strict=False)
    return [replace(each, deals_left=left) for each, left in pairs]
