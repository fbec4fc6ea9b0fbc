"""Austrian Préférence, played for a pot."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from forehand.errors import DealError, RulesError

from ._cards import BID_NUMBERS, BIDS, PASS, Call, Card, CardSet, Suit, define_call, pack
from ._checks import MAX_IN_DEAL, MAX_IN_MATCH, conflict, one_of, within
from ._game import Game, Hands, Stock, define_presets, of_suit
from ._match import Match
from ._state import Deal, Phase, State

_HAND, _PLAY, _HOME = define_call("hand"), define_call("play"), define_call("home")
_NUMBERS = [BIDS[number] for number in range(1, 5)]
# The suit numbered n is at position n − 1.
_SUIT_CALLS = [
    define_call("clubs"),
    define_call("spades"),
    define_call("diamonds"),
    define_call("hearts"),
]
_MAX_TOKENS = 10**12


class _Stage(Enum):
    AUCTION = auto()
    NAMING_AFTER_TALON = auto()
    NAMING_FROM_HAND = auto()
    DEFENDING = auto()


@dataclass(frozen=True)
class PreferenceFacts:
    pot: int
    played_for: int
    bid: int | None
    hand_game: bool


class PreferenceState(State):
    game: Preference

    def __init__(self, game: Preference, deal: Deal, pot: int) -> None:
        super().__init__(game, deal)
        self._pot = pot
        self._played_for = min(pot, game.pot_lock * game.stake if game.pot_lock else _MAX_TOKENS)
        self._speakers = tuple((self._eldest + step) % game.players for step in range(3))

    def _start(self) -> None:
        super()._start()
        if self.game.players == 4:
            self._sit_out(self.dealer)
        self._stage = _Stage.AUCTION
        self._passed: tuple[int, ...] = ()
        self._said_hand: tuple[int, ...] = ()
        self._bid: int | None = None
        self._bidder: int | None = None
        self._named: tuple[int, Call] | None = None

    @property
    def facts(self) -> PreferenceFacts:
        return PreferenceFacts(self._pot, self._played_for, self._bid, bool(self._said_hand))

    def side(self, seat: int) -> tuple[int, ...]:
        alone = super().side(seat)
        if self.declarer is not None and seat in self._defenders():
            return tuple(sorted(self._defenders()))
        return alone

    def _defenders(self) -> tuple[int, int]:
        """Both defenders, the declarer's left first."""
        place = self._speakers.index(self.declarer)
        return self._speakers[(place + 1) % 3], self._speakers[(place + 2) % 3]

    def _legal_calls(self) -> list[Call]:
        if self._stage is _Stage.AUCTION:
            is_first_call = len(self._history) < 3
            return [PASS, *self._legal_numbers(), *([_HAND] if is_first_call else [])]
        if self._stage is _Stage.DEFENDING:
            return [_PLAY, _HOME]
        if self._stage is _Stage.NAMING_AFTER_TALON:
            assert self._bid is not None
            return _SUIT_CALLS[self._bid - 1 :]
        if self._named is None:
            return _SUIT_CALLS
        return [PASS, *_SUIT_CALLS[_SUIT_CALLS.index(self._named[1]) + 1 :]]

    def _legal_numbers(self) -> list[Call]:
        if self._said_hand:
            return []
        if self._bid is None:
            return _NUMBERS
        is_earlier = self._speakers.index(self._turn) < self._speakers.index(self._bidder)
        lowest = self._bid if self.game.holding and is_earlier else self._bid + 1
        return _NUMBERS[lowest - 1 :]

    def _call(self, seat: int, call: Call) -> None:
        if self._stage is _Stage.AUCTION:
            self._auction(seat, call)
        elif self._stage is _Stage.DEFENDING:
            self._defend(seat, call)
        elif self._stage is _Stage.NAMING_AFTER_TALON:
            self._declare(seat, call)
        else:
            self._name_from_hand(seat, call)

    def _auction(self, seat: int, call: Call) -> None:
        if call == PASS:
            self._passed += (seat,)
        elif call == _HAND:
            self._said_hand += (seat,)
        else:
            self._bid, self._bidder = BID_NUMBERS[call], seat
        all_have_spoken = len(self._history) + 1 >= 3
        is_contested = len(self._passed) < 2 and not self.game.one_round
        if all_have_spoken and self._said_hand:
            self._stage, self._turn = _Stage.NAMING_FROM_HAND, self._said_hand[0]
        elif not all_have_spoken or is_contested:
            self._turn = self._next(seat)
            while self._turn in self._passed:
                self._turn = self._next(self._turn)
        elif self._bidder is None:
            self._throw_in()
        else:
            self.declarer = self._bidder
            self._take(self._bidder, self.stock)
            self._give_turn(Phase.DISCARD, self._bidder)

    def _discarded(self, seat: int, card: Card) -> None:
        if len(self._hands[seat]) == self.game._hand_size:
            self.phase, self._stage = Phase.CALL, _Stage.NAMING_AFTER_TALON

    def _name_from_hand(self, seat: int, call: Call) -> None:
        if call != PASS:
            self._named = seat, call
        if seat == self._said_hand[-1]:
            assert self._named is not None
            self._declare(*self._named)
        else:
            self._turn = self._said_hand[self._said_hand.index(seat) + 1]

    def _declare(self, seat: int, suit: Call) -> None:
        self.declarer, self.trump = seat, Suit(suit)
        self._stage, self._turn = _Stage.DEFENDING, self._next(seat)

    def _defend(self, seat: int, call: Call) -> None:
        assert self.declarer is not None
        first, second = self._defenders()
        if call == _HOME:
            self._sit_out(seat)
        if seat == first:
            self._turn = second
        elif first in self.sitting_out and second in self.sitting_out:
            self.phase = Phase.OVER
        else:
            self._give_turn(Phase.PLAY, self.declarer)

    def _score(self) -> list[int]:
        assert self.declarer is not None
        played_for, taken = self._played_for, list(self.tricks_won)
        if not self.tricks:
            taken[self.declarer] = 10
        points = [tricks * played_for // 10 for tricks in taken]
        made = taken[self.declarer] >= 6
        if not made:
            points[self.declarer] -= 2 * played_for
        for defender in self._defenders():
            if defender not in self.sitting_out and taken[defender] < 2:
                points[defender] -= played_for
            if self.trump is Suit.HEARTS:
                premium = self.game.premium if made else -self.game.premium
                points[defender] -= premium
                points[self.declarer] += premium
        return points


class PreferenceMatch(Match):
    game: Preference
    _default_deals = 12

    def __init__(
        self,
        game: Preference,
        seed: int | None,
        dealer: int | None,
        scores: Iterable[int] | None,
        max_deals: int | None,
        pot: int,
    ) -> None:
        self.pot = _read_pot(pot, 0, MAX_IN_MATCH)
        super().__init__(game, seed, dealer, scores, max_deals)

    def _check_start(self) -> None:
        if sum(self.scores) + self.pot:
            raise DealError(f"the scores {self.scores} and the pot {self.pot} must sum to zero")

    def _deal(self, dealer: int) -> State:
        if not self._is_redeal():
            scores = list(self.scores)
            scores[dealer] -= self.game.stake
            self.scores, self.pot = tuple(scores), self.pot + self.game.stake
        return self.game.deal(
            self.seed, index=len(self._finished), dealer=dealer, scores=self.scores, pot=self.pot
        )

    def _next_dealer(self, state: State) -> int:
        return state.dealer if self._is_redeal() else super()._next_dealer(state)

    def _is_redeal(self) -> bool:
        """Whether the coming deal replaces one in which everybody passed."""
        return self.game.redeal and bool(self._finished) and self._finished[-1]._thrown_in

    def _settle(self, state: State) -> None:
        super()._settle(state)
        self.pot -= sum(state.points())


@dataclass(frozen=True, kw_only=True)
class Preference(Game):
    """Préférence for three, or for four with the dealer sitting out."""

    players: int = 3
    stake: int = 10
    pot_lock: int | None = field(default=10, metadata={"optional": int})
    premium: int = 5
    holding: bool = False
    must_beat: bool = True
    beat: str = "trick"
    one_round: bool = False
    redeal: bool = False

    name = "preference"
    presets = define_presets(plain={"beat": "suit", "one_round": True, "redeal": True})
    _hand_size = 10

    def _check_options(self) -> None:
        one_of("players", self.players, (3, 4))
        if within("stake", self.stake, 10, _MAX_TOKENS, RulesError) % 10:
            raise RulesError(f"stake must be a multiple of 10, not {self.stake}")
        if self.pot_lock is not None:
            locked = self.pot_lock * self.stake
            within("pot_lock times stake", locked, self.stake, _MAX_TOKENS, RulesError)
        within("premium", self.premium, 0, _MAX_TOKENS, RulesError)
        one_of("beat", self.beat, ("trick", "suit"))
        if self.beat == "suit" and not self.must_beat:
            raise conflict("beat='suit'", "must_beat=False")
        if self.one_round and self.holding:
            raise conflict("one_round", "holding")

    @property
    def deck(self) -> CardSet:
        return pack("7")

    def _calls(self) -> list[Call]:
        return [PASS, *_NUMBERS, _HAND, *_SUIT_CALLS, _PLAY, _HOME]

    def _hand_sizes(self, dealer: int, number: int) -> list[int]:
        sizes = super()._hand_sizes(dealer, number)
        if self.players == 4:
            sizes[dealer] = 0
        return sizes

    def deal(
        self,
        seed: int | None = None,
        *,
        index: int = 0,
        dealer: int | None = None,
        hands: Hands | None = None,
        stock: Stock | None = None,
        scores: Iterable[int] | None = None,
        pot: int | None = None,
    ) -> PreferenceState:
        """A new deal. `pot` includes the dealer's stake, and is one stake by default."""
        pot = self.stake if pot is None else _read_pot(pot, 10, MAX_IN_DEAL)
        return PreferenceState(self, self._deal(seed, index, dealer, hands, stock, scores), pot)

    def match(
        self,
        seed: int | None = None,
        *,
        dealer: int | None = None,
        scores: Iterable[int] | None = None,
        max_deals: int | None = None,
        pot: int = 0,
    ) -> PreferenceMatch:
        """A new match, or one resumed from `scores` and the `pot` before the next stake."""
        return PreferenceMatch(self, seed, dealer, scores, max_deals, pot)

    def _follows(self, hand: list[Card], trick: Sequence[Card], trump: Suit | None) -> list[Card]:
        allowed = of_suit(hand, trick[0].suit) or of_suit(hand, trump) or hand
        if not self.must_beat:
            return allowed
        # With trumps left out of account, only a higher card of the suit led beats the trick.
        counted = trump if self.beat == "trick" else None
        best = self._best(trick, counted)
        return [card for card in allowed if self._beats(card, best, counted)] or allowed


def _read_pot(pot: int, low: int, high: int) -> int:
    pot = within("pot", pot, low, high)
    if pot % 10:
        raise DealError(f"pot must be a multiple of 10, not {pot}")
    return pot
