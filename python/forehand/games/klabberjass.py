"""Klabberjass's options and facts."""

from __future__ import annotations

from dataclasses import dataclass, field

from .._native import Card, CardSet
from ._base import Game, doc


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
