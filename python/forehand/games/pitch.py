"""Auction Pitch's options, facts and words."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from .._native import Call, View
from ._base import Game, doc
from ._guide import CallGroup, Deal, Guide, bids

_BIDS = bids(1, 5)
_SMUDGE = "Smudge: undertake to win all four points and every trick."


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


class _PitchGuide(Guide[PitchFacts]):
    title = "Pitch"
    aliases = ("setback",)
    calls = {
        "pass": "Make no bid.",
        **{f"bid{n}": f"Undertake to win {n} of High, Low, Jack and Game." for n in range(1, 5)},
        "bid5": _SMUDGE,
    }
    call_groups = (
        CallGroup(
            "a bid",
            [str(bid) for bid in _BIDS.values()],
            "How many of High, Low, Jack and Game you undertake to win.",
        ),
        CallGroup("bid5", ["bid5"], _SMUDGE),
    )
    lead_names_trump = True
    examples = {
        "play": "--rule players=2 --humans 2 --save match.jsonl",
        "advise": '--hand "AS KS 2S 9H 4D 3C" --seat 2 --actions "pass bid2"',
        "simulate": "--rule players=2 --rule low_to=taker --json",
        "rules": "",
    }

    def notes(self, deal: Deal[PitchFacts]) -> list[str]:
        return [f"bid {deal.facts.bid}"] if deal.facts.bid else []

    def question(self, view: View[PitchFacts]) -> str | None:
        if view.phase == "play" and view.trump is None:
            return "The suit that you lead will be trump."
        return None

    def numbered_calls(self, view: View[PitchFacts]) -> dict[int, Call]:
        allowed = {number: bid for number, bid in _BIDS.items() if bid in view.game.actions}
        return {0: Call("pass"), **allowed}


@dataclass(frozen=True, kw_only=True)
class Pitch(Game[PitchFacts]):
    """Auction Pitch, or Setback: bid for High, Low, Jack and Game; the first lead names trump."""

    name = "pitch"
    _facts = PitchFacts
    _guide = _PitchGuide()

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
