"""One deal: turns, tricks and history. Each game adds its auction and its scoring."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from forehand.errors import IllegalActionError

from ._cards import Action, Call, Card, CardSet, Suit, TextEnum, pack_order
from ._checks import within

if TYPE_CHECKING:
    from ._game import Game

_S = TypeVar("_S", bound="State")


class Phase(TextEnum):
    CALL = "call"
    DISCARD = "discard"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Deal:
    """Where a deal starts from. Each hand is sorted."""

    dealer: int
    scores: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Trick:
    """A finished trick: `(seat, card)` in the order played, and the seat that took it."""

    plays: tuple[tuple[int, Card], ...]
    winner: int


class State(ABC):
    """One deal, from the first call to the last trick.

    Only `_hands` and `_history` are changed in place; every other attribute, in subclasses too,
    holds an immutable value, which is what lets `copy` be shallow.
    """

    def __init__(self, game: Game, deal: Deal) -> None:
        self.game = game
        self.dealer, self.scores, self.stock = deal.dealer, deal.scores, deal.stock
        self._deal = deal
        self._eldest = (deal.dealer + 1) % game.players
        self._start()

    def _start(self) -> None:
        """Puts everything as it is before the first action."""
        self.phase = Phase.CALL
        self.trump: Suit | None = None
        self.declarer: int | None = None
        self.sitting_out: tuple[int, ...] = ()
        self.trick: tuple[tuple[int, Card], ...] = ()
        self.tricks: tuple[Trick, ...] = ()
        self._turn = self._eldest
        self._hands = [list(hand) for hand in self._deal.hands]
        self._history: list[tuple[int, Action]] = []
        self._legal: tuple[Action, ...] | None = None
        self._thrown_in = False

    @abstractmethod
    def _legal_calls(self) -> Iterable[Call]:
        """The calls open to the seat to act, in id order."""

    @abstractmethod
    def _call(self, seat: int, call: Call) -> None:
        """Carries out a legal call, which is not yet in the history."""

    @abstractmethod
    def _score(self) -> Sequence[int]:
        """Each team's points for a finished deal that was not thrown in."""

    @property
    @abstractmethod
    def facts(self) -> object:
        """What is public and peculiar to this game."""

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def to_act(self) -> int | None:
        return None if self.phase is Phase.OVER else self._turn

    @property
    def dealt(self) -> tuple[CardSet, ...]:
        return tuple(CardSet(hand) for hand in self._deal.hands)

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        return tuple(self._history)

    @property
    def tricks_won(self) -> tuple[int, ...]:
        won = [0] * self.game.players
        for trick in self.tricks:
            won[trick.winner] += 1
        return tuple(won)

    def hand(self, seat: int) -> CardSet:
        """The cards that a seat holds now."""
        return CardSet(self._hands[self.game._seat(seat)])

    def side(self, seat: int) -> tuple[int, ...]:
        """The seats that play together with this one, itself included."""
        teams = self.game.teams
        own = teams[self.game._seat(seat)]
        return tuple(other for other, team in enumerate(teams) if team == own)

    def legal_actions(self) -> tuple[Action, ...]:
        """What the seat to act may do, in id order."""
        if self._legal is None:
            if self.phase is Phase.PLAY:
                self._legal = tuple(self._legal_cards())
            elif self.phase is Phase.CALL:
                self._legal = tuple(self._legal_calls())
            elif self.phase is Phase.DISCARD:
                self._legal = tuple(self._legal_discards())
            else:
                self._legal = ()
        return self._legal

    def legal_ids(self) -> tuple[int, ...]:
        ids = self.game._ids
        return tuple([ids[action] for action in self.legal_actions()])

    def apply(self, action: str | int) -> None:
        """Takes an action, given as itself, its text or its id."""
        if not isinstance(action, (Card, Call)):
            action = self.game.actions[self.game.id(action)]
        seat, legal = self._turn, self.legal_actions()
        if action not in legal:
            if not legal:
                raise IllegalActionError(f"the deal is over, so nobody can choose {action}")
            raise IllegalActionError(
                f"seat {seat} cannot choose {action}; legal: {' '.join(legal)}"
            )
        if isinstance(action, Call):
            self._call(seat, action)
        else:
            self._hands[seat].remove(action)
            if self.phase is Phase.PLAY:
                self._play(seat, action)
            else:
                self._discarded(seat, action)
        self._history.append((seat, action))
        self._legal = None

    def undo(self) -> None:
        """Takes back the last action."""
        if not self._history:
            raise IllegalActionError("nothing has been done, so there is nothing to undo")
        self._rewind(len(self._history) - 1)

    def _rewind(self, length: int) -> None:
        kept = self._history[:length]
        self._start()
        for _, action in kept:
            self.apply(action)

    def copy(self: _S) -> _S:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._hands = [hand.copy() for hand in self._hands]
        twin._history = self._history.copy()
        return twin

    __copy__ = copy

    def __setstate__(self, stored: dict[str, Any]) -> None:
        # Replaying the history supplies any attribute that an earlier release did not store.
        self.__dict__.update(stored)
        self._rewind(len(self._history))

    def child(self: _S, action: str | int) -> _S:
        """A copy in which the action has been taken."""
        twin = self.copy()
        twin.apply(action)
        return twin

    def at(self: _S, n: int) -> _S:
        """A copy as things stood after the first `n` actions."""
        twin = self.copy()
        twin._rewind(within("n", n, 0, len(self._history)))
        return twin

    def points(self) -> tuple[int, ...]:
        """What the rules award each seat; zeros until the deal is over."""
        if not self.is_over or self._thrown_in:
            return (0,) * self.game.players
        by_team = self._score()
        return tuple([by_team[team] for team in self.game.teams])

    def payoffs(self) -> tuple[float, ...]:
        """Each seat's points less the mean points of the seats on other teams."""
        points, teams = self.points(), self.game.teams
        dealt_in = [seat for seat, hand in enumerate(self._deal.hands) if hand]
        payoffs = [0.0] * self.game.players
        for seat in dealt_in:
            rivals = [points[other] for other in dealt_in if teams[other] != teams[seat]]
            payoffs[seat] = points[seat] - sum(rivals) / len(rivals)
        return tuple(payoffs)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._identity() == other._identity()

    def _identity(self) -> tuple[object, ...]:
        # The facts include whatever the deal took over from the one before.
        return self.game, self._deal, self._history, self.facts

    def __repr__(self) -> str:
        actions = " ".join(action for _, action in self._history)
        return f"<State of {self.game}: {self._deal}, actions {actions!r}>"

    def _next(self, seat: int) -> int:
        """The first seat on the left that is not sitting out."""
        seat = (seat + 1) % self.game.players
        return self._next(seat) if seat in self.sitting_out else seat

    def _give_turn(self, phase: Phase, seat: int) -> None:
        self.phase, self._turn = phase, seat

    def _sit_out(self, seat: int) -> None:
        self.sitting_out = tuple(sorted((*self.sitting_out, seat)))

    def _take(self, seat: int, cards: Iterable[Card]) -> None:
        for card in cards:
            insort(self._hands[seat], card, key=pack_order)

    def _throw_in(self) -> None:
        self.phase, self._thrown_in = Phase.OVER, True

    def _legal_discards(self) -> list[Card]:
        return self._hands[self._turn]

    def _discarded(self, seat: int, card: Card) -> None:
        """Moves on after a card has been discarded or given, in the games that do either."""
        raise NotImplementedError

    def _legal_cards(self) -> list[Card]:
        hand = self._hands[self._turn]
        if not self.trick:
            return hand
        return self.game._follows(hand, [card for _, card in self.trick], self.trump)

    def _play(self, seat: int, card: Card) -> None:
        self.trick += ((seat, card),)
        self._turn = self._next(seat)
        if self._turn != self.trick[0][0]:
            return
        cards = [played for _, played in self.trick]
        winner, _ = self.trick[cards.index(self.game._best(cards, self.trump))]
        self.tricks += (Trick(self.trick, winner),)
        self.trick = ()
        self._give_turn(Phase.PLAY if self._hands[winner] else Phase.OVER, winner)
