"""Exact, fast trick-taking card games: Euchre, Pitch, Préférence, Spades and Klabberjass."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from ._native import Call, Card, CardSet, Match, State, View
from ._native import __version__ as __version__
from ._values import Action, Phase, Rank, Suit, Trick
from .errors import (
    BotError,
    DealError,
    ForehandError,
    IllegalActionError,
    ParseError,
    RecordError,
    RulesError,
)
from .games import GAMES, Euchre, Game, Klabberjass, Pitch, Preference, Spades, game

# The rest is imported on first use, so that a program pays only for what it needs.
_LAZY = {
    "BatchEnv": "_batch",
    "BatchStep": "_batch",
    "ArenaResult": "_arena",
    "Estimate": "_advice",
    "Simulation": "_simulate",
    "Solution": "_solve",
    "advise": "_advice",
    "arena": "_arena",
    "arena_matches": "_arena",
    "cpu_path": "_rollouts",
    "from_dict": "_records",
    "load": "_files",
    "parse_cards": "_parse",
    "rollouts": "_rollouts",
    "save": "_files",
    "simulate": "_simulate",
    "solve": "_solve",
    "solve_layout": "_solve",
    "solve_many": "_solve",
    "solve_moves": "_solve",
}
_SUBMODULES = ("bots", "egn", "pettingzoo", "reference")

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
else:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return _import_module(f".{name}", __name__)
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f".{_LAZY[name]}", __name__), name)
        return value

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
