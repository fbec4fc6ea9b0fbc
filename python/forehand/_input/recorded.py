"""The deals of a record, and what their players knew at each action."""

from __future__ import annotations

from typing import TypeVar

from forehand import Match, State, View, from_dict

_Deal = TypeVar("_Deal", bound=State | View)


def deals_of(item: Match | _Deal) -> list[State | _Deal]:
    """Every deal, the unfinished one too."""
    if not isinstance(item, Match):
        return [item]
    return [*item.deals] if item.is_over else [*item.deals, item.snapshot()]


def deals_left_in(item: Match | State | View) -> list[int | None]:
    """For each of `deals_of`, how many more its match may have, or `None` outside a match."""
    if not isinstance(item, Match):
        return [None]
    record = item.to_dict()
    return [record["max_deals"] - done for done, _ in enumerate(record["deals"], 1)]


def view_before(deal: State, place: int, deals_left: int | None) -> View:
    """What the player knew before action `place`, which includes how long the match had to run."""
    view = deal.at(place).view()
    return view if deals_left is None else from_dict(view.to_dict() | {"deals_left": deals_left})
