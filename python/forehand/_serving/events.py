"""The events of one deal of a match.

Which events there are depends only on what everybody knows, so all seats get the same number. An
event is made from the deal as it stood just after its action, so later play never changes it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from forehand._native import Card, State

from .opening import opening_of
from .table import Data, arranged, score_data, table_of, trick_data

# Between the events of one action, it is nobody's turn.
_NOBODY_TO_ACT: Data = {"to_act": None, "question": None}


class DealLog:
    """A deal with its place in a match: its `index`, and the number of its `first` event."""

    def __init__(self, state: State, previous: State | None, index: int, first: int) -> None:
        self.state, self.previous, self.index, self.first = state, previous, index, first
        self.opening = opening_of(state)
        self.trick_size = state.game.players - len(state.sitting_out)
        self.starts = [first + 1]
        """The number of each action's first event, and then that of the next event to come."""
        for place in range(len(state.history)):
            self.starts.append(self.starts[-1] + len(self._kinds(place)))

    @property
    def end(self) -> int:
        return self.starts[-1]

    def _kinds(self, place: int) -> list[tuple[str, int | None]]:
        """The type of each event of an action, with the seat for those that are about another."""
        kinds: list[tuple[str, int | None]]
        if place < len(self.opening):
            move = self.opening[place]
            kind = "discard" if move.receiver is None else "give"
            kinds = [(kind if isinstance(move.action, Card) else "call", None)]
            kinds += [("look", seat) for seat in move.lookers]
            kinds += [("take", seat) for seat in move.takers]
        elif (place - len(self.opening) + 1) % self.trick_size:
            kinds = [("play", None)]
        else:
            kinds = [("play", None), ("trick", None)]
        if self.state.is_over and place + 1 == self._actions:
            kinds.append(("score", None))
        return kinds

    @cached_property
    def _actions(self) -> int:
        return len(self.state.history)

    def table(self, state: State, seat: int | None) -> Data:
        """The match's table when this deal stood as `state` does."""
        table = table_of(state, seat, self.opening)
        table |= {"deal": self.index, "next_event": self.starts[len(state.history)]}
        if self.previous is not None:
            if table["last_trick"] is None and (tricks := self.previous.tricks):
                table["last_trick"] = trick_data(tricks[-1])
            table["last_score"] = table["last_score"] or score_data(self.previous)
        return table

    def events(self, seat: int | None, since: int) -> Iterator[Data]:
        """The events from the number `since` on."""
        skipped = sum(start <= since for start in self.starts[1:])
        state = self.state.at(skipped)
        table = self.table(state, seat)
        if since <= self.first:
            dealt = {"deal": self.index, "dealer": state.dealer, "cards": list(table["hand"])}
            yield {"number": self.first, "type": "deal", **dealt, "changes": dict(table)}
        for place, (_, action) in enumerate(self.state.history[skipped:], skipped):
            before, state = state, state.child(action)
            steps = self._steps(place, seat, (before, state), table)
            for number, (event, later) in enumerate(steps, self.starts[place]):
                later["next_event"] = number + 1
                if number >= since:
                    yield {"number": number, **event, "changes": changes(table, later)}
                table = later

    def _steps(
        self, place: int, seat: int | None, states: tuple[State, State], start: Data
    ) -> list[tuple[Data, Data]]:
        """Each event of an action, with the table after it. `start` is the table before them all.

        The last event leaves the table as the action did. The tables between are found backwards,
        by taking back what each event is about.
        """
        table, steps = self.table(states[1], seat), []
        for kind, subject in reversed(self._kinds(place)):
            if subject is not None:
                details, undone = _hand_event(kind, subject, seat, states, table)
            elif kind == "trick":
                details = trick_data(states[1].tricks[-1])
                undone = {key: start[key] for key in ("last_trick", "tricks_won", "takings")}
                undone["trick"] = trick_data(states[1].tricks[-1])["plays"]
            elif kind == "score":
                details = {**score_data(states[1]), "scores": list(table["scores"])}
                undone = {key: start[key] for key in ("scores", "last_score", "phase", "verb")}
            else:
                details, undone = self._action(kind, place, seat, states[1]), {}
            steps.append(({"type": kind, **details}, table))
            table = table | _NOBODY_TO_ACT | {"legal": []} | undone
        return steps[::-1]

    def _action(self, kind: str, place: int, seat: int | None, after: State) -> Data:
        if kind == "play":
            player, card = after.history[place]
            return {"seat": player, "card": str(card)}
        move = self.opening[place]
        if kind == "call":
            return {"seat": move.seat, "call": str(move.action)}
        is_seen = move.is_public or seat == move.seat
        details = {"seat": move.seat, "card": str(move.action) if is_seen else None}
        return details if move.receiver is None else {**details, "to": move.receiver}


def _hand_event(
    kind: str, subject: int, seat: int | None, states: tuple[State, State], table: Data
) -> tuple[Data, Data]:
    """The fields of a `look` or a `take`, and the parts of `table` as they were before it."""
    before, after = states
    view, is_own = after.view(subject), subject == seat
    held = before.hand(subject) - [after.history[-1][1]]
    if kind == "look":
        details = {"seat": subject, "cards": arranged(view, held) if is_own else None}
        undone: Data = {"blind": sorted([*table["blind"], subject])}
        return details, undone | ({"hand": []} if is_own else {})
    details = {
        "seat": subject,
        "cards": arranged(view, view.hand - held) if is_own else None,
        "set_aside": arranged(view, held - view.hand) if is_own else None,
    }
    sizes = list(table["hand_sizes"])
    sizes[subject] = len(held)
    return details, {"hand_sizes": sizes} | ({"hand": arranged(view, held)} if is_own else {})


def changes(before: Data, after: Data) -> Data:
    """The fields of the table `after` that differ from those `before`."""
    return {key: value for key, value in after.items() if value != before[key]}
