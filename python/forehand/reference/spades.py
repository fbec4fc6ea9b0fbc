"""Spades."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from forehand.errors import RulesError

from ._cards import (
    BID_NUMBERS,
    BIDS,
    Call,
    Card,
    Cards,
    CardSet,
    Suit,
    define_call,
    pack,
    read_cards,
)
from ._checks import MAX_IN_DEAL, MAX_IN_MATCH, MAX_TARGET, per_seat, within
from ._game import Game, Hands, Stock, of_suit
from ._match import Match
from ._state import Deal, Phase, State

_NIL = define_call("nil")
_CALLS = [_NIL, *BIDS.values()]
_BAG_PENALTY = 100


@dataclass(frozen=True)
class SpadesFacts:
    bids: tuple[int | None, ...]
    bags: tuple[int, ...]
    broken: bool


class SpadesState(State):
    game: Spades

    def __init__(self, game: Spades, deal: Deal, bags: tuple[int, ...]) -> None:
        super().__init__(game, deal)
        self._bags = bags

    def _start(self) -> None:
        super()._start()
        self.trump = Suit.SPADES
        self._bids: tuple[int | None, ...] = (None,) * 4
        self._broken = False

    @property
    def facts(self) -> SpadesFacts:
        return SpadesFacts(self._bids, self._bags, self._broken)

    def _legal_calls(self) -> list[Call]:
        return _CALLS

    def _call(self, seat: int, call: Call) -> None:
        bid = 0 if call == _NIL else BID_NUMBERS[call]
        self._bids = (*self._bids[:seat], bid, *self._bids[seat + 1 :])
        self._give_turn(Phase.PLAY if seat == self.dealer else Phase.CALL, self._next(seat))

    def _legal_cards(self) -> list[Card]:
        if self.trick:
            return super()._legal_cards()
        return self.game._leads(self._hands[self._turn], self._broken)

    def _play(self, seat: int, card: Card) -> None:
        if card.suit is Suit.SPADES:
            self._broken = True
        super()._play(seat, card)

    def _result(self, team: int) -> tuple[int, int]:
        """A team's points, and the bags that it carries out of the deal."""
        game = self.game
        points = contract = towards_contract = bags = 0
        for bid, taken in zip(self._bids[team::2], self.tricks_won[team::2], strict=True):
            if bid:
                contract += bid
            else:
                points += -game.nil_bonus if taken else game.nil_bonus
            if bid or game.nil_tricks_help:
                towards_contract += taken
            else:
                bags += taken
        if towards_contract >= contract:
            points += 10 * contract
            bags += towards_contract - contract
        else:
            points -= 10 * contract
        points += bags
        bags += self._bags[team]
        if game.bag_limit is not None:
            penalties, bags = divmod(bags, game.bag_limit)
            points -= _BAG_PENALTY * penalties
        return points, bags

    def _score(self) -> list[int]:
        return [self._result(team)[0] for team in (0, 1)]


class SpadesMatch(Match):
    game: Spades

    def __init__(
        self,
        game: Spades,
        seed: int | None,
        dealer: int | None,
        scores: Iterable[int] | None,
        max_deals: int | None,
        bags: Iterable[int] | None,
    ) -> None:
        self.bags = game._read_bags(bags, MAX_IN_MATCH)
        super().__init__(game, seed, dealer, scores, max_deals)

    def _deal(self, dealer: int) -> State:
        return self.game.deal(
            self.seed, index=len(self._finished), dealer=dealer, scores=self.scores, bags=self.bags
        )

    def _settle(self, state: State) -> None:
        assert isinstance(state, SpadesState)
        super()._settle(state)
        self.bags = tuple(state._result(team)[1] for team in self.game.teams)

    def _outright(self) -> tuple[int, ...]:
        return self._ahead_at(self.game.target)


@dataclass(frozen=True, kw_only=True)
class Spades(Game):
    """Spades for two teams of two."""

    break_spades: bool = True
    nil_tricks_help: bool = False
    nil_bonus: int = 100
    bag_limit: int | None = field(default=10, metadata={"optional": True})
    target: int = 500

    name = "spades"
    players = 4
    _hand_size = 13

    def _check_options(self) -> None:
        within("nil_bonus", self.nil_bonus, 0, 10**6, RulesError)
        if self.bag_limit is not None:
            within("bag_limit", self.bag_limit, 1, 10**6, RulesError)
        within("target", self.target, 1, MAX_TARGET, RulesError)

    @property
    def deck(self) -> CardSet:
        return pack("2")

    def _team_count(self) -> int:
        return 2

    def _calls(self) -> list[Call]:
        return _CALLS

    def _read_bags(self, bags: Iterable[int] | None, most: int) -> tuple[int, ...]:
        return per_seat("bags", bags, self.teams, 0, self.bag_limit - 1 if self.bag_limit else most)

    def deal(
        self,
        seed: int | None = None,
        *,
        index: int = 0,
        dealer: int | None = None,
        hands: Hands | None = None,
        stock: Stock | None = None,
        scores: Iterable[int] | None = None,
        bags: Iterable[int] | None = None,
    ) -> SpadesState:
        """A new deal. `bags` are those that each seat's team brings to it."""
        carried = self._read_bags(bags, MAX_IN_DEAL)
        return SpadesState(self, self._deal(seed, index, dealer, hands, stock, scores), carried)

    def match(
        self,
        seed: int | None = None,
        *,
        dealer: int | None = None,
        scores: Iterable[int] | None = None,
        max_deals: int | None = None,
        bags: Iterable[int] | None = None,
    ) -> SpadesMatch:
        """A new match, or one resumed from `scores` and `bags`."""
        return SpadesMatch(self, seed, dealer, scores, max_deals, bags)

    def legal_plays(
        self, hand: Cards, trick: Cards, trump: str | None, *, broken: bool = True
    ) -> CardSet:
        """The cards of `hand` that may be played. `broken` says that a spade has been played."""
        played = read_cards(trick)
        legal = super().legal_plays(hand, played, trump)
        return legal if played else CardSet(self._leads(list(legal), broken))

    def _leads(self, hand: list[Card], broken: bool) -> list[Card]:
        if broken or not self.break_spades:
            return hand
        return [card for card in hand if card.suit is not Suit.SPADES] or hand

    def _follows(self, hand: list[Card], trick: Sequence[Card], trump: Suit | None) -> list[Card]:
        return of_suit(hand, trick[0].suit) or hand
