"""Spades' options, facts and words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .._native import Call, CardSet, Match, State, View, recall_view
from .._present.words import count, signed
from .._values import Cards, ScoreLine, Suit
from ._base import FROM_SPEC, Actions, Game, Hands, Stock, TrickCards, define_presets
from ._guide import CallGroup, Deal, Guide, Keyword, bids

_BIDS = bids(0, 18)


@dataclass(frozen=True)
class SpadesFacts:
    """What everybody knows of a Spades deal."""

    bids: tuple[int | None, ...]
    """For each seat: 0 for any bid of no tricks, and `None` until it has bid."""
    bags: tuple[int, ...]
    """For each seat, its team's as the deal began."""
    broken: bool
    """Whether a spade has been played. The top trumps count as spades."""
    blind_nils: tuple[int, ...] = ()
    """The seats that bid blind nil, in ascending order."""


class _SpadesGuide(Guide[SpadesFacts]):
    title = "Spades"
    calls = {
        "nil": "Undertake to win no trick.",
        "blind-nil": "Undertake to win no trick before you see your cards, for twice the bonus.",
        "look": "See your cards, and then bid.",
    }
    carried = (Keyword("bags", "number per team", "each team's bags so far."),)
    has_declarer = False
    fixed_trump = Suit.SPADES
    examples = {
        "play": "--preset online",
        "arena": "mybot:choose random --matches 50",
        "bench": "--deals 200000 --threads 2",
    }

    def meanings(self, game: Spades) -> Mapping[str, str]:
        return {
            **self.calls,
            **{
                str(bid): f"Undertake to win {count(tricks, 'trick')}.{_partners_part(game)}"
                for tricks, bid in _BIDS.items()
            },
        }

    def groups(self, view: View[SpadesFacts]) -> tuple[CallGroup, ...]:
        meaning = f"How many tricks you undertake to win.{_partners_part(view.game)}"
        return (CallGroup("a bid", [str(bid) for bid in _BIDS.values()], meaning),)

    def notes(self, deal: Deal[SpadesFacts]) -> list[str]:
        *first, last = deal.facts.bags[: len(set(deal.game.teams))]
        notes = [f"bags {', '.join(map(str, first))} and {last}"]
        if deal.facts.broken:
            notes.append("spades broken")
        return notes

    def score_text(self, deal: Deal[SpadesFacts], line: ScoreLine) -> str:
        return f"{line.text} ({signed(line.points)})"

    def discard_verb(self, deal: Deal[SpadesFacts], place: int) -> str:
        return "give"

    def numbered_calls(self, view: View[SpadesFacts]) -> dict[int, Call]:
        if Call("look") in view.legal_actions():
            return {}
        actions = view.game.actions
        allowed = {tricks: bid for tricks, bid in _BIDS.items() if bid in actions}
        return {0: Call("nil"), **allowed}

    def spoken_calls(self, view: View[SpadesFacts]) -> Mapping[str, str]:
        return {"null": "nil", "bid 0": "nil", "blind 0": "blind-nil", "double nil": "blind-nil"}


def _partners_part(game: Game) -> str:
    has_partners = len(set(game.teams)) < game.players
    return " Your partner's bid is added." if has_partners else ""


@dataclass(frozen=True, kw_only=True)
class Spades(Game[SpadesFacts]):
    """Spades: two partnerships bid their tricks, with nils and bags."""

    name = "spades"
    presets = define_presets(
        online={"blind_nil": True, "losing_score": -200},
        jokers={"top_trumps": "jokers"},
        joker_joker_deuce_deuce={
            "top_trumps": "jokers_deuces",
            "allow_nil": False,
            "min_team_bid": 4,
            "ten_for_200": True,
        },
        solo={"partnerships": False},
        cutthroat={"players": 3},
        mirror={"bidding": "mirror", "losing_score": -200},
        whiz={"bidding": "whiz", "losing_score": -200},
        suicide={"bidding": "suicide", "losing_score": -200},
    )
    _facts = SpadesFacts
    _guide = _SpadesGuide()

    break_spades: bool = FROM_SPEC
    nil_tricks_help: bool = FROM_SPEC
    nil_bonus: int = FROM_SPEC
    bag_limit: int | None = FROM_SPEC
    target: int = FROM_SPEC
    top_trumps: Literal["jokers", "jokers_deuce", "jokers_deuces"] | None = FROM_SPEC
    players: int = FROM_SPEC
    partnerships: bool = FROM_SPEC
    allow_nil: bool = FROM_SPEC
    blind_nil: bool = FROM_SPEC
    blind_behind: int | None = FROM_SPEC
    blind_pass: int = FROM_SPEC
    min_team_bid: int = FROM_SPEC
    bidding: Literal["free", "mirror", "whiz", "suicide"] = FROM_SPEC
    ten_for_200: bool = FROM_SPEC
    losing_score: int | None = FROM_SPEC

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
        hand: Cards | None,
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
