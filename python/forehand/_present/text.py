"""States, views and matches as plain text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import fields
from textwrap import fill

from forehand._native import CardSet, Match, State, View


def summary(state: State) -> str:
    """One line, for `repr`."""
    return f"<State: {_headline(state)}>"


def view_repr(view: View) -> str:
    """The call of `game.view` that gives this view."""
    seen = {name: str(cards or "") for name, cards in view._seen().items()}
    arguments = [str(view.seat), repr(seen.pop("hand")), f"dealer={view.dealer}"]
    keywords = {
        "actions": " ".join("?" if action is None else str(action) for _, action in view.history),
        "scores": view.scores if any(view.scores) else None,
        "deals_left": view.deals_left,
        **view._carry(),
        **seen,
    }
    arguments += [
        f"{name}={value!r}" for name, value in keywords.items() if value not in (None, "")
    ]
    return f"{view.game!r}.view({', '.join(arguments)})"


def match_summary(match: Match) -> str:
    status = f"won by {match.winners}" if match.is_over else f"seat {match.to_act} to act"
    return f"<Match: {match.game.name}, scores {match.scores}, {status}>"


def state_diagram(state: State) -> str:
    return _diagram(state, {seat: state.hand(seat) for seat in range(state.game.players)})


def view_diagram(view: View) -> str:
    lines = [_diagram(view, {view.seat: view.hand})]
    for name, cards in view._seen().items():
        if cards and name != "hand" and not hasattr(view.facts, name):
            lines.append(f"{name}: {cards}")
    if view.deals_left is not None:
        lines.append(f"deals left: {view.deals_left}")
    return "\n".join(lines)


def _headline(deal: State | View) -> str:
    verb = "call" if deal.phase == "call" else str(deal.phase)
    turn = "over" if deal.is_over else f"seat {deal.to_act} to {verb}"
    trump = f", {deal.trump} are trump" if deal.trump else ""
    return f"{deal.game.name}{trump}, {turn}"


def _diagram(deal: State | View, hands: Mapping[int, CardSet]) -> str:
    lines = [_headline(deal)]
    for seat, tricks in enumerate(deal.tricks_won):
        roles = {
            "dealer": seat == deal.dealer,
            "declarer": seat == deal.declarer,
            "sits out": seat in deal.sitting_out,
            f"{tricks} trick{'s' * (tricks > 1)}": tricks > 0,
        }
        notes = ", ".join(role for role, holds in roles.items() if holds)
        hand = str(hands.get(seat, "?")) or "-"
        marker = ">" if seat == deal.to_act else " "
        lines.append(f"{marker} seat {seat}: {hand}" + (f"  ({notes})" if notes else ""))
    played = sum(deal.tricks_won) * (deal.game.players - len(deal.sitting_out)) + len(deal.trick)
    rows = {
        "facts": _facts(deal.facts),
        "calls": _turns(deal.history[: len(deal.history) - played]),
        **{
            f"trick {number}": f"{_turns(trick.plays)}, won by {trick.winner}"
            for number, trick in enumerate(deal.tricks, 1)
        },
        "trick": _turns(deal.trick),
        "scores": _text(deal.scores) if any(deal.scores) else "",
        "points": _text(deal.points()) if deal.is_over else "",
    }
    lines += [
        fill(f"{name}: {row}", 80, subsequent_indent="  ") for name, row in rows.items() if row
    ]
    return "\n".join(lines)


def _turns(turns: Iterable[tuple[int, object]]) -> str:
    return " ".join(f"{seat}:{'?' if action is None else action}" for seat, action in turns)


def _facts(facts: object) -> str:
    values = ((field.name, getattr(facts, field.name)) for field in fields(facts))  # type: ignore[arg-type]
    return ", ".join(
        name if value is True else f"{name} {_text(value)}"
        for name, value in values
        if value is not False and _text(value).strip("-/")
    )


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return "/".join(map(_text, value)) or "-"
    return "-" if value is None else str(value)
