"""Auction Pitch's options, facts and words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from .._native import Call, View
from ._base import FROM_SPEC, Game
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

    players: int = FROM_SPEC
    partnerships: bool = FROM_SPEC
    min_bid: int = FROM_SPEC
    dealer_may_steal: bool = FROM_SPEC
    dealer_must_bid: bool = FROM_SPEC
    low_to: Literal["holder", "taker"] = FROM_SPEC
    jack_counts: bool = FROM_SPEC
    smudge: bool = FROM_SPEC
    must_follow: bool = FROM_SPEC
    must_bid_to_win: bool = FROM_SPEC
    target: int = FROM_SPEC
