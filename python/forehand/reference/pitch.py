"""Auction Pitch."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from forehand.errors import DealError, RulesError

from ._cards import BID_NUMBERS, BIDS, PASS, Call, Card, CardSet, Suit, pack
from ._checks import MAX_TARGET, one_of, within
from ._game import Game, define_presets, of_suit
from ._match import Match
from ._state import Phase, State

_SMUDGE = 5
_GAME_VALUES = {"T": 10, "A": 4, "K": 3, "Q": 2, "J": 1}


@dataclass(frozen=True)
class PitchFacts:
    bid: int | None
    high: int | None = None
    low: int | None = None
    jack: int | None = None
    game_point: int | None = None


class PitchState(State):
    game: Pitch

    def _start(self) -> None:
        super()._start()
        self._bid: int | None = None
        self._bidder: int | None = None

    @property
    def facts(self) -> PitchFacts:
        if self.is_over and not self._thrown_in:
            return PitchFacts(self._bid, *self._earners())
        return PitchFacts(self._bid)

    def _legal_calls(self) -> list[Call]:
        game, is_dealer = self.game, self._turn == self.dealer
        if self._bid is None:
            bids = game._bids_from(game.min_bid)
            return bids if is_dealer and game.dealer_must_bid else [PASS, *bids]
        may_equal = is_dealer and game.dealer_may_steal
        return [PASS, *game._bids_from(self._bid if may_equal else self._bid + 1)]

    def _call(self, seat: int, call: Call) -> None:
        if call != PASS:
            self._bid, self._bidder = BID_NUMBERS[call], seat
        if seat != self.dealer:
            self._turn = self._next(seat)
        elif self._bidder is None:
            self._throw_in()
        else:
            self.declarer = self._bidder
            self._give_turn(Phase.PLAY, self._bidder)

    def _play(self, seat: int, card: Card) -> None:
        if self.trump is None:
            self.trump = card.suit
        super()._play(seat, card)

    def _earners(self) -> tuple[int | None, ...]:
        """The seats with High, Low, Jack and Game, in that order."""
        trumps = []
        jack = None
        counts = [0] * self.game._team_count()
        for trick in self.tricks:
            for seat, card in trick.plays:
                if card.rank != "J" or self.game.jack_counts:
                    counts[self.game.teams[trick.winner]] += _GAME_VALUES.get(card.rank, 0)
                if card.suit is self.trump:
                    trumps.append((card.order, seat, trick.winner))
                    if card.rank == "J":
                        jack = trick.winner
        _, high, _ = max(trumps)
        _, low_holder, low_taker = min(trumps)
        low = low_holder if self.game.low_to == "holder" else low_taker
        # A team's number is also its lowest seat.
        most = max(counts)
        return high, low, jack, counts.index(most) if counts.count(most) == 1 else None

    def _score(self) -> list[int]:
        assert self.declarer is not None and self._bid is not None
        teams = self.game.teams
        points = [0] * self.game._team_count()
        for seat in self._earners():
            if seat is not None:
                points[teams[seat]] += 1
        bidders = teams[self.declarer]
        if self._bid == _SMUDGE:
            swept = all(teams[trick.winner] == bidders for trick in self.tricks)
            points[bidders] = _SMUDGE if swept and points[bidders] == 4 else -_SMUDGE
        elif points[bidders] < self._bid:
            points[bidders] = -self._bid
        return points


class PitchMatch(Match):
    game: Pitch

    def _check_start(self) -> None:
        if max(self.scores) >= self.game.target and not self.game.must_bid_to_win:
            raise DealError(f"with scores of {self.scores} somebody has already won")

    def _next_dealer(self, state: State) -> int:
        return state.dealer if state.declarer is None else super()._next_dealer(state)

    def _won_by(self, state: State) -> tuple[int, ...]:
        assert isinstance(state, PitchState)
        declarer, teams, target = state.declarer, self.game.teams, self.game.target
        if declarer is None:
            return ()
        if state.points()[declarer] > 0 and self.scores[declarer] >= target:
            return state.side(declarer)
        if self.game.must_bid_to_win:
            return ()
        running = dict(zip(teams, state.scores, strict=True))
        for seat in state._earners():
            if seat is not None and teams[seat] != teams[declarer]:
                running[teams[seat]] += 1
                if running[teams[seat]] >= target:
                    return state.side(seat)
        return ()


@dataclass(frozen=True, kw_only=True)
class Pitch(Game):
    """Auction Pitch, or Setback, for two to eight."""

    players: int = 4
    partnerships: bool = False
    min_bid: int = 2
    dealer_may_steal: bool = False
    dealer_must_bid: bool = False
    low_to: str = "holder"
    jack_counts: bool = True
    smudge: bool = False
    must_follow: bool = False
    must_bid_to_win: bool = False
    target: int = 11

    name = "pitch"
    presets = define_presets(
        plain={"jack_counts": False},
        partnership={"partnerships": True, "dealer_must_bid": True},
    )
    _hand_size = 6
    _state_type = PitchState
    _match_type = PitchMatch

    def _check_options(self) -> None:
        within("players", self.players, 2, 8, RulesError)
        if self.partnerships and self.players not in (4, 6, 8):
            raise RulesError(f"partnerships needs 4, 6 or 8 players, not {self.players}")
        one_of("min_bid", self.min_bid, (1, 2))
        one_of("low_to", self.low_to, ("holder", "taker"))
        within("target", self.target, 1, MAX_TARGET, RulesError)

    @property
    def deck(self) -> CardSet:
        return pack("2")

    def _team_count(self) -> int:
        return self.players // 2 if self.partnerships else self.players

    def _bids_from(self, lowest: int) -> list[Call]:
        highest = _SMUDGE if self.smudge else 4
        return [BIDS[number] for number in range(lowest, highest + 1)]

    def _calls(self) -> list[Call]:
        return [PASS, *self._bids_from(self.min_bid)]

    def _follows(self, hand: list[Card], trick: Sequence[Card], trump: Suit | None) -> list[Card]:
        led = trick[0].suit
        following = of_suit(hand, led)
        if following and not self.must_follow:
            return [card for card in hand if card.suit is led or card.suit is trump]
        return following or hand
