"""What is common to the games whose deals go round a cycle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from .._native import State
from ._base import Game, Hands, Stock

Facts = TypeVar("Facts", covariant=True)


class NumberedGame(Game[Facts]):
    """Its facts have the deal's `number`, and its guide lists that keyword as `carried`."""

    def deal(
        self,
        seed: int | None = None,
        *,
        index: int = 0,
        dealer: int | None = None,
        hands: Hands | None = None,
        stock: Stock | None = None,
        scores: Sequence[int] | None = None,
        number: int | None = None,
    ) -> State[Facts]:
        """As `Game.deal`. `number` is the deal's place in a match, from 0; by default, `index`."""
        return self._rules.deal(self, seed, index, dealer, hands, stock, scores, None, number)
