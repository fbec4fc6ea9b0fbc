"""Auction Pitch."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from forehand.errors import DealError, RulesError

from ._cards import (
    BID_NUMBERS,
    BIDS,
    BIG_JOKER,
    CARDS,
    LITTLE_JOKER,
    PASS,
    RANKS,
    Call,
    Card,
    CardSet,
    Suit,
    define_call,
    pack,
)
from ._checks import MAX_TARGET, conflict, one_of, within
from ._game import Game, define_presets
from ._match import Match
from ._state import Phase, State

_MOON = define_call("moon")
_NAMED = {define_call(suit.value): suit for suit in Suit}
_SMUDGE = 5
_TRICKS = 6
_GAME_VALUES = {"T": 10, "A": 4, "K": 3, "Q": 2, "J": 1}
_OFF_JACK = {
    Suit.CLUBS: CARDS["J", Suit.SPADES],
    Suit.DIAMONDS: CARDS["J", Suit.HEARTS],
    Suit.HEARTS: CARDS["J", Suit.DIAMONDS],
    Suit.SPADES: CARDS["J", Suit.CLUBS],
}
_ORDER = (*"23456789T", "LJ", "BJ", "off-jack", *"JQKA")


@dataclass(frozen=True)
class PitchFacts:
    bid: int | None
    high: int | None = None
    low: int | None = None
    jack: int | None = None
    game_point: int | None = None
    moon: bool = False
    off_jack: int | None = None
    big_joker: int | None = None
    little_joker: int | None = None
    ten: int | None = None
    three: int | None = None
    set_aside: tuple[int, ...] = ()


class PitchState(State):
    game: Pitch

    def _start(self) -> None:
        super()._start()
        self._bid: int | None = None
        self._bidder: int | None = None
        self._moon = False
        self._set_aside: tuple[int, ...] = ()
        self._burnt: tuple[tuple[int, Card], ...] = ()

    @property
    def facts(self) -> PitchFacts:
        earners = self._earners() if self.is_over and not self._thrown_in else {}
        return PitchFacts(self._bid, moon=self._moon, set_aside=self._set_aside, **earners)

    def _legal_calls(self) -> list[Call]:
        if self.declarer is not None:
            return list(_NAMED)
        bids, is_dealer = self.game._bids(), self._turn == self.dealer
        if self._bid is None:
            return bids if is_dealer and self.game.dealer_must_bid else [PASS, *bids]
        highest = bids.index(_MOON if self._moon else BIDS[self._bid])
        may_equal = is_dealer and self.game.dealer_may_steal
        return [PASS, *bids[highest if may_equal else highest + 1 :]]

    def _call(self, seat: int, call: Call) -> None:
        if call in _NAMED:
            self.trump = _NAMED[call]
            if self.game._has_draw:
                self._draw()
            self._burn_or_lead()
            return
        if call != PASS:
            self._bidder, self._moon = seat, call == _MOON
            self._bid = self.game.points if self._moon else BID_NUMBERS[call]
        if seat != self.dealer:
            self._turn = self._next(seat)
        elif self._bidder is None:
            self._throw_in()
        else:
            self.declarer = self._bidder
            self._give_turn(Phase.CALL if self.game._names_trump else Phase.PLAY, self._bidder)

    def _ending_with_declarer(self) -> list[int]:
        """The seats in the order in which they draw and burn."""
        assert self.declarer is not None
        players = self.game.players
        return [(self.declarer + step) % players for step in range(1, players + 1)]

    def _is_trump(self, card: Card) -> bool:
        return self.game._suit(card, self.trump) is self.trump

    def _split(self, cards: Sequence[Card]) -> tuple[list[Card], list[Card]]:
        """The trumps among these cards, and the rest."""
        trumps = [card for card in cards if self._is_trump(card)]
        return trumps, [card for card in cards if card not in trumps]

    def _draw(self) -> None:
        stock, counts = self.stock, [0] * self.game.players
        for seat in self._ending_with_declarer():
            held, aside = self._split(self._hands[seat])
            counts[seat] = len(aside)
            if self.game.points == 10 and seat == self.declarer:
                trumps, others = self._split(stock)
                held += trumps
                aside += others
            else:
                wanted = _short_of_six(held)
                held += stock[:wanted]
                stock = stock[wanted:]
            aside.sort(key=lambda card: (-RANKS.index(card.rank), card.order))
            self._hands[seat] = []
            self._take(seat, held + aside[: _short_of_six(held)])
        self._set_aside = tuple(counts)

    def _burn_or_lead(self) -> None:
        for seat in self._ending_with_declarer():
            if len(self._hands[seat]) > _TRICKS:
                self._give_turn(Phase.DISCARD, seat)
                return
        assert self.declarer is not None
        self._give_turn(Phase.PLAY, self.declarer)

    def _legal_discards(self) -> list[Card]:
        hand, scoring = self._hands[self._turn], self._scoring_trumps().values()
        return [card for card in hand if card not in scoring] or hand

    def _discarded(self, seat: int, card: Card) -> None:
        self._burnt += ((seat, card),)
        self._burn_or_lead()

    def _legal_cards(self) -> list[Card]:
        cards = super()._legal_cards()
        if self.game._names_trump and not self.tricks and not self.trick:
            return [card for card in cards if self._is_trump(card)] or cards
        return cards

    def _play(self, seat: int, card: Card) -> None:
        if self.trump is None:
            self.trump = card.suit
        super()._play(seat, card)

    def _scoring_trumps(self) -> dict[str, Card]:
        """The trump that earns each point, in the order of going out.

        Outside ten-point, High and Low are known only once every card has been played.
        """
        trump = self.trump
        assert trump is not None
        jacks = {"jack": CARDS["J", trump]}
        if self.game._has_off_jack:
            jacks["off_jack"] = _OFF_JACK[trump]
        if self.game.points == 10:
            return {
                "high": CARDS["A", trump],
                "low": CARDS["2", trump],
                **jacks,
                "big_joker": BIG_JOKER,
                "little_joker": LITTLE_JOKER,
                "ten": CARDS["T", trump],
                "three": CARDS["3", trump],
            }
        played = [card for trick in self.tricks for _, card in trick.plays if self._is_trump(card)]
        played.sort(key=lambda card: self.game._strength(card, trump))
        return {"high": played[-1], "low": played[0], **jacks} if played else {}

    def _earners(self) -> dict[str, int]:
        """The seat that earned each point that anybody did, in the order of going out."""
        # A burnt card counts as both held and taken by its player.
        holders = {card: seat for seat, card in self._burnt}
        takers = holders.copy()
        for trick in self.tricks:
            for seat, card in trick.plays:
                holders[card], takers[card] = seat, trick.winner
        earners = {}
        for point, card in self._scoring_trumps().items():
            # The highest trump takes its own trick, so High needs no rule of its own.
            owners = holders if point == "low" and self.game.low_to == "holder" else takers
            if card in owners:
                earners[point] = owners[card]
        if self.game.points != 10 and (seat_with_game := self._game_point()) is not None:
            earners["game_point"] = seat_with_game
        return earners

    def _game_point(self) -> int | None:
        counts = [0] * self.game._team_count()
        for trick in self.tricks:
            for _, card in trick.plays:
                if card.rank != "J" or self.game.jack_counts:
                    counts[self.game.teams[trick.winner]] += _GAME_VALUES.get(card.rank, 0)
        # A team's number is also its lowest seat.
        most = max(counts)
        return counts.index(most) if counts.count(most) == 1 else None

    def _earnings(self) -> list[tuple[int, int]]:
        """Each point's seat and its worth, in the order of going out."""
        return [(seat, 3 if point == "three" else 1) for point, seat in self._earners().items()]

    def _score(self) -> list[int]:
        assert self.declarer is not None and self._bid is not None
        game, teams = self.game, self.game.teams
        points = [0] * game._team_count()
        for seat, worth in self._earnings():
            points[teams[seat]] += worth
        bidders = teams[self.declarer]
        if self._moon:
            points[bidders] = game.target if points[bidders] == game.points else -game.target
        elif game.smudge and self._bid == _SMUDGE:
            swept = all(teams[trick.winner] == bidders for trick in self.tricks)
            points[bidders] = _SMUDGE if swept and points[bidders] == 4 else -_SMUDGE
        elif points[bidders] < self._bid:
            points[bidders] = -self._bid
        return points


