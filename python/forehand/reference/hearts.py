"""Hearts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from forehand.errors import RulesError

from ._cards import CARDS, Call, Card, Cards, CardSet, Suit, pack, read_cards
from ._checks import MAX_TARGET, one_of, within
from ._cycle import CyclicGame, NumberedState
from ._game import define_presets, of_suit
from ._match import Match
from ._state import Phase

_QUEEN, _JACK = CARDS["Q", Suit.SPADES], CARDS["J", Suit.DIAMONDS]
_PENALTIES = {card: 1 for card in pack("2") if card.suit is Suit.HEARTS} | {_QUEEN: 13}
_MOON = sum(_PENALTIES.values())
# Cards leave the deck in this order until it divides evenly among the players.
_SPARE = (CARDS["2", Suit.DIAMONDS], CARDS["2", Suit.CLUBS])
_CARDS_PASSED = 3
# How many seats to the giver's left the receiver sits.
_STEPS = {"left": 1, "right": -1, "across": 2}


@dataclass(frozen=True)
class HeartsFacts:
    number: int
    passing_to: str | None
    hearts_broken: bool
    penalties: tuple[int, ...]


class HeartsState(NumberedState):
    game: Hearts

    def _start(self) -> None:
        super()._start()
        self._passing_to = self.game._passes[self._number] if self.game.passing else None
        self._given: tuple[tuple[int, Card], ...] = ()  # Each card with the seat that will get it.
        self._broken = False
        if self._passing_to is None:
            self._begin_play()
        else:
            self._give_turn(Phase.DISCARD, self._eldest)

    @property
    def facts(self) -> HeartsFacts:
        return HeartsFacts(self._number, self._passing_to, self._broken, tuple(self._penalties()))

    def _legal_calls(self) -> Sequence[Call]:
        return ()

    def _call(self, seat: int, call: Call) -> None:
        raise AssertionError("the game has no calls")

    def _discarded(self, seat: int, card: Card) -> None:
        assert self._passing_to is not None
        self._given += (((seat + _STEPS[self._passing_to]) % self.game.players, card),)
        if len(self._given) % _CARDS_PASSED:
            return
        if seat != self.dealer:
            self._turn = self._next(seat)
            return
        for receiver, given in self._given:
            self._take(receiver, [given])
        self._begin_play()

    def _begin_play(self) -> None:
        lead = self.game._lowest_club
        holder = next(seat for seat, hand in enumerate(self._hands) if lead in hand)
        self._give_turn(Phase.PLAY, holder)

    def _legal_cards(self) -> list[Card]:
        game = self.game
        if not self.trick:
            if not self.tricks:
                return [game._lowest_club]
            return game._leads(self._hands[self._turn], self._broken)
        cards = super()._legal_cards()
        if game.clean_first_trick and not self.tricks:
            return [card for card in cards if card not in _PENALTIES] or cards
        return cards

    def _play(self, seat: int, card: Card) -> None:
        if card.suit is Suit.HEARTS or (card == _QUEEN and self.game.queen_breaks):
            self._broken = True
        super()._play(seat, card)

    def _penalties(self) -> list[int]:
        """What the hearts and the queen in each seat's tricks count, as positive numbers."""
        taken = [0] * self.game.players
        for trick in self.tricks:
            taken[trick.winner] += sum(_PENALTIES.get(card, 0) for _, card in trick.plays)
        return taken

    def _score(self) -> list[int]:
        penalties = self._penalties()
        if _MOON not in penalties:
            points = [-taken for taken in penalties]
        elif self.game.moon == "add":
            points = [0 if taken else -_MOON for taken in penalties]
        else:
            points = [_MOON if taken else 0 for taken in penalties]
        if self.game.jack_bonus:
            for trick in self.tricks:
                if any(card == _JACK for _, card in trick.plays):
                    points[trick.winner] += self.game.jack_bonus
        return points


class HeartsMatch(Match):
    game: Hearts

    def _outright(self) -> tuple[int, ...]:
        return self._leaders() if min(self.scores) <= -self.game.target else ()


@dataclass(frozen=True, kw_only=True)
class Hearts(CyclicGame):
    """Hearts for three to five, who each try to avoid the hearts and the queen of spades."""

    players: int = 4
    passing: bool = True
    clean_first_trick: bool = True
    break_hearts: bool = True
    queen_breaks: bool = False
    jack_bonus: int = 0
    moon: str = "add"
    target: int = 100

    name = "hearts"
    presets = define_presets(omnibus={"jack_bonus": 10})
    _state_type = HeartsState
    _match_type = HeartsMatch

    def _check_options(self) -> None:
        within("players", self.players, 3, 5, RulesError)
        within("jack_bonus", self.jack_bonus, 0, 100, RulesError)
        one_of("moon", self.moon, ("add", "subtract"))
        within("target", self.target, 1, MAX_TARGET, RulesError)

    @property
    def deck(self) -> CardSet:
        cards = pack("2")
        return CardSet(cards.difference(_SPARE[: len(cards) % self.players]))

    def _calls(self) -> Sequence[Call]:
        return ()

    def _hand_sizes(self, dealer: int, number: int) -> list[int]:
        return [len(self._cards) // self.players] * self.players

    @property
    def _passes(self) -> tuple[str | None, ...]:
        """Where the cards go in each deal of the cycle, when the game is played with passing."""
        return ("left", "right", "across", None) if self.players == 4 else ("left", "right", None)

    @property
    def _cycle_length(self) -> int:
        return len(self._passes)

    @property
    def _lowest_club(self) -> Card:
        return self._cards[0]

    def legal_plays(
        self, hand: Cards, trick: Cards, trump: str | None, *, broken: bool = True
    ) -> CardSet:
        """The cards of `hand` that may be played to any trick but the first."""
        played = read_cards(trick)
        legal = super().legal_plays(hand, played, trump)
        return legal if played else CardSet(self._leads(list(legal), broken))

    def _leads(self, hand: list[Card], broken: bool) -> list[Card]:
        if broken or not self.break_hearts:
            return hand
        return [card for card in hand if card.suit is not Suit.HEARTS] or hand

    def _follows(self, hand: list[Card], trick: Sequence[Card], trump: Suit | None) -> list[Card]:
        return of_suit(hand, trick[0].suit) or hand
