"""Euchre's options, facts and words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .._native import Card, View, recall_view
from .._values import Cards, Suit
from ._base import FROM_SPEC, Actions, Game
from ._guide import CallGroup, Deal, Guide
from ._upcard import UPCARD, proposed_trump, upcard_note


@dataclass(frozen=True)
class EuchreFacts:
    """What everybody knows of a Euchre deal."""

    upcard: Card
    alone: bool
    """Whether the maker plays alone."""
    lone_defender: int | None


class _EuchreGuide(Guide[EuchreFacts]):
    title = "Euchre"
    calls = {
        "pass": "Decline to make trump.",
        "order": "Make the upcard's suit trump. The dealer takes that card.",
        "order-alone": "Make the upcard's suit trump, and play without your partner.",
        **{str(suit): f"Make {suit} trump." for suit in Suit},
        **{f"{suit}-alone": f"Make {suit} trump, and play without your partner." for suit in Suit},
        "alone": "Defend without your partner.",
        "partner": "Defend with your partner.",
    }
    call_groups = (
        CallGroup("order-alone", ["order-alone"], "The same, and play without your partner."),
        CallGroup(
            "a suit",
            [*Suit, *(f"{suit}-alone" for suit in Suit)],
            "Make it trump. With -alone, play without your partner.",
        ),
    )
    seen = (UPCARD,)
    stock_name = "upcard"
    examples = {
        "play": "",
        "advise": '--hand "JH JD AH 9C 10S" --upcard KH --seat 0 --actions ""',
        "arena": "strongest heuristic --deals 500",
        "simulate": "--deals 100000 --seed 7",
        "rules": "--rule deck_size=32 --json",
    }

    def likely_trump(self, deal: Deal[EuchreFacts]) -> Suit | None:
        return proposed_trump(deal)

    def notes(self, deal: Deal[EuchreFacts]) -> list[str]:
        return [upcard_note(deal)]


@dataclass(frozen=True, kw_only=True)
class Euchre(Game[EuchreFacts]):
    """Euchre: two partnerships, five tricks, and the jacks of trump's colour on top."""

    name = "euchre"
    _facts = EuchreFacts
    _guide = _EuchreGuide()

    stick_the_dealer: bool = FROM_SPEC
    canadian_loner: bool = FROM_SPEC
    defend_alone: bool = FROM_SPEC
    lone_lead: Literal["left_of_dealer", "left_of_maker"] = FROM_SPEC
    deck_size: int = FROM_SPEC
    target: int = FROM_SPEC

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
    ) -> View[EuchreFacts]:
        """As `Game.view`. The `upcard` must be given."""
        seen = {"upcard": upcard}
        return recall_view(self, seat, hand, dealer, actions, scores, deals_left, None, seen)
