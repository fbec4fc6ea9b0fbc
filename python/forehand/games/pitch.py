"""Auction Pitch's options and facts."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from ._base import Game, doc


@dataclass(frozen=True)
class PitchFacts:
    """What everybody knows of a Pitch deal. The four points are seats, once the deal is over."""

    bid: int | None
    """The highest bid so far."""
    high: int | None
    low: int | None
    jack: int | None
    game_point: int | None
    """With partnerships, the lower seat of the team."""


@dataclass(frozen=True, kw_only=True)
class Pitch(Game):
    """Auction Pitch, or Setback: bid for High, Low, Jack and Game; the first lead names trump."""

    name = "pitch"
    _facts = PitchFacts

    players: int = field(default=4, metadata=doc("From 2 to 8."))
    partnerships: bool = field(
        default=False, metadata=doc("With 4, 6 or 8 players, those sitting opposite are partners.")
    )
    min_bid: int = field(default=2, metadata=doc("The lowest bid: 1 or 2."))
    dealer_may_steal: bool = field(
        default=False, metadata=doc("The dealer may take the bid by equalling it.")
    )
    dealer_must_bid: bool = field(
        default=False, metadata=doc("If all others pass, the dealer may not.")
    )
    low_to: Literal["holder", "taker"] = field(
        default="holder", metadata=doc("Who scores Low: the lowest trump's holder or its taker.")
    )
    jack_counts: bool = field(default=True, metadata=doc("A jack counts 1 towards Game."))
    smudge: bool = field(
        default=False, metadata=doc("Allows bid5, for all four points and all six tricks.")
    )
    must_follow: bool = field(
        default=False, metadata=doc("A player who holds the suit led may not trump.")
    )
    must_bid_to_win: bool = field(
        default=False, metadata=doc("Only a declarer who has just made the bid can win.")
    )
    target: int = field(default=11, metadata=doc("The score that wins a match."))
