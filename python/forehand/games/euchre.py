"""Euchre's options, facts and words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .._native import Call, Card, View, recall_view
from .._values import Cards, Suit
from ._base import FROM_SPEC, Actions, Game, define_presets
from ._guide import DRAW, CallGroup, Deal, Guide
from ._upcard import TURNING_DOWN, UPCARD, proposed_trump, upcard_note

_ORDERING = ("order", "order up", "order it", "order it up", "pickup", "pick up", "pick it up",
             "take it", "take it up")  # fmt: skip
_ALONE = ("alone", "go alone", "going alone", "loner")
_SAME_COLOUR = {
    Suit.CLUBS: Suit.SPADES,
    Suit.SPADES: Suit.CLUBS,
    Suit.DIAMONDS: Suit.HEARTS,
    Suit.HEARTS: Suit.DIAMONDS,
}


@dataclass(frozen=True)
class EuchreFacts:
    """What everybody knows of a Euchre deal."""

    upcard: Card
    alone: bool
    """Whether the maker plays alone."""
    lone_defender: int | None
    under: int | None = None
    """The seat that went under."""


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
        "notrump": "Play with no trump, and so with no bowers.",
        "notrump-alone": "Play with no trump, and without your partner.",
        "under": "Discard three low cards face up, and take three from the stock.",
    }
    call_groups = (
        CallGroup("order-alone", ["order-alone"], "The same, and play without your partner."),
        CallGroup(
            "a suit",
            [*Suit, *(f"{suit}-alone" for suit in Suit)],
            "Make it trump. With -alone, play without your partner.",
        ),
    )
    small_ranks = "789TQK"
    seen = (UPCARD, DRAW)
    stock_name = "upcard"
    stock_order = "the upcard, then the three cards that are taken by going under"
    examples = {
        "play": "",
        "advise": '--hand "JH JD AH 9C 10S" --upcard KH --seat dealer --scores "us 8 them 9"',
        "arena": "strongest heuristic --deals 500",
        "simulate": "--deals 100000 --seed 7",
        "rules": "--rule deck_size=32 --json",
    }

    def meanings(self, game: Euchre) -> Mapping[str, str]:
        meanings = dict(self.calls)
        if game.go_under:
            meanings["pass"] = "Decline to go under, or to make trump."
        if game.joker:  # A dealer who turns it up makes these calls too.
            meanings["alone"] = "Play without your partner."
            meanings["partner"] = "Play with your partner."
        return meanings

    def groups(self, view: View[EuchreFacts]) -> tuple[CallGroup, ...]:
        if any(str(call).endswith("-alone") for call in view.legal_actions()):
            return self.call_groups
        return (CallGroup("a suit", list(Suit), "Make it trump."),)

    def likely_trump(self, deal: Deal[EuchreFacts]) -> Suit | None:
        if deal.declarer is not None:
            return deal.trump
        return proposed_trump(deal, _calls_before_bidding(deal))

    def notes(self, deal: Deal[EuchreFacts]) -> list[str]:
        upcard = deal.facts.upcard
        notes = [upcard_note(upcard, upcard.is_joker or self.likely_trump(deal) == upcard.suit)]
        if deal.declarer is not None and deal.trump is None:
            notes.insert(0, "no trump")
        return notes

    def discard_verb(self, deal: Deal[EuchreFacts], place: int) -> str:
        history = deal.history
        seat = history[place][0] if place < len(history) else deal.to_act
        calls = {str(action) for _, action in history[:place] if isinstance(action, Call)}
        is_trump_made = not calls <= {"pass", "under"}
        return "give" if is_trump_made and seat in deal.sitting_out else "discard"

    def question(self, view: View[EuchreFacts]) -> str | None:
        if view.facts.upcard.is_joker and not view.history:
            return "The joker is up: name trump before you see your cards."
        if len(view.history) < _calls_before_bidding(view) and view.facts.under is None:
            return "You may go under if you hold three cards below the jack."
        if view.phase == "discard" and view.declarer is None:
            return "Discard three low cards, one at a time. Everyone sees them."
        return None

    def spoken_calls(self, view: View[EuchreFacts]) -> Mapping[str, str]:
        making = dict.fromkeys(_ORDERING, "order") | {"no trump": "notrump", "nt": "notrump"}
        making |= {str(suit): str(suit) for suit in Suit}
        teams = view.game.teams
        if view.seat != view.dealer and teams[view.seat] == teams[view.dealer]:
            making["assist"] = "order"
        if turned := view.facts.upcard.suit:
            making["next"] = str(_SAME_COLOUR[turned])
        spoken = {**TURNING_DOWN, **making, "go under": "under"}
        for alone in _ALONE:
            spoken[alone] = "order-alone" if view.declarer is None else "alone"
            for words, call in making.items():
                phrases = (f"{words} {alone}", f"{words} and {alone}", f"{alone} in {words}")
                spoken |= dict.fromkeys(phrases, f"{call}-alone")
        return spoken


def _calls_before_bidding(deal: Deal[EuchreFacts]) -> int:
    """How many calls the round of going under has had or, while it lasts, may have."""
    game, under = deal.game, deal.facts.under
    if not game.options["go_under"] or deal.facts.upcard.is_joker:
        return 0
    return game.players if under is None else (under - deal.dealer - 1) % game.players + 1


@dataclass(frozen=True, kw_only=True)
class Euchre(Game[EuchreFacts]):
    """Euchre: two partnerships, five tricks, and the jacks of trump's colour on top."""

    name = "euchre"
    presets = define_presets(
        british={
            "joker": True,
            "stick_the_dealer": False,
            "canadian_loner": True,
            "defend_alone": True,
            "defend_any": True,
            "target": 11,
        },
        canadian={"canadian_loner": True},
        farmers={"go_under": True},
        cutthroat={"players": 3},
        two_handed={"players": 2},
    )
    _facts = EuchreFacts
    _guide = _EuchreGuide()

    stick_the_dealer: bool = FROM_SPEC
    canadian_loner: bool = FROM_SPEC
    defend_alone: bool = FROM_SPEC
    lone_lead: Literal["left_of_dealer", "left_of_maker"] = FROM_SPEC
    deck_size: int = FROM_SPEC
    target: int = FROM_SPEC
    discard_upcard: bool = FROM_SPEC
    players: int = FROM_SPEC
    joker: bool = FROM_SPEC
    go_under: bool = FROM_SPEC
    partners_best: bool = FROM_SPEC
    no_trump: bool = FROM_SPEC
    defend_any: bool = FROM_SPEC
    loner_score: int = FROM_SPEC
    loner_euchred_score: int = FROM_SPEC

    def view(
        self,
        seat: int,
        hand: Cards | None,
        *,
        dealer: int | None = None,
        actions: Actions = "",
        scores: Sequence[int] | None = None,
        deals_left: int | None = None,
        upcard: Card | str | None = None,
        draw: Cards | None = None,
    ) -> View[EuchreFacts]:
        """As `Game.view`. The `upcard` must be given. `draw` is for a seat that went under."""
        seen = {"upcard": upcard, "draw": draw}
        return recall_view(self, seat, hand, dealer, actions, scores, deals_left, None, seen)
