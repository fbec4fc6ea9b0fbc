"""A view part of the way through a deal, whose player has since seen more cards."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from forehand import DealError, View


def missing_keyword(error: DealError) -> str | None:
    """The keyword that `game.view` lacked, if that is why it refused."""
    return error.missing[1] if error.missing else None


def recall(make_view: Callable[..., View], told: dict[str, Any], seen: Mapping[str, Any]) -> View:
    """`make_view(**told)`, after adding to `told` each keyword of `seen` that the rules ask for.

    `game.view` refuses a card that the seat could not have seen yet, so the others are left out.
    """
    while True:
        try:
            return make_view(**told)
        except DealError as error:
            name = missing_keyword(error)
            if name is None or seen.get(name) is None or told.get(name) is not None:
                raise
            told[name] = seen[name]
