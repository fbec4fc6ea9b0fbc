"""Euchre."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from forehand.errors import DealError, RulesError

from ._cards import CARDS, PASS, RANKS, Call, Card, CardSet, Suit, define_call, pack
from ._checks import MAX_TARGET, one_of, within
from ._game import Game
from ._match import Match
from ._state import Phase, State

_ORDER, _ORDER_ALONE = define_call("order"), define_call("order-alone")
_ALONE, _PARTNER = define_call("alone"), define_call("partner")
_NAMED = {define_call(f"{suit}{ending}"): suit for suit in Suit for ending in ("", "-alone")}
_LOWEST_RANK = {24: "9", 28: "8", 32: "7"}
_LEFT_BOWER = {
    Suit.CLUBS: CARDS["J", Suit.SPADES],
    Suit.DIAMONDS: CARDS["J", Suit.HEARTS],
    Suit.HEARTS: CARDS["J", Suit.DIAMONDS],
    Suit.SPADES: CARDS["J", Suit.CLUBS],
}


@dataclass(frozen=True)
class EuchreFacts:
    upcard: Card
    alone: bool
    lone_defender: int | None


class EuchreState(State):
    game: Euchre

    def _start(self) -> None:
        super()._start()
        self._upcard = self.stock[0]
        self._first_round = True
        self._alone = False
        self._lone_defender: int | None = None

    @property
    def facts(self) -> EuchreFacts:
        return EuchreFacts(self._upcard, self._alone, self._lone_defender)

    def _legal_calls(self) -> list[Call]:
        if self.declarer is not None:
            return [_ALONE, _PARTNER]
        if self._first_round:
            if self.game.canadian_loner and self._turn == _partner(self.dealer):
                return [PASS, _ORDER_ALONE]
            return [PASS, _ORDER, _ORDER_ALONE]
        named = [call for call, suit in _NAMED.items() if suit is not self._upcard.suit]
        stuck = self.game.stick_the_dealer and self._turn == self.dealer
        return named if stuck else [PASS, *named]

    def _call(self, seat: int, call: Call) -> None:
        if self.declarer is not None:
            self._answer(seat, call, self.declarer)
        elif call != PASS:
            self._make(seat, call)
        elif seat != self.dealer:
            self._turn = self._next(seat)
        elif self._first_round:
            self._first_round, self._turn = False, self._eldest
        else:
            self._throw_in()

    def _make(self, seat: int, call: Call) -> None:
        self.declarer = seat
        self.trump = self._upcard.suit if self._first_round else _NAMED[call]
        self._alone = call.endswith("-alone")
        if self._alone:
            self._sit_out(_partner(seat))
        if self._alone and self.game.defend_alone:
            self._turn = self._next(seat)
        else:
            self._pick_up()

    def _answer(self, seat: int, call: Call, maker: int) -> None:
        if call == _ALONE:
            self._lone_defender = seat
            self._sit_out(_partner(seat))
        if call == _PARTNER and seat == self._next(maker):
            self._turn = _partner(seat)
        else:
            self._pick_up()

    def _pick_up(self) -> None:
        if self._first_round and self.dealer not in self.sitting_out:
            self._take(self.dealer, [self._upcard])
            self._give_turn(Phase.DISCARD, self.dealer)
        else:
            self._open_play()

    def _legal_discards(self) -> list[Card]:
        return [card for card in self._hands[self.dealer] if card is not self._upcard]

    def _discarded(self) -> None:
        self._open_play()

    def _open_play(self) -> None:
        assert self.declarer is not None
        from_maker = self._alone and self.game.lone_lead == "left_of_maker"
        self._give_turn(Phase.PLAY, self._next(self.declarer if from_maker else self.dealer))

    def _score(self) -> list[int]:
        assert self.declarer is not None
        makers = self.declarer % 2
        taken = sum(self.tricks_won[makers::2])
        points = [0, 0]
        if taken == 5:
            points[makers] = 4 if self._alone else 2
        elif taken >= 3:
            points[makers] = 1
        else:
            points[1 - makers] = 2 if self._lone_defender is None else 4
        return points


class EuchreMatch(Match):
    game: Euchre
    _lowest_score = 0

    def _check_start(self) -> None:
        if max(self.scores) >= self.game.target:
            raise DealError(f"with scores of {self.scores} a team has already won")

    def _outright(self) -> tuple[int, ...]:
        return self._ahead_at(self.game.target)


@dataclass(frozen=True, kw_only=True)
class Euchre(Game):
    """Euchre for two teams of two."""

    stick_the_dealer: bool = True
    canadian_loner: bool = False
    defend_alone: bool = False
    lone_lead: str = "left_of_dealer"
    deck_size: int = 24
    target: int = 10

    name = "euchre"
    players = 4
    _hand_size = 5
    _state_type = EuchreState
    _match_type = EuchreMatch

    def _check_options(self) -> None:
        one_of("lone_lead", self.lone_lead, ("left_of_dealer", "left_of_maker"))
        one_of("deck_size", self.deck_size, list(_LOWEST_RANK))
        within("target", self.target, 1, MAX_TARGET, RulesError)

    @property
    def deck(self) -> CardSet:
        return pack(_LOWEST_RANK[self.deck_size])

    def _team_count(self) -> int:
        return 2

    def _calls(self) -> list[Call]:
        answers = [_ALONE, _PARTNER] if self.defend_alone else []
        return [PASS, _ORDER, _ORDER_ALONE, *_NAMED, *answers]

    def _suit(self, card: Card, trump: Suit | None) -> Suit:
        return trump if trump is not None and card is _LEFT_BOWER[trump] else card.suit

    def _strength(self, card: Card, trump: Suit | None) -> int:
        if card.rank == "J" and self._suit(card, trump) is trump:
            return len(RANKS) + (card.suit is trump)
        return RANKS.index(card.rank)

    def _follows(self, hand: list[Card], trick: Sequence[Card], trump: Suit | None) -> list[Card]:
        led = self._suit(trick[0], trump)
        return [card for card in hand if self._suit(card, trump) is led] or hand


def _partner(seat: int) -> int:
    return (seat + 2) % 4
