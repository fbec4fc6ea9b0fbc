"""Klabberjass."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from forehand.errors import RulesError

from ._cards import CARDS, PASS, RANKS, Call, Card, CardSet, Suit, define_call, pack
from ._checks import MAX_TARGET, within
from ._game import Game, of_suit
from ._match import Match
from ._state import Phase, State

_TAKE, _SWAP = define_call("take"), define_call("swap")
_SCHMEISS, _ACCEPT, _REFUSE = define_call("schmeiss"), define_call("accept"), define_call("refuse")
_NAMED = {define_call(suit.value): suit for suit in Suit}
_TRUMP_ORDER, _PLAIN_ORDER = "78QKTA9J", "789JQKTA"
_TRUMP_VALUES = {"J": 20, "9": 14, "A": 11, "T": 10, "K": 4, "Q": 3, "8": 0, "7": 0}
_PLAIN_VALUES = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2, "9": 0, "8": 0, "7": 0}
_BELA, _LAST_TRICK = 20, 10

_Run = tuple[Card, ...]


class _Stage(Enum):
    FIRST_ROUND = auto()
    ANSWERING = auto()
    SECOND_ROUND = auto()
    DIX = auto()


@dataclass(frozen=True)
class KlabberjassFacts:
    upcard: Card
    bottom: Card | None
    swapped: int | None
    runs: tuple[tuple[CardSet, ...], ...]
    bela: int | None


class KlabberjassState(State):
    game: Klabberjass

    def _start(self) -> None:
        super()._start()
        self._upcard, self._bottom = self.stock[0], self.stock[-1]
        self._stage = _Stage.FIRST_ROUND
        self._swapped: int | None = None
        self._winning_runs: tuple[tuple[_Run, ...], ...] = ((), ())
        self._played_half_bela: int | None = None
        self._bela: int | None = None

    @property
    def facts(self) -> KlabberjassFacts:
        shown = self._winning_runs if self.tricks else ((), ())
        return KlabberjassFacts(
            upcard=self._upcard,
            bottom=None if self.trump is None else self._bottom,
            swapped=self._swapped,
            runs=tuple(tuple(map(CardSet, runs)) for runs in shown),
            bela=self._bela,
        )

    @property
    def _dix(self) -> Card:
        return CARDS["7", self._upcard.suit]

    def _legal_calls(self) -> list[Call]:
        if self._stage is _Stage.FIRST_ROUND:
            return [PASS, _TAKE, _SCHMEISS] if self.game.schmeiss else [PASS, _TAKE]
        if self._stage is _Stage.ANSWERING:
            return [_ACCEPT, _REFUSE]
        if self._stage is _Stage.DIX:
            return [PASS, _SWAP] if self._dix in self._hands[self._turn] else [PASS]
        return [PASS, *(call for call, suit in _NAMED.items() if suit is not self._upcard.suit)]

    def _call(self, seat: int, call: Call) -> None:
        other = 1 - seat
        if call == _TAKE:
            self._make(seat, self._upcard.suit)
        elif call == _SCHMEISS:
            self._stage, self._turn = _Stage.ANSWERING, other
        elif call == _ACCEPT:
            self._throw_in()
        elif call == _REFUSE:
            self._make(other, self._upcard.suit)
        elif call in _NAMED:
            self._make(seat, _NAMED[call])
        elif call == _SWAP:
            self._hands[seat].remove(self._dix)
            self._take(seat, [self._upcard])
            self._swapped = seat
            self._open_play()
        elif seat != self.dealer:
            self._turn = other
        elif self._stage is _Stage.FIRST_ROUND:
            self._stage, self._turn = _Stage.SECOND_ROUND, other
        elif self._stage is _Stage.SECOND_ROUND:
            self._throw_in()
        else:
            self._open_play()

    def _make(self, declarer: int, trump: Suit) -> None:
        self.declarer, self.trump = declarer, trump
        self._take(self._eldest, self.stock[1:4])
        self._take(self.dealer, self.stock[4:7])
        if trump is self._upcard.suit and self._dix not in (self._upcard, self._bottom):
            self._stage, self._turn = _Stage.DIX, self._eldest
        else:
            self._open_play()

    def _open_play(self) -> None:
        runs = [_runs_in(hand) for hand in self._hands]
        best = [max(map(self._standing, held), default=(0, 0, False)) for held in runs]
        winner = self.dealer if best[self.dealer] > best[self._eldest] else self._eldest
        self._winning_runs = tuple(runs[seat] if seat == winner else () for seat in (0, 1))
        self._give_turn(Phase.PLAY, self._eldest)

    def _standing(self, run: _Run) -> tuple[int, int, bool]:
        top = run[-1]
        return _run_value(run), RANKS.index(top.rank), top.suit is self.trump

    def _play(self, seat: int, card: Card) -> None:
        if card.suit is self.trump and card.rank in "KQ":
            if self._played_half_bela == seat:
                self._bela = seat
            self._played_half_bela = seat
        super()._play(seat, card)

    def _score(self) -> list[int]:
        assert self.declarer is not None
        totals = [0, 0]
        for trick in self.tricks:
            for _, card in trick.plays:
                values = _TRUMP_VALUES if card.suit is self.trump else _PLAIN_VALUES
                totals[trick.winner] += values[card.rank]
        totals[self.tricks[-1].winner] += _LAST_TRICK
        if self._bela is not None:
            totals[self._bela] += _BELA
        for seat, taken in enumerate(self.tricks_won):
            if taken:
                totals[seat] += sum(map(_run_value, self._winning_runs[seat]))
        declarer, other = self.declarer, 1 - self.declarer
        if totals[declarer] < totals[other]:
            totals[other] += totals[declarer]
        if totals[declarer] <= totals[other]:
            totals[declarer] = 0
        return totals


class KlabberjassMatch(Match):
    game: Klabberjass
    _lowest_score = 0

    def _outright(self) -> tuple[int, ...]:
        return self._ahead_at(self.game.target)


@dataclass(frozen=True, kw_only=True)
class Klabberjass(Game):
    """Klabberjass for two."""

    schmeiss: bool = True
    target: int = 500

    name = "klabberjass"
    players = 2
    _hand_size = 6
    _state_type = KlabberjassState
    _match_type = KlabberjassMatch

    def _check_options(self) -> None:
        within("target", self.target, 1, MAX_TARGET, RulesError)

    @property
    def deck(self) -> CardSet:
        return pack("7")

    def _calls(self) -> list[Call]:
        schmeiss = [_SCHMEISS, _ACCEPT, _REFUSE] if self.schmeiss else []
        return [PASS, _TAKE, *schmeiss, *_NAMED, _SWAP]

    def _strength(self, card: Card, trump: Suit | None) -> int:
        return (_TRUMP_ORDER if card.suit is trump else _PLAIN_ORDER).index(card.rank)

    def _follows(self, hand: list[Card], trick: Sequence[Card], trump: Suit | None) -> list[Card]:
        led = trick[0]
        allowed = of_suit(hand, led.suit) or of_suit(hand, trump) or hand
        if led.suit is not trump:
            return allowed
        return [card for card in allowed if self._beats(card, led, trump)] or allowed


def _runs_in(hand: list[Card]) -> tuple[_Run, ...]:
    """The whole runs of three or more in a sorted hand."""
    runs: list[list[Card]] = []
    for card in hand:
        # No deuce is in this deck, so cards that are neighbours in the pack are of one suit.
        if runs and card.order == runs[-1][-1].order + 1:
            runs[-1].append(card)
        else:
            runs.append([card])
    return tuple(tuple(run) for run in runs if len(run) >= 3)


def _run_value(run: _Run) -> int:
    return 20 if len(run) == 3 else 50
