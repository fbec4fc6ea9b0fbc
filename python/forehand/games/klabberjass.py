"""Klabberjass's options, facts and words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from .._native import Card, CardSet, View, recall_view
from .._present.words import face
from .._values import Cards, Suit
from ._base import FROM_SPEC, Actions, Game
from ._guide import DRAW, CallGroup, Deal, Guide, Keyword
from ._upcard import TURNING_DOWN, UPCARD, proposed_trump, upcard_note


@dataclass(frozen=True)
class KlabberjassFacts:
    """What everybody knows of a Klabberjass deal."""

    upcard: Card
    """As first turned, even after a swap."""
    bottom: Card | None
    """Shown once trump is made."""
    swapped: int | None
    """The seat that traded the dix for the upcard."""
    runs: tuple[tuple[CardSet, ...], ...]
    """For each seat, the runs it has shown: only the winner's, after the first trick."""
    bela: int | None
    """The seat that has played both the king and the queen of trumps."""


class _KlabberjassGuide(Guide[KlabberjassFacts]):
    title = "Klabberjass"
    aliases = ("klaberjass",)
    calls = {
        "pass": "Decline to make trump, or to swap the seven of trumps.",
        "take": "Make the upcard's suit trump, and undertake to score the most.",
        "schmeiss": "Offer to throw the deal in. If that is refused, you have taken.",
        "accept": "Throw the deal in.",
        "refuse": "Make the other player declarer in the upcard's suit.",
        **{str(suit): f"Make {suit} trump, and undertake to score the most." for suit in Suit},
        "swap": "Trade the seven of trumps for the upcard.",
    }
    call_groups = (CallGroup("a suit", list(Suit), "Make it trump."),)
    small_ranks = "87Q9"  # The nine comes last, since it may be the second best trump.
    seen = (
        UPCARD,
        DRAW,
        Keyword("bottom", "card", "the bottom card."),
        Keyword("runs", "cards", "runs shown to you."),
    )
    stock_name = "upcard"
    stock_order = "the upcard, then eldest's three cards, then the dealer's"
    examples = {"solve": '--hand "JH AS" --hand "7H 8C" --trump hearts'}

    def likely_trump(self, deal: Deal[KlabberjassFacts]) -> Suit | None:
        return proposed_trump(deal)

    def notes(self, deal: Deal[KlabberjassFacts]) -> list[str]:
        upcard = deal.facts.upcard
        notes = [upcard_note(upcard, proposed_trump(deal) == upcard.suit)]
        if deal.facts.bottom:
            notes.append(f"bottom {face(deal.facts.bottom)}")
        return notes

    def melds(self, deal: Deal[KlabberjassFacts], seat: int) -> list[str]:
        melds = [f"run {' '.join(map(face, run))}" for run in deal.facts.runs[seat]]
        if deal.facts.bela == seat:
            melds.append("bela")
        return melds

    def question(self, view: View[KlabberjassFacts]) -> str | None:
        if view.phase != "call" or view.trump is None:
            return None
        seven, upcard = Card(f"7{view.trump[0]}"), view.facts.upcard
        return f"Whoever holds {face(seven)} may swap it for the upcard, {face(upcard)}."

    def spoken_calls(self, view: View[KlabberjassFacts]) -> Mapping[str, str]:
        taking = dict.fromkeys(("take it", "take it up", "pickup", "pick up", "pick it up"), "take")
        return {**TURNING_DOWN, **taking, "exchange": "swap"}


@dataclass(frozen=True, kw_only=True)
class Klabberjass(Game[KlabberjassFacts]):
    """Klabberjass: two players, for card points, runs and bela."""

    name = "klabberjass"
    _facts = KlabberjassFacts
    _guide = _KlabberjassGuide()

    schmeiss: bool = FROM_SPEC
    target: int = FROM_SPEC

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
        bottom: Card | str | None = None,
        runs: Cards | Iterable[Cards] | None = None,
    ) -> View[KlabberjassFacts]:
        """As `Game.view`. The `upcard` must be given.

        Once trump is made, so must `draw`, this seat's three cards, and the `bottom` card. After
        the first trick, `runs` has any cards that the other player showed.
        """
        seen = {"upcard": upcard, "draw": draw, "bottom": bottom, "runs": runs}
        return recall_view(self, seat, hand, dealer, actions, scores, deals_left, None, seen)
