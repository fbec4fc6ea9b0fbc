"""What is common to the games that turn a card up to propose trump."""

from __future__ import annotations

from typing import Protocol

from .._native import Call, Card
from .._present.words import face
from .._values import Suit
from ._guide import Deal, Keyword

UPCARD: Keyword = Keyword(
    "upcard", "card", "as first turned.", required_as="the card that was turned up"
)
TURNING_DOWN = dict.fromkeys(("turn it down", "turn down", "turn it"), "pass")


class _HasUpcard(Protocol):
    @property
    def upcard(self) -> Card: ...


def proposed_trump(deal: Deal[_HasUpcard], earlier_calls: int = 0) -> Suit | None:
    """Trump or, until every player has passed once, the upcard's suit.

    `earlier_calls` is the number of calls that come before the bidding.
    """
    if deal.trump:
        return deal.trump
    calls = [action for _, action in deal.history if isinstance(action, Call)]
    passes = calls[earlier_calls:].count(Call("pass"))
    return deal.facts.upcard.suit if passes < deal.game.players else None


def upcard_note(upcard: Card, is_up: bool) -> str:
    return f"upcard {face(upcard)}" if is_up else f"upcard {face(upcard)} turned down"
