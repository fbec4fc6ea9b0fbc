"""Deals, one after another, until somebody wins."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, TypeVar

from forehand.errors import DealError, IllegalActionError

from ._cards import Action
from ._checks import MAX_IN_MATCH, per_seat, within
from ._shuffle import read_seed
from ._state import State

if TYPE_CHECKING:
    from ._game import Game

_M = TypeVar("_M", bound="Match")


class Match:
    """A match. Alone, it lasts `max_deals`; each game adds its own way of winning sooner."""

    _default_deals: ClassVar[int] = 1000
    _lowest_score: ClassVar[int] = -MAX_IN_MATCH

    def __init__(
        self,
        game: Game,
        seed: int | None,
        dealer: int | None,
        scores: Iterable[int] | None,
        max_deals: int | None,
    ) -> None:
        self.game = game
        self.seed = read_seed(seed)
        self.scores = per_seat("scores", scores, game.teams, self._lowest_score, MAX_IN_MATCH)
        limit = self._default_deals if max_deals is None else max_deals
        self.max_deals = within("max_deals", limit, 1, 100_000)
        self.winners: tuple[int, ...] = ()
        self._finished: list[State] = []
        self._check_start()
        self._state = self._deal(game._dealer(dealer))

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    @property
    def to_act(self) -> int | None:
        return self._state.to_act

    @property
    def deals(self) -> tuple[State, ...]:
        """Copies of the finished deals."""
        return tuple(state.copy() for state in self._finished)

    def snapshot(self) -> State:
        """A copy of the current deal or, once the match is over, of the last."""
        return self._state.copy()

    def legal_actions(self) -> tuple[Action, ...]:
        return self._state.legal_actions()

    def apply(self, action: str | int, *, seat: int | None = None) -> None:
        """Takes an action, and starts the next deal if it ends this one."""
        state = self._state
        if seat is not None and self.game._seat(seat) != state.to_act:
            raise IllegalActionError(f"it is not seat {seat}'s turn")
        state.apply(action)
        if not state.is_over:
            return
        self._finished.append(state)
        self._settle(state)
        self.winners = self._won_by(state)
        if not self.winners and len(self._finished) == self.max_deals:
            self.winners = self._leaders()
        if not self.winners:
            self._state = self._deal(self._next_dealer(state))

    def copy(self: _M) -> _M:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._finished, twin._state = self._finished.copy(), self._state.copy()
        return twin

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        return self.__dict__ == other.__dict__

    def _leaders(self) -> tuple[int, ...]:
        best = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)

    def _sole_leaders(self) -> tuple[int, ...]:
        """The seats with the highest score, unless two teams share it."""
        leaders = self._leaders()
        return leaders if len({self.game.teams[seat] for seat in leaders}) == 1 else ()

    def _check_start(self) -> None:
        """Refuses scores that a match still in play could not have."""
        if self._outright():
            raise DealError(f"with scores of {self.scores} the match is already won")

    def _deal(self, dealer: int) -> State:
        index = len(self._finished)
        return self.game.deal(self.seed, index=index, dealer=dealer, scores=self.scores)

    def _settle(self, state: State) -> None:
        self.scores = tuple(map(sum, zip(self.scores, state.points(), strict=True)))

    def _next_dealer(self, state: State) -> int:
        return (state.dealer + 1) % self.game.players

    def _outright(self) -> tuple[int, ...]:
        """The seats that have won by the scores alone."""
        return ()

    def _won_by(self, state: State) -> tuple[int, ...]:
        """The seats that have won, now that this deal is settled."""
        return self._outright()

    def _ahead_at(self, target: int) -> tuple[int, ...]:
        """The team that alone has the highest score, if that has reached the target."""
        return self._sole_leaders() if max(self.scores) >= target else ()
