"""The games as the page needs them described, since it knows none of them by name."""

from __future__ import annotations

from dataclasses import fields
from typing import get_args, get_type_hints

import forehand as fh
from forehand.games._guide import as_counted, guide_of

from . import limits
from .query import Data

LEVELS = ("easy", "medium", "hard")


def catalog() -> Data:
    games = [_entry(kind) for kind in fh.GAMES.values()]
    return {"games": games, "levels": LEVELS, "upload_bytes": limits.UPLOAD_BYTES}


def _entry(kind: type[fh.Game]) -> Data:
    annotations = get_type_hints(kind)
    options = [
        {
            "name": option.name,
            "default": option.default,
            "doc": option.metadata["doc"],
            "limits": option.metadata["limits"],
            "choices": _choices(annotations[option.name]),
        }
        for option in fields(kind)
    ]
    return {
        "name": kind.name,
        "title": guide_of(kind).title,
        "about": (kind.__doc__ or "").partition("\n")[0].rpartition(": ")[2],
        "presets": {name: dict(preset) for name, preset in kind.presets.items()},
        "options": options,
    }


def _choices(annotation: object) -> list[str | None]:
    """The values of an option whose type lists them."""
    if isinstance(annotation, str):
        return [annotation]
    if annotation is type(None):
        return [None]
    choices = [choice for part in get_args(annotation) for choice in _choices(part)]
    return choices if any(choices) else []


def calls_of(game: fh.Game) -> list[str]:
    return [str(action) for action in game.actions if isinstance(action, fh.Call)]


def rules_data(game: fh.Game) -> Data:
    """What the page needs to know of one game under its options, apart from any table."""
    seats = range(game.players)
    return {
        "title": guide_of(game).title,
        "players": game.players,
        "teams": [[s for s in seats if game.teams[s] == team] for team in sorted(set(game.teams))],
        "deck": [str(card) for card in game.deck],
        "meanings": {call: game.describe(call) for call in calls_of(game)},
        # Points times this are as the players count them.
        "sign": as_counted(game, 1),
        "target": game.options.get("target"),
    }
