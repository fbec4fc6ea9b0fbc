"""Exact, fast trick-taking card games, such as Euchre, Spades and Hearts. `GAMES` has them all."""

from collections.abc import Set as _Set
from importlib import import_module as _import_module

from ._native import Call, Card, CardSet, Match, State, StateBatch, View
from ._native import __version__ as __version__
from ._pickles import register_old_modules as _register_old_modules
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
_register_old_modules()

# The rest is imported on first use, so that a program pays only for what it needs.
_HOMES = {
    "_search.advice": ("Estimate", "advise"),
    "_search.arena": ("ArenaResult", "arena", "arena_matches"),
    "_search.batch": ("BatchEnv", "BatchStep"),
    "_records.files": ("load", "save"),
    "_parse": ("parse_cards",),
    "_records.format": ("from_dict",),
    "_search.rollouts": ("cpu_path", "rollouts"),
    "_search.simulate": ("Simulation", "simulate"),
    "_search.solve": ("Solution", "solve", "solve_layout", "solve_many", "solve_moves"),
    "_values": ("Action", "Phase", "Rank", "ScoreLine", "Suit", "Trick"),
    "games": (
        "GAMES",
        "Euchre",
        "Game",
        "Hearts",
        "Klabberjass",
        "OhHell",
        "Pitch",
        "Preference",
        "Spades",
        "game",
    ),
}
_LAZY = {name: home for home, names in _HOMES.items() for name in names}
_SUBMODULES = ("bots", "egn", "games", "gymnasium", "jit", "openspiel", "pettingzoo", "reference")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._parse import parse_cards
    from ._records.files import load, save
    from ._records.format import from_dict
    from ._search.advice import Estimate, advise
    from ._search.arena import ArenaResult, arena, arena_matches
    from ._search.batch import BatchEnv, BatchStep
    from ._search.rollouts import cpu_path, rollouts
    from ._search.simulate import Simulation, simulate
    from ._search.solve import Solution, solve, solve_layout, solve_many, solve_moves
    from ._values import Action, Phase, Rank, ScoreLine, Suit, Trick
    from .games import (
        GAMES,
        Euchre,
        Game,
        Hearts,
        Klabberjass,
        OhHell,
        Pitch,
        Preference,
        Spades,
        game,
    )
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
    "Hearts",
    "IllegalActionError",
    "Klabberjass",
    "Match",
    "OhHell",
    "ParseError",
    "Phase",
    "Pitch",
    "Preference",
    "Rank",
    "RecordError",
    "RulesError",
    "ScoreLine",
    "Simulation",
    "Solution",
    "Spades",
    "State",
    "StateBatch",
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
