"""A match's table and events, at a cost that does not grow with the match."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from forehand._native import Match

from .events import DealLog
from .table import Data, checked_seat

_PAST_ANY_EVENT = 2**63


def match_table(match: Match, seat: int | None) -> Data:
    seat = checked_seat(match.snapshot(), seat)
    [(log, winners)] = deque(_logs(match, _PAST_ANY_EVENT), maxlen=1)
    return log.table(log.state, seat) | _ending(log, winners)


def match_events(match: Match, seat: int | None, since: int) -> list[Data]:
    seat = checked_seat(match.snapshot(), seat)
    events: list[Data] = []
    for log, winners in _logs(match, since):
        if since < log.end:
            events += log.events(seat, since)
        if winners and since <= log.end:
            won = {"number": log.end, "type": "win", "winners": list(winners)}
            events.append({**won, "changes": _ending(log, winners)})
    return events


def _ending(log: DealLog, winners: tuple[int, ...]) -> Data:
    """What the end of the match, if it has come, changes in the table of its last deal."""
    return {"winners": list(winners), "next_event": log.end + 1} if winners else {}


def _logs(match: Match, since: int) -> Iterator[tuple[DealLog, tuple[int, ...]]]:
    """The deals from the one that has event `since` to the current one, which has the winners.

    Deals whose events were never counted come first, and are counted now for good.
    """
    while True:  # Another thread may finish a deal between these calls.
        done, current, winners = match._deals_done(), match.snapshot(), match.winners
        if done == match._deals_done():
            break
    last = done - 1 if winners else done
    index, first = match._find_event(since)
    while index > last:  # So may it count that deal's events.
        index, first = match._find_event(first - 1)
    previous = match._deal(index - 1) if index else None
    while index < last and (deal := match._deal(index)) is not None:
        log = DealLog(deal, previous, index, first)
        match._note_events(index, log.end)
        yield log, ()
        previous, index, first = deal, index + 1, log.end
    yield DealLog(current, previous, index, first), winners