def _short_of_six(cards: list[Card]) -> int:
    return max(0, _TRICKS - len(cards))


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
        for seat, worth in state._earnings():
            if teams[seat] != teams[declarer]:
                running[teams[seat]] += worth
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
    points: int = 4
    draw: bool = False
    moon: bool = False

    name = "pitch"
    presets = define_presets(
        plain={"jack_counts": False},
        partnership={"partnerships": True, "dealer_must_bid": True},
        draw={
            "partnerships": True,
            "dealer_must_bid": True,
            "draw": True,
            "low_to": "taker",
            "target": 15,
        },
        five_point={"partnerships": True, "points": 5},
        ten_point={
            "partnerships": True,
            "points": 10,
            "min_bid": 4,
            "dealer_must_bid": True,
            "moon": True,
            "target": 52,
        },
    )
    _state_type = PitchState
    _match_type = PitchMatch

    def _check_options(self) -> None:
        within("players", self.players, 2, 8, RulesError)
        if self.partnerships and self.players not in (4, 6, 8):
            raise RulesError(f"partnerships needs 4, 6 or 8 players, not {self.players}")
        one_of("points", self.points, (4, 5, 10))
        if not 1 <= self.min_bid <= self.points:
            raise RulesError(f"min_bid must be from 1 to points, which is {self.points}")
        one_of("low_to", self.low_to, ("holder", "taker"))
        within("target", self.target, 1, MAX_TARGET, RulesError)
        if self.smudge and self.points != 4:
            raise conflict(f"points={self.points}", "smudge")
        if self.smudge and self.moon:
            raise conflict("moon", "smudge")
        if self.points == 10 and self.players != 4:
            raise conflict("points=10", f"players={self.players}")

    @property
    def deck(self) -> CardSet:
        return CardSet([*pack("2"), LITTLE_JOKER, BIG_JOKER]) if self.points == 10 else pack("2")

    @property
    def _has_off_jack(self) -> bool:
        return self.points > 4

    @property
    def _has_draw(self) -> bool:
        return self.draw or self.points == 10

    @property
    def _names_trump(self) -> bool:
        return self.draw or self.points > 4

    def _option_adding(self, card: Card) -> str | None:
        return "points=10" if card.is_joker else None

    def _hand_sizes(self, dealer: int, number: int) -> list[int]:
        return [9 if self.points == 10 else _TRICKS] * self.players

    def _team_count(self) -> int:
        return self.players // 2 if self.partnerships else self.players

    def _bids(self) -> list[Call]:
        """Every bid that the options allow, from low to high."""
        highest = _SMUDGE if self.smudge else self.points
        numbers = [BIDS[number] for number in range(self.min_bid, highest + 1)]
        return [*numbers, _MOON] if self.moon else numbers

    def _calls(self) -> list[Call]:
        return [PASS, *self._bids(), *(_NAMED if self._names_trump else ())]

    def _is_off_jack(self, card: Card, trump: Suit | None) -> bool:
        return self._has_off_jack and trump is not None and card is _OFF_JACK[trump]

    def _suit(self, card: Card, trump: Suit | None) -> Suit:
        if trump is not None and (card.is_joker or self._is_off_jack(card, trump)):
            return trump
        return card.suit

    def _strength(self, card: Card, trump: Suit | None) -> int:
        if self._is_off_jack(card, trump):
            return _ORDER.index("off-jack")
        return _ORDER.index(card if card.is_joker else card.rank)

    def _follows(self, hand: list[Card], trick: Sequence[Card], trump: Suit | None) -> list[Card]:
        led = self._suit(trick[0], trump)
        suits = {card: self._suit(card, trump) for card in hand}
        if led not in suits.values():
            return hand
        allowed = (led,) if self.must_follow else (led, trump)
        return [card for card in hand if suits[card] in allowed]
