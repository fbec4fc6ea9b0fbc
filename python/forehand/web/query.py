"""Reading the text fields of a request's query."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

import forehand as fh

from .limits import Refusal

Query: TypeAlias = Mapping[str, str]
Data: TypeAlias = dict[str, Any]

_INTEGER = re.compile(r"[-+]?[0-9]{1,20}")
_WORDS = {"true": True, "false": False, "none": None}
_RULE = "rule."


def words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def integer(name: str, text: str) -> int:
    number = _INTEGER.fullmatch(text.strip())
    if not number:
        raise Refusal(f"{name} must be a whole number, not {text[:40]!r}")
    return int(number[0])


def index(query: Query, name: str, count: int) -> int:
    """A place among `count` things, which is the first unless the query has it."""
    number = integer(name, query.get(name, "0"))
    if not 0 <= number < count:
        raise Refusal(f"{name} must be from 0 to {count - 1}, not {number}")
    return number


def read_game(query: Query) -> fh.Game:
    """The game that `game`, `preset` and each `rule.NAME` describe."""
    game = fh.game(query.get("game", ""), query.get("preset") or None)
    rules: Data = {}
    for key, value in query.items():
        if key.startswith(_RULE):
            text = value.strip().lower()
            number = _INTEGER.fullmatch(text)
            rules[key.removeprefix(_RULE)] = int(text) if number else _WORDS.get(text, text)
    try:
        return type(game)(**game.options | rules)
    except TypeError as error:
        raise Refusal(str(error)) from None
