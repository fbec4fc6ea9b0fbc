"""States, views and matches as plain text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import fields
from textwrap import fill

from ._native import CardSet, Match, State, View


def summary(deal: State | View) -> str:
    """One line, for `repr`."""
    owner = f" of seat {deal.seat}" if isinstance(deal, View) else ""
    return f"<{type(deal).__name__}{owner}: {_headline(deal)}>"


def match_summary(match: Match) -> str:
    status = f"won by {match.winners}" if match.is_over else f"seat {match.to_act} to act"
    return f"<Match: {match.game.name}, scores {match.scores}, {status}>"


def state_diagram(state: State) -> str:
    return _diagram(state, {seat: state.hand(seat) for seat in range(state.game.players)})


def view_diagram(view: View) -> str:
    return _diagram(view, {view.seat: view.hand})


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
