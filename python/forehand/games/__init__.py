"""The games, and the one list of them."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from ._base import Game, unknown
from .euchre import Euchre, EuchreFacts
from .klabberjass import Klabberjass, KlabberjassFacts
from .pitch import Pitch, PitchFacts
from .preference import Preference, PreferenceFacts
from .spades import Spades, SpadesFacts

__all__ = [
    "GAMES",
    "Euchre",
    "EuchreFacts",
    "Game",
    "Klabberjass",
    "KlabberjassFacts",
    "Pitch",
    "PitchFacts",
    "Preference",
    "PreferenceFacts",
    "Spades",
    "SpadesFacts",
    "game",
]

GAMES: Mapping[str, type[Game]] = MappingProxyType(
    {kind.name: kind for kind in (Euchre, Pitch, Preference, Spades, Klabberjass)}
)

_ALIASES = {alias: kind for kind in GAMES.values() for alias in kind._guide.aliases}


def game(name: str, /, **options: Any) -> Game:
    """The game called `name`, in any case. An unknown name or option is a `RulesError`."""
    if not isinstance(name, str):
        raise TypeError(f"a game's name must be text, not {type(name).__name__}")
    key = unicodedata.normalize("NFC", name.strip().lower())
    kind = GAMES.get(key) or _ALIASES.get(key)
    if kind is None:
        raise unknown("game", name, GAMES)
    return kind(**options)
