"""Préférence's options, facts and words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .._native import Call, Match, State, View, recall_view
from .._present.words import signed
from .._values import Cards, ScoreLine, Suit
from ._base import FROM_SPEC, Actions, Game, Hands, Stock, define_presets
from ._guide import CallGroup, Deal, Guide, Keyword, bids

_BIDS = bids(1, 4)
_SUITS = {1: Suit.CLUBS, 2: Suit.SPADES, 3: Suit.DIAMONDS, 4: Suit.HEARTS}


@dataclass(frozen=True)
class PreferenceFacts:
    """What everybody knows of a Préférence deal."""

    pot: int
    """As the deal began, after the stake."""
    played_for: int
    """The part of the pot that is not locked."""
    bid: int | None
    """The highest number bid so far."""
    hand_game: bool
    """Whether anybody has said `hand`."""


class _PreferenceGuide(Guide[PreferenceFacts]):
    title = "Préférence"
    aliases = ("préférence",)
    calls = {
        "pass": "Drop out of the auction.",
        **{
            f"bid{number}": f"Undertake to win six tricks with the talon, in {suit} or higher."
            for number, suit in _SUITS.items()
            if suit != Suit.HEARTS
        },
        "bid4": "Undertake to win six tricks with the talon, in hearts.",
        "hand": "Play without the talon. It beats every number.",
        **{str(suit): f"Make {suit} trump." for suit in Suit},
        "play": "Defend, and so undertake to win two tricks.",
        "home": "Sit this deal out.",
    }
    call_groups = (
        CallGroup(
            "a bid",
            [str(bid) for bid in _BIDS.values()],
            "The lowest trump you may name: 1 ♣, 2 ♠, 3 ♦, 4 ♥.",
        ),
        CallGroup("a suit", list(Suit), "Make it trump."),
    )
    seat_names = {"middlehand": 2, "rearhand": 3}
    small_ranks = "879TJ"
    seen = (Keyword("talon", "cards", "if you took it."),)
    carried = (Keyword("pot", "number", "the pot, with this deal's stake."),)
    stock_name = "talon"
    stock_in_replays = True

    def notes(self, deal: Deal[PreferenceFacts]) -> list[str]:
        facts, notes = deal.facts, []
        if facts.hand_game:
            notes.append("hand game")
        elif facts.bid:
            notes.append(f"bid {facts.bid}")
        if facts.played_for == facts.pot:
            notes.append(f"pot {facts.pot}")
        else:
            notes.append(f"pot {facts.pot}, played for {facts.played_for}")
        return notes

    def score_text(self, deal: Deal[PreferenceFacts], line: ScoreLine) -> str:
        if line.points == 0 and line.seats[0] in deal.sitting_out:
            return line.text
        return f"{line.text} ({signed(line.points)})"

    def numbered_calls(self, view: View[PreferenceFacts]) -> dict[int, Call]:
        legal = view.legal_actions()
        if Call("home") in legal:
            return {}
        suits = {number: Call(suit) for number, suit in _SUITS.items()}
        if any(call in legal for call in suits.values()):
            return {0: Call("pass"), **suits}
        return {0: Call("pass"), **_BIDS, 5: Call("hand")}

    def spoken_calls(self, view: View[PreferenceFacts]) -> Mapping[str, str]:
        spoken = {"go home": "home", "stay home": "home", "game": "hand", "hand game": "hand"}
        # The premium game is that of the highest number, both in the auction and after it.
        highest = self.numbered_calls(view).get(4)
        return spoken | ({"premium": str(highest)} if highest else {})


@dataclass(frozen=True, kw_only=True)
class Preference(Game[PreferenceFacts]):
    """Austrian Préférence: a declarer against two defenders, for a pot."""

    name = "preference"
    presets = define_presets(plain={"beat": "suit", "one_round": True, "redeal": True})
    _facts = PreferenceFacts
    _guide = _PreferenceGuide()

    players: int = FROM_SPEC
    stake: int = FROM_SPEC
    pot_lock: int | None = FROM_SPEC
    premium: int = FROM_SPEC
    holding: bool = FROM_SPEC
    must_beat: bool = FROM_SPEC
    beat: Literal["trick", "suit"] = FROM_SPEC
    one_round: bool = FROM_SPEC
    redeal: bool = FROM_SPEC

    def deal(
        self,
        seed: int | None = None,
        *,
        index: int = 0,
        dealer: int | None = None,
        hands: Hands | None = None,
        stock: Stock | None = None,
        scores: Sequence[int] | None = None,
        pot: int | None = None,
    ) -> State[PreferenceFacts]:
        """As `Game.deal`. `pot` includes this deal's stake, and is one stake by default."""
        return self._rules.deal(self, seed, index, dealer, hands, stock, scores, pot)

    def match(
        self,
        seed: int | None = None,
        *,
        dealer: int | None = None,
        scores: Sequence[int] | None = None,
        max_deals: int | None = None,
        pot: int | None = None,
    ) -> Match[PreferenceFacts]:
        """As `Game.match`. `pot` is before the first stake, and with the scores must sum to 0.

        On a server, leave `seed` out and pass `seat=` to `match.apply`; `Game.match` says why.
        """
        return self._rules.start_match(self, seed, dealer, scores, max_deals, pot)

    def view(
        self,
        seat: int,
        hand: Cards | None,
        *,
        dealer: int | None = None,
        actions: Actions = "",
        scores: Sequence[int] | None = None,
        deals_left: int | None = None,
        pot: int | None = None,
        talon: Cards | None = None,
    ) -> View[PreferenceFacts]:
        """As `Game.view`. `pot` is as in `deal`; `talon` is for a declarer who has taken it."""
        seen = {"talon": talon}
        return recall_view(self, seat, hand, dealer, actions, scores, deals_left, pot, seen)
