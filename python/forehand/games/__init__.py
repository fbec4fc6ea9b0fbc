"""The games, and the one list of them."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from .._values import plain_text, type_name
from ..errors import RulesError
from ._base import Game, unknown
from .euchre import Euchre, EuchreFacts
from .hearts import Hearts, HeartsFacts
from .klabberjass import Klabberjass, KlabberjassFacts
from .oh_hell import OhHell, OhHellFacts
from .pitch import Pitch, PitchFacts
from .preference import Preference, PreferenceFacts
from .spades import Spades, SpadesFacts

__all__ = [
    "GAMES",
    "Euchre",
    "EuchreFacts",
    "Game",
    "Hearts",
    "HeartsFacts",
    "Klabberjass",
    "KlabberjassFacts",
    "OhHell",
    "OhHellFacts",
    "Pitch",
    "PitchFacts",
    "Preference",
    "PreferenceFacts",
    "Spades",
    "SpadesFacts",
    "game",
]

GAMES: Mapping[str, type[Game]] = MappingProxyType(
    {kind.name: kind for kind in (Euchre, Pitch, Preference, Spades, Klabberjass, Hearts, OhHell)}
)

_ALIASES = {alias: kind for kind in GAMES.values() for alias in kind._guide.aliases}


def game(name: str, /, preset: str | None = None, **options: Any) -> Game:
    """The game called `name`, in any case. `options` add to those of the `preset`, or replace them.

    An unknown name, preset or option is a `RulesError`.
    """
    if not isinstance(name, str):
        raise TypeError(f"a game's name must be text, not {type(name).__name__}")
    key = unicodedata.normalize("NFC", name.strip().lower())
    kind = GAMES.get(key) or _ALIASES.get(key)
    if kind is None:
        raise unknown("game", name, GAMES)
    if preset is None:
        return kind(**options)
    return kind(**{**_preset_options(kind, preset), **options})


def _preset_options(kind: type[Game], preset: str) -> Mapping[str, Any]:
    if not isinstance(preset, str):
        raise TypeError(f"a preset's name must be text, not {type_name(preset)}")
    if not kind.presets:
        raise RulesError(f"{kind.name} has no presets")
    if preset not in kind.presets:
        raise unknown(f"{kind.name} preset", plain_text(preset), kind.presets)
    return kind.presets[preset]
