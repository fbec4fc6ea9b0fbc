"""Games whose deals differ by their place in a cycle that repeats through a match."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from ._checks import within
from ._game import Game, Hands, Stock
from ._shuffle import MAX_SEED
from ._state import Deal, State


class NumberedState(State):
    """A deal that knows its place in the cycle."""

    def __init__(self, game: Game, deal: Deal, number: int) -> None:
        self._number = number
        super().__init__(game, deal)


class CyclicGame(Game):
    """A game in which each deal has a number: its place in the match, modulo the cycle's length."""

    _state_type: ClassVar[type[NumberedState]]

    @property
    @abstractmethod
    def _cycle_length(self) -> int:
        """How many deals go by before the same kind of deal comes round again."""

    def deal(
        self,
        seed: int | None = None,
        *,
        index: int = 0,
        dealer: int | None = None,
        hands: Hands | None = None,
        stock: Stock | None = None,
        scores: Iterable[int] | None = None,
        number: int | None = None,
    ) -> State:
        """A new deal. `number` is its place in the cycle, and `None` means `index`."""
        name, place = ("index", index) if number is None else ("number", number)
        number = within(name, place, 0, MAX_SEED) % self._cycle_length
        deal = self._deal(seed, index, dealer, hands, stock, scores, number)
        return self._state_type(self, deal, number)
