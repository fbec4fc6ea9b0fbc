"""Bots by name."""

from __future__ import annotations

import os
import sys
from functools import reduce
from importlib import import_module
from typing import TYPE_CHECKING, Any

import forehand as fh

from ._options import BadInput

if TYPE_CHECKING:
    from forehand.bots import Bot

BOT_HELP = (
    "easy, medium, hard, random, heuristic, network, pimc, ismcts, strongest or module:callable"
)


def read_bot(name: str, game: fh.Game, seed: int | None, effort: float) -> Bot:
    from forehand import bots

    built_in: dict[str, Bot] = {
        "random": bots.Random(seed=seed),
        "heuristic": bots.Heuristic(seed=seed),
        "network": bots.Network(seed=seed),
        "pimc": bots.PIMC(seed=seed, effort=effort),
        "ismcts": bots.ISMCTS(seed=seed, effort=effort),
        "strongest": bots.strongest(game, seed=seed, effort=effort),
        **{level: bots.level(game, level, seed=seed) for level in ("easy", "medium", "hard")},
    }
    if name.lower() in built_in:
        return built_in[name.lower()]
    module, _, path = name.partition(":")
    if not (module and path):
        raise BadInput(f"there is no bot called {name[:40]!r}; give {BOT_HELP}")

    # The current folder is searched last, so that no stray file hides an installed package.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found: Any = reduce(getattr, path.split("."), import_module(module.removesuffix(".py")))
        bot: Bot = found() if isinstance(found, type) else found
    except Exception as error:
        raise BadInput(f"cannot load the bot {name}: {type(error).__name__}: {error}") from error
    if not callable(bot):
        raise BadInput(f"the bot {name} is not callable: its type is {type(bot).__name__}")
    return bot
