"""The built-in bots. A bot is any callable from a `View` to an action. See docs/bots.md."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar, SupportsIndex, TypeAlias

from . import _native
from ._native import Call, Card, View
from .games import Game
from .games._base import check_game

__all__ = ["ISMCTS", "PIMC", "Bot", "Heuristic", "Random", "strongest"]

Bot: TypeAlias = Callable[[View], Card | Call | str | SupportsIndex]


@dataclass(frozen=True, kw_only=True)
class _BuiltIn:
    seed: int | None = None

    _METHOD: ClassVar[str]

    def __post_init__(self) -> None:
        if self.seed is not None:
            object.__setattr__(self, "seed", _native.read_seed(self.seed))

    def __call__(self, view: View) -> Card | Call:
        """The bot's action. Raises `DealError` unless the view's seat is to act."""
        return _native.choose(self._describe(), view)

    def _describe(self) -> tuple[str, int | None, float]:
        """The method, seed and effort, which are all that the native side needs."""
        return self._METHOD, self.seed, 1.0

    def _seeded(self, seed: int) -> "_BuiltIn":
        """This bot, with `seed` if it has none of its own."""
        return replace(self, seed=seed) if self.seed is None else self


@dataclass(frozen=True, kw_only=True)
class _Searcher(_BuiltIn):
    effort: float = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "effort", _native.read_effort(self.effort))

    def _describe(self) -> tuple[str, int | None, float]:
        return self._METHOD, self.seed, self.effort


class Random(_BuiltIn):
    """Takes any legal action, each as likely as the next."""

    _METHOD = "random"


class Heuristic(_BuiltIn):
    """Bids, discards and plays at once, by the usual advice for each game."""

    _METHOD = "heuristic"


class PIMC(_Searcher):
    """Samples the hidden cards, solves or plays out each sample, and takes the best mean."""

    _METHOD = "pimc"


class ISMCTS(_Searcher):
    """Information-set Monte Carlo tree search, with 2,000 simulations a move times `effort`."""

    _METHOD = "ismcts"


@dataclass(frozen=True, kw_only=True, repr=False)
class _Strongest(_Searcher):
    game: Game

    _METHOD = "strongest"

    def __repr__(self) -> str:
        return f"strongest({self.game!r}, seed={self.seed}, effort={self.effort})"


def strongest(
    game: Game, *, seed: int | None = None, effort: float = 1.0
) -> Callable[[View], Card | Call]:
    """The best bot that this release has for `game`. `effort` scales its work."""
    check_game(game)
    return _Strongest(game=game, seed=seed, effort=effort)
