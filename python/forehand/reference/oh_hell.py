"""Oh Hell."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from forehand.errors import RulesError

from ._cards import BID_NUMBERS, BIDS, Call, Card, CardSet, Suit, pack
from ._checks import conflict, one_of, within
from ._cycle import CyclicGame, NumberedState
from ._game import of_suit
from ._match import Match
from ._state import Phase

# The largest hand when `max_cards` is `None`, by the number of players.
_USUAL_MAX_CARDS = {3: 10, 4: 10, 5: 10, 6: 8, 7: 7}


@dataclass(frozen=True)
class OhHellFacts:
    number: int
    hand_size: int
    upcard: Card | None
    bids: tuple[int | None, ...]


class OhHellState(NumberedState):
    game: OhHell

    def _start(self) -> None:
        super()._start()
        self._hand_size = self.game._cycle[self._number]
        self._upcard = self.stock[0] if self.stock else None
        self.trump = None if self._upcard is None else self._upcard.suit
        self._bids: tuple[int | None, ...] = (None,) * self.game.players

    @property
    def facts(self) -> OhHellFacts:
        return OhHellFacts(self._number, self._hand_size, self._upcard, self._bids)

    def _legal_calls(self) -> list[Call]:
        barred = None
        if self.game.hook and self._turn == self.dealer:
            barred = self._hand_size - sum(bid for bid in self._bids if bid is not None)
        return [BIDS[tricks] for tricks in range(self._hand_size + 1) if tricks != barred]

    def _call(self, seat: int, call: Call) -> None:
        self._bids = (*self._bids[:seat], BID_NUMBERS[call], *self._bids[seat + 1 :])
        self._give_turn(Phase.PLAY if seat == self.dealer else Phase.CALL, self._next(seat))

    def _score(self) -> list[int]:
        points = []
        for bid, taken in zip(self._bids, self.tricks_won, strict=True):
            assert bid is not None
            points.append(self.game._points(bid, taken))
        return points


@dataclass(frozen=True, kw_only=True)
class OhHell(CyclicGame):
    """Oh Hell for three to seven, who each try to take exactly the tricks that they bid."""

    players: int = 4
    max_cards: int | None = field(default=None, metadata={"optional": int})
    sequence: str = "down_up"
    hook: bool = True
    scoring: str = "tricks"
    bonus: int = 10

    name = "oh_hell"
    _state_type = OhHellState

    def _check_options(self) -> None:
        within("players", self.players, 3, 7, RulesError)
        if self.max_cards is not None:
            within("max_cards", self.max_cards, 1, 13, RulesError)
        one_of("sequence", self.sequence, ("down_up", "up_down", "down", "up"))
        one_of("scoring", self.scoring, ("tricks", "exact", "penalty"))
        within("bonus", self.bonus, 0, 100, RulesError)
        if self._largest_hand * self.players > len(self._cards):
            raise conflict(f"max_cards={self.max_cards}", f"players={self.players}")

    @property
    def deck(self) -> CardSet:
        return pack("2")

    @property
    def _largest_hand(self) -> int:
        return _USUAL_MAX_CARDS[self.players] if self.max_cards is None else self.max_cards

    def _calls(self) -> list[Call]:
        return [BIDS[tricks] for tricks in range(self._largest_hand + 1)]

    @cached_property
    def _cycle(self) -> tuple[int, ...]:
        """The size of a hand in each deal of the cycle."""
        up = tuple(range(1, self._largest_hand + 1))
        down = up[::-1]
        cycles = {"down_up": down + up[1:], "up_down": up + down[1:], "down": down, "up": up}
        return cycles[self.sequence]

    @property
    def _cycle_length(self) -> int:
        return len(self._cycle)

    def _hand_sizes(self, dealer: int, number: int) -> list[int]:
        return [self._cycle[number]] * self.players

    def match(
        self,
        seed: int | None = None,
        *,
        dealer: int | None = None,
        scores: Iterable[int] | None = None,
        max_deals: int | None = None,
    ) -> Match:
        """A new match, which lasts for one cycle unless `max_deals` is given."""
        deals = self._cycle_length if max_deals is None else max_deals
        return Match(self, seed, dealer, scores, deals)

    def _points(self, bid: int, taken: int) -> int:
        if taken == bid:
            return taken + self.bonus
        if self.scoring == "penalty":
            return -abs(taken - bid)
        return taken if self.scoring == "tricks" else 0

    def _follows(self, hand: list[Card], trick: Sequence[Card], trump: Suit | None) -> list[Card]:
        return of_suit(hand, trick[0].suit) or hand
