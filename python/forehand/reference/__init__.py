"""The same games in plain Python, written from the rules apart from the Rust engine.

It is an oracle to test against and a baseline to measure against, never a fallback. It shares
only the exception classes with the rest of forehand. Its cards and calls are its own, with the
same `str`.

>>> from forehand import reference
>>> reference.Euchre().deal(seed=7).legal_actions()
(Call('pass'), Call('order'), Call('order-alone'))
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from forehand.errors import RulesError

from ._checks import text, unknown
from ._game import Game
from ._match import Match
from ._simulate import simulate
from ._state import State
from .euchre import Euchre
from .hearts import Hearts
from .klabberjass import Klabberjass
from .oh_hell import OhHell
from .pitch import Pitch
from .preference import Preference
from .spades import Spades

__all__ = [
    "GAMES",
    "Euchre",
    "Game",
    "Hearts",
    "Klabberjass",
    "Match",
    "OhHell",
    "Pitch",
    "Preference",
    "Spades",
    "State",
    "game",
    "simulate",
]

GAMES: Mapping[str, type[Game]] = MappingProxyType(
    {
        rules.name: rules
        for rules in (Euchre, Pitch, Preference, Spades, Klabberjass, Hearts, OhHell)
    }
)


def game(name: str, preset: str | None = None, **options: Any) -> Game:
    """The game of that name, with a preset's options if one is named, and these over them."""
    if not isinstance(name, str):
        raise TypeError(f"a game's name is text, not {type(name).__name__}")
    key = name.lower().replace("é", "e")
    if key not in GAMES:
        raise unknown("game", name, list(GAMES))
    kind = GAMES[key]
    if preset is None:
        return kind(**options)
    preset = text("preset", preset)
    if preset not in kind.presets:
        if not kind.presets:
            raise RulesError(f"unknown {key} preset {preset!r}; the game has no presets")
        raise unknown(f"{key} preset", preset, list(kind.presets))
    return kind(**{**kind.presets[preset], **options})
