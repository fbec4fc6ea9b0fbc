"""The built-in bots. A bot is any callable from a `View` to an action. See docs/bots.md."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar, SupportsIndex, TypeAlias

from . import _native
from ._native import Call, Card, View
from ._values import plain_text, type_name
from .games import Game
from .games._base import check_game, unknown

__all__ = ["ISMCTS", "PIMC", "Bot", "Heuristic", "Network", "Random", "level", "strongest"]

Bot: TypeAlias = Callable[[View], Card | Call | str | SupportsIndex]
# A method, a seed, an effort or a temperature, and a limit on time.
_Description: TypeAlias = tuple[str, int | None, float | None, float | None]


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

    def _describe(self) -> _Description:
        """All that the native side needs to know of this bot."""
        return self._METHOD, self.seed, None, None

    def _seeded(self, seed: int) -> "_BuiltIn":
        """This bot, with `seed` if it has none of its own."""
        return replace(self, seed=seed) if self.seed is None else self


@dataclass(frozen=True, kw_only=True, repr=False)
class _Searcher(_BuiltIn):
    effort: float = 1.0
    time: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "effort", _native.read_effort(self.effort))
        if self.time is not None:
            object.__setattr__(self, "time", _native.read_time(self.time))

    def __repr__(self) -> str:
        return f"{type(self).__qualname__}({self._keywords()})"

    def _keywords(self) -> str:
        time = "" if self.time is None else f", time={self.time}"
        return f"seed={self.seed}, effort={self.effort}{time}"

    def _describe(self) -> _Description:
        return self._METHOD, self.seed, self.effort, self.time


class Random(_BuiltIn):
    """Takes any legal action, each as likely as the next."""

    _METHOD = "random"


class Heuristic(_BuiltIn):
    """Bids, discards and plays at once, by the usual advice for each game."""

    _METHOD = "heuristic"


@dataclass(frozen=True, kw_only=True)
class Network(_BuiltIn):
    """Plays at once, as it learned to by playing itself.

    At a `temperature` of 0 it takes its likeliest action. At 1 it draws one by its own chances, and
    above that it strays further.
    """

    temperature: float = 0.0

    _METHOD = "network"

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "temperature", _native.read_temperature(self.temperature))

    def probabilities(self, view: View) -> dict[Card | Call, float]:
        """The chance of each legal action at this temperature, the likeliest first.

        At 0, where the first is always taken, they are the chances at 1.
        """
        return dict(_native.probabilities(view, self.temperature))

    def _describe(self) -> _Description:
        return self._METHOD, self.seed, self.temperature, None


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
        return f"strongest({self.game!r}, {self._keywords()})"


def strongest(
    game: Game, *, seed: int | None = None, effort: float = 1.0, time: float | None = None
) -> Callable[[View], Card | Call]:
    """The best bot that this release has for `game`.

    `effort` scales its work. After `time` seconds it takes the best action found so far.
    """
    check_game(game)
    return _Strongest(game=game, seed=seed, effort=effort, time=time)


# Each level's method, and its effort or temperature.
_LEVELS = {"easy": ("novice", None), "medium": ("network", 1.0), "hard": ("strongest", 1.0)}


@dataclass(frozen=True, kw_only=True, repr=False)
class _Level(_BuiltIn):
    game: Game
    name: str

    def __repr__(self) -> str:
        return f"level({self.game!r}, {self.name!r}, seed={self.seed})"

    def _describe(self) -> _Description:
        method, setting = _LEVELS[self.name]
        return method, self.seed, setting, None


def level(game: Game, name: str, *, seed: int | None = None) -> Callable[[View], Card | Call]:
    """An opponent for people: `"easy"`, `"medium"` or `"hard"`."""
    check_game(game)
    if not isinstance(name, str):
        raise TypeError(f"name must be text, not {type_name(name)}")
    if name not in _LEVELS:
        raise unknown("level", plain_text(name), _LEVELS)
    return _Level(game=game, name=plain_text(name), seed=seed)
