"""Exact, fast trick-taking card games: Euchre, Pitch, Préférence, Spades and Klabberjass."""

from collections.abc import Set as _Set
from importlib import import_module as _import_module

from ._native import Call, Card, CardSet, Match, State, View
from ._native import __version__ as __version__
from .errors import (
    BotError,
    DealError,
    ForehandError,
    IllegalActionError,
    ParseError,
    RecordError,
    RulesError,
)

_Set.register(CardSet)

# The rest is imported on first use, so that a program pays only for what it needs.
_HOMES = {
    "_advice": ("Estimate", "advise"),
    "_arena": ("ArenaResult", "arena", "arena_matches"),
    "_batch": ("BatchEnv", "BatchStep"),
    "_files": ("load", "save"),
    "_parse": ("parse_cards",),
    "_records": ("from_dict",),
    "_rollouts": ("cpu_path", "rollouts"),
    "_simulate": ("Simulation", "simulate"),
    "_solve": ("Solution", "solve", "solve_layout", "solve_many", "solve_moves"),
    "_values": ("Action", "Phase", "Rank", "Suit", "Trick"),
    "games": ("GAMES", "Euchre", "Game", "Klabberjass", "Pitch", "Preference", "Spades", "game"),
}
_LAZY = {name: home for home, names in _HOMES.items() for name in names}
_SUBMODULES = ("bots", "egn", "games", "pettingzoo", "reference")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._advice import Estimate, advise
    from ._arena import ArenaResult, arena, arena_matches
    from ._batch import BatchEnv, BatchStep
    from ._files import load, save
    from ._parse import parse_cards
    from ._records import from_dict
    from ._rollouts import cpu_path, rollouts
    from ._simulate import Simulation, simulate
    from ._solve import Solution, solve, solve_layout, solve_many, solve_moves
    from ._values import Action, Phase, Rank, Suit, Trick
    from .games import GAMES, Euchre, Game, Klabberjass, Pitch, Preference, Spades, game
else:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return _import_module(f".{name}", __name__)
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        # Nothing else is of use without these, and `eval(repr(x), vars(forehand))` needs them.
        for home in ("_values", "games", _LAZY[name]):
            module = _import_module(f".{home}", __name__)
            globals().update({each: getattr(module, each) for each in _HOMES[home]})
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__all__ = [
    "GAMES",
    "Action",
    "ArenaResult",
    "BatchEnv",
    "BatchStep",
    "BotError",
    "Call",
    "Card",
    "CardSet",
    "DealError",
    "Estimate",
    "Euchre",
    "ForehandError",
    "Game",
    "IllegalActionError",
    "Klabberjass",
    "Match",
    "ParseError",
    "Phase",
    "Pitch",
    "Preference",
    "Rank",
    "RecordError",
    "RulesError",
    "Simulation",
    "Solution",
    "Spades",
    "State",
    "Suit",
    "Trick",
    "View",
    "advise",
    "arena",
    "arena_matches",
    "cpu_path",
    "from_dict",
    "game",
    "load",
    "parse_cards",
    "rollouts",
    "save",
    "simulate",
    "solve",
    "solve_layout",
    "solve_many",
    "solve_moves",
]
