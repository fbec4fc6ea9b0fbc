"""An uploaded file, as deals to step through and choices to judge."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import forehand as fh
from forehand._input.recorded import deals_left_in, deals_of, view_before

from . import limits
from .advice import advice_data
from .catalog import rules_data
from .limits import Refusal
from .query import Data, Query, index

if TYPE_CHECKING:
    from forehand.egn import Transcript

_SUFFIXES = (".egn", ".emn", ".egnb", ".emnb")


class Record:
    """A match or a single deal, with whatever its file says of it."""

    def __init__(self, item: fh.Match | fh.State, transcript: Transcript | None = None) -> None:
        self.item, self.transcript = item, transcript
        self.deals: list[fh.State] = [deal for deal in deals_of(item) if deal.history]
        self._deals_left = deals_left_in(item)
        self._advice: dict[tuple[int, int], Data] = {}

    def summary(self) -> Data:
        seats, transcript = range(self.item.game.players), self.transcript
        return {
            "rules": rules_data(self.item.game),
            "title": transcript.title if transcript else "",
            "description": transcript.description if transcript else "",
            "players": transcript.players if transcript else ["" for _ in seats],
            "winners": self.item.winners if isinstance(self.item, fh.Match) else [],
            "deals": [list(self._steps(number)) for number in range(len(self.deals))],
        }

    def _steps(self, number: int) -> Iterator[Data]:
        """Each action of a deal. It is a choice if it had an alternative, and the file shows it."""
        deal = self.deals[number]
        has_guesses = self.transcript is not None and self.transcript.guessed_discards[number]
        state = deal.at(0)
        for seat, action in deal.history:
            is_guess = has_guesses and state.phase == "discard"
            is_choice = len(state.legal_actions()) > 1 and not is_guess
            yield {
                "seat": seat,
                "action": str(action),
                "is_choice": is_choice,
                "is_guess": is_guess,
            }
            state.apply(action)

    def frames(self, query: Query) -> Data:
        """A seat's table before each action of a deal and after the last, with every hand."""
        number = index(query, "deal", len(self.deals))
        deal, seats = self.deals[number], range(self.item.game.players)
        seat, frames = index(query, "seat", len(seats)), []
        for place in range(len(deal.history) + 1):
            state = deal.at(place)
            hands = [[str(card) for card in state.hand(each)] for each in seats]
            frames.append({"table": state.table(seat), "hands": hands})
        comments = self.transcript.comments if self.transcript else ()
        return {
            "frames": frames,
            "filled": list(map(str, self.transcript.filled[number])) if self.transcript else [],
            "comments": [{"place": c.action, "text": c.text} for c in comments if c.deal == number],
        }

    def judge(self, query: Query) -> Data:
        """Advice for one action, from what its player could know."""
        number = index(query, "deal", len(self.deals))
        place = index(query, "place", len(self.deals[number].history))
        if (number, place) not in self._advice:
            view = view_before(self.deals[number], place, self._deals_left[number])
            self._advice[number, place] = advice_data(view)
        return self._advice[number, place]


def read_upload(name: str, content: bytes) -> list[Record]:
    """The records of a file in which something has been played. There is at least one."""
    suffix = next((each for each in _SUFFIXES if name.lower().endswith(each)), "")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"upload{suffix}")
        path.write_bytes(content)
        records = [record for record in _records(path) if record.deals]
    deals = sum(len(record.deals) for record in records)
    if deals > limits.DEALS_IN_A_FILE:
        raise Refusal(f"the file has {deals:,} deals, and the limit is {limits.DEALS_IN_A_FILE}")
    if not records:
        raise Refusal("the file has no deal in which anything was played")
    return records


def _records(path: Path) -> list[Record]:
    # Whatever is wrong with a file in either format, `load` says it best.
    with suppress(fh.RecordError):
        return [Record(each.match, each) for each in fh.egn.read_all(path)]
    items = list(fh.load(path))
    if any(isinstance(item, fh.View) for item in items):
        raise Refusal("the file holds one seat's view, which does not show every hand")
    return [Record(item) for item in items]
