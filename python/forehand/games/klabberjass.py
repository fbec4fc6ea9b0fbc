"""Klabberjass's options and facts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .._native import Card, CardSet, View, recall_view
from .._values import Cards
from ._base import Actions, Game, doc


@dataclass(frozen=True)
class KlabberjassFacts:
    """What everybody knows of a Klabberjass deal."""

    upcard: Card
    """As first turned, even after a swap."""
    bottom: Card | None
    """Shown once trump is made."""
    swapped: int | None
    """The seat that traded the dix for the upcard."""
    runs: tuple[tuple[CardSet, ...], ...]
    """For each seat, the runs it has shown: only the winner's, after the first trick."""
    bela: int | None
    """The seat that has played both the king and the queen of trumps."""


@dataclass(frozen=True, kw_only=True)
class Klabberjass(Game):
    """Klabberjass: two players, for card points, runs and bela."""

    name = "klabberjass"
    _facts = KlabberjassFacts

    schmeiss: bool = field(
        default=True, metadata=doc("In the first round a player may offer to throw the deal in.")
    )
    target: int = field(default=500, metadata=doc("The score that wins a match."))

    def view(
        self,
        seat: int,
        hand: Cards,
        *,
        dealer: int | None = None,
        actions: Actions = "",
        scores: Sequence[int] | None = None,
        deals_left: int | None = None,
        upcard: Card | str | None = None,
        draw: Cards | None = None,
        bottom: Card | str | None = None,
        runs: Cards | Iterable[Cards] | None = None,
    ) -> View:
        """As `Game.view`. The `upcard` must be given.

        Once trump is made, so must `draw`, this seat's three cards, and the `bottom` card. After
        the first trick, `runs` has any cards that the other player showed.
        """
        seen = {"upcard": upcard, "draw": draw, "bottom": bottom, "runs": runs}
        return recall_view(self, seat, hand, dealer, actions, scores, deals_left, None, seen)
