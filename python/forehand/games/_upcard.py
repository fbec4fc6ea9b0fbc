"""What is common to the games that turn a card up to propose trump."""

from __future__ import annotations

from typing import Protocol

from .._native import Card
from .._present.words import face
from .._values import Suit
from ._guide import Deal, Keyword

UPCARD: Keyword = Keyword(
    "upcard", "card", "as first turned.", required_as="the card that was turned up"
)


class _HasUpcard(Protocol):
    @property
    def upcard(self) -> Card: ...


def proposed_trump(deal: Deal[_HasUpcard]) -> Suit | None:
    """Trump or, until every player has passed once, the upcard's suit."""
    if deal.trump:
        return deal.trump
    passes = sum(action == "pass" for _, action in deal.history)
    return deal.facts.upcard.suit if passes < deal.game.players else None


def upcard_note(deal: Deal[_HasUpcard]) -> str:
    upcard = deal.facts.upcard
    if proposed_trump(deal) == upcard.suit:
        return f"upcard {face(upcard)}"
    return f"upcard {face(upcard)} turned down"
