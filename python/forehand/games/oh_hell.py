"""Oh Hell's options, facts and words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .._native import Call, Card, View, recall_view
from .._present.words import count, face
from .._values import Cards
from ._base import FROM_SPEC, Actions
from ._guide import NUMBER, CallGroup, Deal, Guide, bids
from ._numbered import NumberedGame
from ._upcard import UPCARD

_BIDS = bids(0, 13)


@dataclass(frozen=True)
class OhHellFacts:
    """What everybody knows of an Oh Hell deal."""

    number: int
    """The deal's place in the cycle of hands, from 0."""
    hand_size: int
    upcard: Card | None
    """`None` if the whole deck is dealt. There is then no trump."""
    bids: tuple[int | None, ...]
    """For each seat, `None` until it has bid."""


class _OhHellGuide(Guide[OhHellFacts]):
    title = "Oh Hell"
    aliases = ("oh hell", "oh-hell", "ohhell")
    calls = {
        str(bid): f"Undertake to win exactly {count(tricks, 'trick')}."
        for tricks, bid in _BIDS.items()
    }
    call_groups = (CallGroup("a bid", list(calls), "Exactly how many tricks you will win."),)
    seen = (UPCARD,)
    carried = (NUMBER,)
    has_declarer = False
    solvable_cards = 42
    stock_name = "upcard"
    examples = {
        "play": "--rule players=5 --rule max_cards=7",
        "advise": '--hand "AS 9H 4H" --upcard KH --number 7',
    }

    def notes(self, deal: Deal[OhHellFacts]) -> list[str]:
        facts = deal.facts
        total = sum(bid or 0 for bid in facts.bids)
        upcard = f"upcard {face(facts.upcard)}" if facts.upcard else "no trump"
        return [upcard, f"{total} bid of {count(facts.hand_size, 'trick')}"]

    def question(self, view: View[OhHellFacts]) -> str | None:
        size = view.facts.hand_size
        if view.phase != "call" or len(view.legal_actions()) > size:
            return None
        return f"As dealer, you may not make the bids add up to {size}."

    def numbered_calls(self, view: View[OhHellFacts]) -> dict[int, Call]:
        return {tricks: bid for tricks, bid in _BIDS.items() if bid in view.game.actions}

    def spoken_calls(self, view: View[OhHellFacts]) -> Mapping[str, str]:
        return dict.fromkeys(("nil", "none", "pass"), "bid0")


@dataclass(frozen=True, kw_only=True)
class OhHell(NumberedGame[OhHellFacts]):
    """Oh Hell: three to seven players each bid the exact tricks they will win."""

    name = "oh_hell"
    _facts = OhHellFacts
    _guide = _OhHellGuide()

    players: int = FROM_SPEC
    max_cards: int | None = FROM_SPEC
    sequence: Literal["down_up", "up_down", "down", "up"] = FROM_SPEC
    hook: bool = FROM_SPEC
    scoring: Literal["tricks", "exact", "penalty"] = FROM_SPEC
    bonus: int = FROM_SPEC

    def view(
        self,
        seat: int,
        hand: Cards | None,
        *,
        dealer: int | None = None,
        actions: Actions = "",
        scores: Sequence[int] | None = None,
        deals_left: int | None = None,
        number: int = 0,
        upcard: Card | str | None = None,
    ) -> View[OhHellFacts]:
        """As `Game.view`. `number` is the deal's place in a match, from 0.

        The `upcard` must be given, unless the whole deck is dealt.
        """
        seen = {"upcard": upcard}
        return recall_view(
            self, seat, hand, dealer, actions, scores, deals_left, None, seen, None, number
        )
