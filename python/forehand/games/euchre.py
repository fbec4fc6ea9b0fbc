"""Euchre's options and facts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from .._native import Card, View, recall_view
from .._values import Cards
from ._base import Actions, Game, doc


@dataclass(frozen=True)
class EuchreFacts:
    """What everybody knows of a Euchre deal."""

    upcard: Card
    alone: bool
    """Whether the maker plays alone."""
    lone_defender: int | None


@dataclass(frozen=True, kw_only=True)
class Euchre(Game):
    """Euchre: two partnerships, five tricks, and the jacks of trump's colour on top."""

    name = "euchre"
    _facts = EuchreFacts

    stick_the_dealer: bool = field(
        default=True, metadata=doc("The dealer may not pass in the second round.")
    )
    canadian_loner: bool = field(
        default=False, metadata=doc("In the first round the dealer's partner may only order alone.")
    )
    defend_alone: bool = field(
        default=False,
        metadata=doc("A defender may play alone against a lone maker, and scores 4 for a euchre."),
    )
    lone_lead: Literal["left_of_dealer", "left_of_maker"] = field(
        default="left_of_dealer",
        metadata=doc("Who leads against a lone maker: left_of_dealer or left_of_maker."),
    )
    deck_size: int = field(
        default=24, metadata=doc("24 cards, 28 with the eights, or 32 with the sevens too.")
    )
    target: int = field(default=10, metadata=doc("The score that wins a match."))

    def view(
        self,
        seat: int,
        hand: Cards,
        *,
        dealer: int | None = None,
        actions: Actions = "",
        scores: Sequence[int] | None = None,
        deals_left: int | None = None,
        upcard: Card | str | None = None,
    ) -> View:
        """As `Game.view`. The `upcard` must be given."""
        seen = {"upcard": upcard}
        return recall_view(self, seat, hand, dealer, actions, scores, deals_left, None, seen)
