"""Auction Pitch's options, facts and words."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .._native import Call, Card, CardSet, View, recall_view
from .._values import Cards, Suit
from ._base import FROM_SPEC, Actions, Game, define_presets
from ._guide import DRAW, CallGroup, Deal, Guide, Keyword, bids

_BIDS = bids(1, 10)
_POINTS = {
    4: "High, Low, Jack and Game",
    5: "High, Low, Jack, off-jack and Game",
    10: "the ten points",
}
_SMUDGE = "Smudge: undertake to win all four points and every trick."


@dataclass(frozen=True)
class PitchFacts:
    """What everybody knows of a Pitch deal. Each point is a seat, once the deal is over."""

    bid: int | None
    """The highest bid so far."""
    high: int | None
    low: int | None
    jack: int | None
    game_point: int | None
    """With partnerships, the lower seat of the team."""
    moon: bool = False
    """Whether the highest bid is the moon."""
    off_jack: int | None = None
    big_joker: int | None = None
    little_joker: int | None = None
    ten: int | None = None
    three: int | None = None
    set_aside: tuple[int, ...] = ()
    """How many of its dealt cards each seat set aside. It is empty until the draw."""


class _PitchGuide(Guide[PitchFacts]):
    title = "Pitch"
    aliases = ("setback",)
    calls = {
        "pass": "Make no bid.",
        "moon": "Undertake to win every point, for as much as the match is played to.",
        **{str(suit): f"Make {suit} trump." for suit in Suit},
    }
    small_ranks = "67584932"  # The lowest trump scores, and so does a ten.
    seen = (
        DRAW,
        Keyword("set_aside", "number per seat", "how many cards each seat set aside to draw."),
        Keyword("burns", "number", "how many trumps a ten-point declarer burnt."),
    )
    stock_order = "the cards that are drawn, from the declarer's left round to the declarer"
    examples = {
        "play": "--rule players=2 --humans 2 --save match.jsonl",
        "advise": '--hand "AS KS 2S 9H 4D 3C" --seat 2 --actions "pass bid2"',
        "simulate": "--rule players=2 --rule low_to=taker --json",
        "rules": "",
    }

    def meanings(self, game: Pitch) -> Mapping[str, str]:
        points = _POINTS[game.points]
        numbers = {str(bid): f"Undertake to win {n} of {points}." for n, bid in _BIDS.items()}
        return {**self.calls, **numbers, **({"bid5": _SMUDGE} if game.smudge else {})}

    def groups(self, view: View[PitchFacts]) -> tuple[CallGroup, ...]:
        options = view.game.options
        meaning = f"How many of {_POINTS[options['points']]} you undertake to win."
        groups = (
            CallGroup("a bid", [str(bid) for bid in _BIDS.values()], meaning),
            CallGroup("a suit", list(Suit), "Make it trump."),
        )
        return (*groups, CallGroup("bid5", ["bid5"], _SMUDGE)) if options["smudge"] else groups

    def lead_names_trump(self, game: Pitch) -> bool:
        return game.points == 4 and not game.draw

    def discard_verb(self, deal: Deal[PitchFacts], place: int) -> str:
        return "burn"

    def notes(self, deal: Deal[PitchFacts]) -> list[str]:
        facts, notes = deal.facts, []
        if facts.bid:
            notes.append("bid the moon" if facts.moon else f"bid {facts.bid}")
        if facts.set_aside:
            notes.append(f"set aside {'/'.join(map(str, facts.set_aside))}")
        return notes

    def put_away(self, view: View[PitchFacts]) -> dict[str, str]:
        if not view.facts.set_aside:
            return {}
        seen = view._seen()
        had = CardSet(seen["hand"]) | CardSet(seen["draw"])
        gone = had - view.hand - [action for _, action in view.history if action is not None]
        return {"set aside": str(gone)}

    def is_hand_size_secret(self, deal: Deal[PitchFacts], seat: int) -> bool:
        # The declarer keeps every trump that was left in the stock, and then burns down to six.
        is_burning = deal.phase == "discard" and seat == deal.declarer
        return is_burning and deal.game.options["points"] == 10

    def question(self, view: View[PitchFacts]) -> str | None:
        if view.phase == "play" and view.trump is None:
            return "The suit that you lead will be trump."
        if view.phase == "discard":
            return "Burn trumps until you have six. Everyone sees them."
        return None

    def numbered_calls(self, view: View[PitchFacts]) -> dict[int, Call]:
        if view.declarer is not None:
            return {}
        actions = view.game.actions
        allowed = {number: bid for number, bid in _BIDS.items() if bid in actions}
        if Call("moon") in actions:
            allowed[max(allowed) + 1] = Call("moon")
        return {0: Call("pass"), **allowed}

    def spoken_calls(self, view: View[PitchFacts]) -> Mapping[str, str]:
        spoken = dict.fromkeys(("shoot the moon", "shoot", "the moon"), "moon")
        return spoken | ({"smudge": "bid5"} if view.game.options["smudge"] else {})

    def key_cards(self, view: View[PitchFacts]) -> Collection[Card]:
        """The trumps that score or may be Low; before there is a trump, those of any suit."""
        game, trump = view.game, view.trump
        if trump is None:
            return [card for card in game.deck if card.rank in ("J", "2", None)]
        trumps = (card for card in game.deck if game.suit_of(card, trump) == trump)
        return [card for card in trumps if card.rank in ("J", "T", "3", "2", None)]


@dataclass(frozen=True, kw_only=True)
class Pitch(Game[PitchFacts]):
    """Auction Pitch, or Setback: bid for High, Low, Jack and Game; the first lead names trump."""

    name = "pitch"
    presets = define_presets(
        plain={"jack_counts": False},
        partnership={"partnerships": True, "dealer_must_bid": True},
        draw={
            "partnerships": True,
            "dealer_must_bid": True,
            "draw": True,
            "low_to": "taker",
            "target": 15,
        },
        five_point={"partnerships": True, "points": 5},
        ten_point={
            "partnerships": True,
            "points": 10,
            "min_bid": 4,
            "dealer_must_bid": True,
            "moon": True,
            "target": 52,
        },
    )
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
    points: int = FROM_SPEC
    draw: bool = FROM_SPEC
    moon: bool = FROM_SPEC

    def view(
        self,
        seat: int,
        hand: Cards | None,
        *,
        dealer: int | None = None,
        actions: Actions = "",
        scores: Sequence[int] | None = None,
        deals_left: int | None = None,
        draw: Cards | None = None,
        set_aside: Sequence[int] | None = None,
        burns: int | None = None,
    ) -> View[PitchFacts]:
        """As `Game.view`. After the draw it needs this seat's `draw` and each seat's `set_aside`.

        `burns` is how many trumps a ten-point declarer has burnt, with one more if another is due.
        The actions may not tell a burn from the first lead. By default it is as few as will fit.
        """
        seen = {"draw": draw}
        counts = {"set_aside": set_aside, "burns": burns}
        return recall_view(
            self, seat, hand, dealer, actions, scores, deals_left, None, seen, counts
        )
