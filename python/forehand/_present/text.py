"""States, views and matches as plain text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from textwrap import fill

from forehand._native import Match, State, View
from forehand.games._guide import carried_into

from .table import Seat, Table, table_of
from .words import count


def summary(state: State) -> str:
    """One line, for `repr`."""
    return f"<State: {_headline(state)}>"


def view_repr(view: View) -> str:
    """The call of `game.view` that gives this view."""
    seen = {name: None if cards is None else str(cards) for name, cards in view._seen().items()}
    arguments = [str(view.seat), repr(seen.pop("hand")), f"dealer={view.dealer}"]
    keywords = {
        "actions": " ".join("?" if action is None else str(action) for _, action in view.history),
        "scores": view.scores if any(view.scores) else None,
        "deals_left": view.deals_left,
        **carried_into(view),
        **seen,
        **view._counts(),
    }
    arguments += [
        f"{name}={value!r}" for name, value in keywords.items() if value not in (None, "")
    ]
    return f"{view.game!r}.view({', '.join(arguments)})"


def match_summary(match: Match) -> str:
    status = f"won by {match.winners}" if match.is_over else f"seat {match.to_act} to act"
    return f"<Match: {match.game.name}, scores {match.scores}, {status}>"


def state_diagram(state: State) -> str:
    return _diagram(table_of(state))


def view_diagram(view: View) -> str:
    return _diagram(table_of(view))


def _headline(deal: State | Table) -> str:
    turn = "over" if deal.is_over else f"seat {deal.to_act} to {deal.phase}"
    trump = f", {deal.trump} are trump" if deal.trump else ""
    return f"{deal.game.name}{trump}, {turn}"


def _diagram(table: Table) -> str:
    rows = {
        "facts": _facts(table.facts),
        "calls": _turns(table.before_play),
        **{
            f"trick {number}": f"{_turns(trick.plays)}, won by {trick.winner}"
            for number, trick in enumerate(table.tricks, 1)
        },
        "trick": _turns(table.trick),
    }
    if table.has_scores:
        rows["scores"] = _text(tuple(seat.score for seat in table.seats))
    if table.is_over:
        rows["points"] = _text(tuple(seat.points for seat in table.seats))
    rows |= table.seen_privately
    if table.deals_left is not None:
        rows["deals left"] = str(table.deals_left)
    lines = [_headline(table), *map(_seat_line, table.seats)]
    lines += [
        fill(f"{name}: {row}", 80, subsequent_indent="  ") for name, row in rows.items() if row
    ]
    return "\n".join(lines)


def _seat_line(seat: Seat) -> str:
    marker = ">" if seat.is_to_act else " "
    hand = "?" if seat.hand is None else str(seat.hand) or "-"
    line = f"{marker} seat {seat.number}: {hand}"
    remarks = [*seat.roles, count(seat.tricks_won, "trick")] if seat.tricks_won else seat.roles
    return f"{line}  ({', '.join(remarks)})" if remarks else line


def _turns(turns: Iterable[tuple[int, object]]) -> str:
    return " ".join(f"{seat}:{'?' if action is None else action}" for seat, action in turns)


def _facts(facts: Mapping[str, object]) -> str:
    return ", ".join(
        name if value is True else f"{name} {_text(value)}"
        for name, value in facts.items()
        if value is not False and _text(value).strip("-/")
    )


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return "/".join(map(_text, value)) or "-"
    return "-" if value is None else str(value)
