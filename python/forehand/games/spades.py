"""Spades' options, facts and words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .._native import Call, CardSet, Match, State, View, recall_view
from .._present.words import count, signed
from .._values import Cards, ScoreLine, Suit
from ._base import FROM_SPEC, Actions, Game, Hands, Stock, TrickCards
from ._guide import CallGroup, Deal, Guide, Keyword, bids

_BIDS = bids(1, 13)


@dataclass(frozen=True)
class SpadesFacts:
    """What everybody knows of a Spades deal."""

    bids: tuple[int | None, ...]
    """For each seat: 0 for nil, and `None` until it has bid."""
    bags: tuple[int, ...]
    """For each seat, its team's as the deal began."""
    broken: bool
    """Whether a spade has been played."""


class _SpadesGuide(Guide[SpadesFacts]):
    title = "Spades"
    calls = {
        "nil": "Undertake to win no trick.",
        **{
            str(bid): f"Undertake to win {count(tricks, 'trick')}. Your partner's bid is added."
            for tricks, bid in _BIDS.items()
        },
    }
    call_groups = (
        CallGroup(
            "a bid",
            [str(bid) for bid in _BIDS.values()],
            "How many tricks you undertake to win. Your partner's bid is added.",
        ),
    )
    carried = (Keyword("bags", "number per team", "each team's bags so far."),)
    has_declarer = False
    fixed_trump = Suit.SPADES
    examples = {
        "arena": "mybot:choose random --matches 50",
        "bench": "--deals 200000 --threads 2",
    }

    def notes(self, deal: Deal[SpadesFacts]) -> list[str]:
        notes = [f"bags {deal.facts.bags[0]} and {deal.facts.bags[1]}"]
        if deal.facts.broken:
            notes.append("spades broken")
        return notes

    def score_text(self, deal: Deal[SpadesFacts], line: ScoreLine) -> str:
        return f"{line.text} ({signed(line.points)})"

    def numbered_calls(self, view: View[SpadesFacts]) -> dict[int, Call]:
        return {0: Call("nil"), **_BIDS}


@dataclass(frozen=True, kw_only=True)
class Spades(Game[SpadesFacts]):
    """Spades: two partnerships bid their tricks, with nils and bags."""

    name = "spades"
    _facts = SpadesFacts
    _guide = _SpadesGuide()

    break_spades: bool = FROM_SPEC
    nil_tricks_help: bool = FROM_SPEC
    nil_bonus: int = FROM_SPEC
    bag_limit: int | None = FROM_SPEC
    target: int = FROM_SPEC

    def deal(
        self,
        seed: int | None = None,
        *,
        index: int = 0,
        dealer: int | None = None,
        hands: Hands | None = None,
        stock: Stock | None = None,
        scores: Sequence[int] | None = None,
        bags: Sequence[int] | None = None,
    ) -> State[SpadesFacts]:
        """As `Game.deal`. `bags` has each seat's team's bags so far."""
        return self._rules.deal(self, seed, index, dealer, hands, stock, scores, bags)

    def match(
        self,
        seed: int | None = None,
        *,
        dealer: int | None = None,
        scores: Sequence[int] | None = None,
        max_deals: int | None = None,
        bags: Sequence[int] | None = None,
    ) -> Match[SpadesFacts]:
        """As `Game.match`. `bags` has each seat's team's bags so far.

        On a server, leave `seed` out and pass `seat=` to `match.apply`; `Game.match` says why.
        """
        return self._rules.start_match(self, seed, dealer, scores, max_deals, bags)

    def view(
        self,
        seat: int,
        hand: Cards,
        *,
        dealer: int | None = None,
        actions: Actions = "",
        scores: Sequence[int] | None = None,
        deals_left: int | None = None,
        bags: Sequence[int] | None = None,
    ) -> View[SpadesFacts]:
        """As `Game.view`. `bags` is as in `deal`."""
        return recall_view(self, seat, hand, dealer, actions, scores, deals_left, bags, {})

    def legal_plays(
        self,
        hand: Cards,
        trick: TrickCards,
        trump: Suit | str | None = Suit.SPADES,
        *,
        broken: bool = True,
    ) -> CardSet:
        """As `Game.legal_plays`. `broken` says whether a spade has been played."""
        return self._rules.legal_plays(hand, trick, trump, broken)
