"""Euchre."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from forehand.errors import DealError, RulesError

from ._cards import BIG_JOKER, CARDS, PASS, RANKS, Call, Card, CardSet, Suit, define_call, pack
from ._checks import MAX_TARGET, conflict, one_of, within
from ._game import Game, define_presets
from ._match import Match
from ._state import Phase, State

_ORDER, _ORDER_ALONE = define_call("order"), define_call("order-alone")
_ALONE, _PARTNER = define_call("alone"), define_call("partner")
_NAMED = {define_call(f"{suit}{ending}"): suit for suit in Suit for ending in ("", "-alone")}
_NO_TRUMP = [define_call("notrump"), define_call("notrump-alone")]
_UNDER = define_call("under")
_LONE_CALLS = {call for call in (_ORDER_ALONE, *_NAMED, *_NO_TRUMP) if call.endswith("-alone")}
_LOWEST_RANK = {24: "9", 28: "8", 32: "7"}
_LOW_RANKS = ("7", "8", "9", "T")
_CARDS_UNDER = 3
_LEFT_BOWER = {
    Suit.CLUBS: CARDS["J", Suit.SPADES],
    Suit.DIAMONDS: CARDS["J", Suit.HEARTS],
    Suit.HEARTS: CARDS["J", Suit.DIAMONDS],
    Suit.SPADES: CARDS["J", Suit.CLUBS],
}
# The options that mean nothing without partners, and so must keep their defaults.
_FOUR_PLAYER_OPTIONS = (
    "canadian_loner",
    "defend_alone",
    "lone_lead",
    "partners_best",
    "loner_score",
    "loner_euchred_score",
)


class _Stage(Enum):
    """What the seat to act is being asked, before the play."""

    CLAIMING_UNDER = auto()
    GOING_UNDER = auto()
    FIRST_ROUND = auto()
    SECOND_ROUND = auto()
    NAMING_BLIND = auto()
    ALONE_AFTER_BLIND = auto()
    DEFENDING = auto()
    DEALERS_DISCARD = auto()
    PARTNERS_GIFT = auto()
    MAKERS_DISCARD = auto()


@dataclass(frozen=True)
class EuchreFacts:
    upcard: Card
    alone: bool
    lone_defender: int | None
    under: int | None = None


class EuchreState(State):
    game: Euchre

    def _start(self) -> None:
        super()._start()
        self._upcard = self.stock[0]
        self._turned_down = False
        self._alone = False
        self._lone_defender: int | None = None
        self._under: int | None = None
        if self._upcard.is_joker:
            self._ask(_Stage.NAMING_BLIND, self.dealer)
        elif self.game.go_under:
            self._ask(_Stage.CLAIMING_UNDER, self._eldest)
        else:
            self._ask(_Stage.FIRST_ROUND, self._eldest)

    @property
    def facts(self) -> EuchreFacts:
        return EuchreFacts(self._upcard, self._alone, self._lone_defender, self._under)

    def side(self, seat: int) -> tuple[int, ...]:
        team = super().side(seat)
        if self.game.players == 4 or self.declarer is None or self.declarer in team:
            return team
        return tuple(other for other in range(self.game.players) if other != self.declarer)

    @property
    def _maker(self) -> int:
        assert self.declarer is not None
        return self.declarer

    def _ask(self, stage: _Stage, seat: int, phase: Phase = Phase.CALL) -> None:
        self._stage = stage
        self._give_turn(phase, seat)

    def _legal_calls(self) -> list[Call]:
        game, stage, seat = self.game, self._stage, self._turn
        if stage is _Stage.FIRST_ROUND:
            if game.canadian_loner and seat == _partner(self.dealer):
                return [PASS, _ORDER_ALONE]
            return game._playable([PASS, _ORDER, _ORDER_ALONE])
        if stage is _Stage.SECOND_ROUND:
            calls = [] if game.stick_the_dealer and seat == self.dealer else [PASS]
            calls += [call for call, suit in _NAMED.items() if suit is not self._upcard.suit]
            return game._playable(calls + _NO_TRUMP if game.no_trump else calls)
        if stage is _Stage.CLAIMING_UNDER:
            return [PASS, _UNDER] if len(self._low_cards()) >= _CARDS_UNDER else [PASS]
        if stage is _Stage.NAMING_BLIND:
            return [call for call in _NAMED if call not in _LONE_CALLS]
        return [_ALONE, _PARTNER]

    def _low_cards(self) -> list[Card]:
        return [card for card in self._hands[self._turn] if card.rank in _LOW_RANKS]

    def _call(self, seat: int, call: Call) -> None:
        if call == PASS:
            self._pass(seat)
        elif call == _UNDER:
            self._under = seat
            self._ask(_Stage.GOING_UNDER, seat, Phase.DISCARD)
        elif self._stage is _Stage.DEFENDING:
            self._answer(seat, call)
        elif self._stage is _Stage.ALONE_AFTER_BLIND:
            self._take_sides(alone=call == _ALONE)
        else:
            self._make(seat, call)

    def _pass(self, seat: int) -> None:
        if seat != self.dealer:
            self._turn = self._next(seat)
        elif self._stage is _Stage.CLAIMING_UNDER:
            self._ask(_Stage.FIRST_ROUND, self._eldest)
        elif self._stage is _Stage.FIRST_ROUND:
            self._turned_down = True
            self._ask(_Stage.SECOND_ROUND, self._eldest)
        else:
            self._throw_in()

    def _make(self, seat: int, call: Call) -> None:
        self.declarer = seat
        if self._stage is _Stage.FIRST_ROUND:
            self.trump = self._upcard.suit
        elif call not in _NO_TRUMP:
            self.trump = _NAMED[call]
        if self._stage is _Stage.NAMING_BLIND and self.game.players == 4:
            self._ask(_Stage.ALONE_AFTER_BLIND, seat)
        else:
            self._take_sides(alone=call in _LONE_CALLS)

    def _take_sides(self, alone: bool) -> None:
        self._alone = alone
        if alone:
            self._sit_out(_partner(self._maker))
        if self.game.defend_any or (alone and self.game.defend_alone):
            self._ask(_Stage.DEFENDING, self._next(self._maker))
        else:
            self._pick_up()

    def _answer(self, seat: int, call: Call) -> None:
        if call == _ALONE:
            self._lone_defender = seat
            self._sit_out(_partner(seat))
        if call == _PARTNER and seat == self._next(self._maker):
            self._turn = _partner(seat)
        else:
            self._pick_up()

    def _pick_up(self) -> None:
        if self._turned_down or self.dealer in self.sitting_out:
            self._call_for_best()
        else:
            self._take(self.dealer, [self._upcard])
            self._ask(_Stage.DEALERS_DISCARD, self.dealer, Phase.DISCARD)

    def _call_for_best(self) -> None:
        if self._alone and self.game.partners_best:
            self._ask(_Stage.PARTNERS_GIFT, _partner(self._maker), Phase.DISCARD)
        else:
            self._open_play()

    def _legal_discards(self) -> list[Card]:
        if self._stage is _Stage.GOING_UNDER:
            return self._low_cards()
        hand = self._hands[self._turn]
        if self._stage is _Stage.DEALERS_DISCARD and not self.game.discard_upcard:
            return [card for card in hand if card is not self._upcard]
        return hand

    def _discarded(self, seat: int, card: Card) -> None:
        if self._stage is _Stage.DEALERS_DISCARD:
            self._call_for_best()
        elif self._stage is _Stage.PARTNERS_GIFT:
            self._take(self._maker, [card])
            self._ask(_Stage.MAKERS_DISCARD, self._maker, Phase.DISCARD)
        elif self._stage is _Stage.MAKERS_DISCARD:
            self._open_play()
        elif len(self._hands[seat]) == self.game._hand_size - _CARDS_UNDER:
            self._take(seat, self.stock[1 : 1 + _CARDS_UNDER])
            self._ask(_Stage.FIRST_ROUND, self._eldest)

    def _open_play(self) -> None:
        from_maker = self._alone and self.game.lone_lead == "left_of_maker"
        self._give_turn(Phase.PLAY, self._next(self._maker if from_maker else self.dealer))

    def _score(self) -> list[int]:
        game, teams = self.game, self.game._team_count()
        makers = game.teams[self._maker]
        taken = sum(self.tricks_won[makers::teams])
        if taken < 3:
            euchre = game.loner_euchred_score if self._alone else 2
            if self._lone_defender is not None:
                euchre = max(euchre, 4)
            return [0 if team == makers else euchre for team in range(teams)]
        points = [0] * teams
        if taken < 5:
            points[makers] = 1
        elif self._alone:
            points[makers] = game.loner_score
        else:
            points[makers] = 3 if game.players == 3 else 2
        return points


class EuchreMatch(Match):
    game: Euchre
    _lowest_score = 0

    def _check_start(self) -> None:
        # Players on their own play on when they are level, but two pairs never get that far.
        if self.game.players == 4 and max(self.scores) >= self.game.target:
            raise DealError(f"with scores of {self.scores} a team has already won")
        super()._check_start()

    def _outright(self) -> tuple[int, ...]:
        return self._ahead_at(self.game.target)


@dataclass(frozen=True, kw_only=True)
class Euchre(Game):
    """Euchre for two teams of two, or for two or three who each play for themselves."""

    stick_the_dealer: bool = True
    canadian_loner: bool = False
    defend_alone: bool = False
    lone_lead: str = "left_of_dealer"
    deck_size: int = 24
    target: int = 10
    discard_upcard: bool = False
    players: int = 4
    joker: bool = False
    go_under: bool = False
    partners_best: bool = False
    no_trump: bool = False
    defend_any: bool = False
    loner_score: int = 4
    loner_euchred_score: int = 2

    name = "euchre"
    presets = define_presets(
        british={
            "joker": True,
            "stick_the_dealer": False,
            "canadian_loner": True,
            "defend_alone": True,
            "defend_any": True,
            "target": 11,
        },
        canadian={"canadian_loner": True},
        farmers={"go_under": True},
        cutthroat={"players": 3},
        two_handed={"players": 2},
    )
    _hand_size = 5
    _state_type = EuchreState
    _match_type = EuchreMatch

    def _check_options(self) -> None:
        one_of("lone_lead", self.lone_lead, ("left_of_dealer", "left_of_maker"))
        one_of("deck_size", self.deck_size, list(_LOWEST_RANK))
        within("target", self.target, 1, MAX_TARGET, RulesError)
        within("players", self.players, 2, 4, RulesError)
        within("loner_score", self.loner_score, 1, 100, RulesError)
        within("loner_euchred_score", self.loner_euchred_score, 1, 100, RulesError)
        if self.no_trump and self.joker:
            raise conflict("no_trump", "joker")
        if self.defend_any and not self.defend_alone:
            raise conflict("defend_any", "defend_alone=False")
        if self.players < 4:
            for option in _FOUR_PLAYER_OPTIONS:
                if (value := getattr(self, option)) != getattr(Euchre, option):
                    raise conflict(f"{option}={value!r}", f"players={self.players}")

    @property
    def deck(self) -> CardSet:
        cards = pack(_LOWEST_RANK[self.deck_size])
        return CardSet(cards | {BIG_JOKER}) if self.joker else cards

    def _option_adding(self, card: Card) -> str | None:
        return "joker" if card is BIG_JOKER else None

    def _team_count(self) -> int:
        return 2 if self.players == 4 else self.players

    def _calls(self) -> list[Call]:
        calls = [PASS, _ORDER, _ORDER_ALONE, *_NAMED]
        if self.defend_alone or (self.joker and self.players == 4):
            calls += [_ALONE, _PARTNER]
        if self.no_trump:
            calls += _NO_TRUMP
        if self.go_under:
            calls.append(_UNDER)
        return self._playable(calls)

    def _playable(self, calls: list[Call]) -> list[Call]:
        """The calls without the lone ones, unless there are partners to leave out."""
        return calls if self.players == 4 else [call for call in calls if call not in _LONE_CALLS]

    def _suit(self, card: Card, trump: Suit | None) -> Suit:
        if trump is not None and (card is _LEFT_BOWER[trump] or card is BIG_JOKER):
            return trump
        return card.suit

    def _strength(self, card: Card, trump: Suit | None) -> int:
        if card is BIG_JOKER:
            return len(RANKS) + 2
        if card.rank == "J" and self._suit(card, trump) is trump:
            return len(RANKS) + (card.suit is trump)
        return RANKS.index(card.rank)

    def _follows(self, hand: list[Card], trick: Sequence[Card], trump: Suit | None) -> list[Card]:
        led = self._suit(trick[0], trump)
        return [card for card in hand if self._suit(card, trump) is led] or hand


def _partner(seat: int) -> int:
    return (seat + 2) % 4
