"""The options that commands share, and reading what people type."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

import typer

import forehand as fh

GAME_HELP = f"One of {', '.join(fh.GAMES)}."
SEAT_HELP = "a number from 0, dealer, eldest, first, second and so on"


def option(metavar: str, meaning: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=meaning, **settings)


GameName = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)]
AnyGameName = Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP)]
Rules = Annotated[
    list[str] | None,
    option("NAME=VALUE", "A house rule; repeat for more. See: forehand rules GAME", "--rule", "-r"),
]
Preset = Annotated[
    str | None, option("NAME", "A well-known set of house rules. See: forehand rules GAME")
]
Seed = Annotated[int | None, option("N", "Makes the run repeatable.")]
Threads = Annotated[int | None, option("N", "How many threads to use; by default, all.")]
Effort = Annotated[float, option("X", "Scales the work of each decision.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Goal = Annotated[
    str, option("GOAL", "What to judge by: match, the chance of winning it, or payoff.")
]
Dealer = Annotated[int | None, option("N", "The dealer's number; by default, the last seat.")]

_WORDS = {
    **dict.fromkeys(("true", "yes", "on"), True),
    **dict.fromkeys(("false", "no", "off"), False),
    "none": None,
}


class BadInput(fh.ForehandError):
    """A command line that cannot be carried out."""


def read_game(name: str, preset: str | None, rules: list[str] | None) -> fh.Game:
    options: dict[str, object] = {}
    for rule in rules or ():
        key, equals, text = (part.strip().lower() for part in rule.partition("="))
        key = key.replace("-", "_")
        if not (key and equals):
            raise BadInput(f"--rule takes NAME=VALUE, as in target=5, not {rule[:40]!r}")
        if key in options:
            raise BadInput(f"--rule {key} is given twice")
        number = re.fullmatch(r"[-+]?[0-9]{1,40}", text)
        options[key] = int(text) if number else _WORDS.get(text, text.replace("-", "_"))
    game = fh.game(name, preset and preset.strip().lower().replace("-", "_"))
    try:
        return type(game)(**game.options | options)
    except TypeError as error:
        raise BadInput(str(error)) from None


def check_no_rules(preset: str | None, rules: list[str] | None) -> None:
    """Refuses house rules on a command line that names no game."""
    if rules or preset is not None:
        raise BadInput(f"{'--rule' if rules else '--preset'} needs a GAME")


def check_same_game(name: str | None, game: fh.Game, path: str) -> None:
    if name is not None and fh.game(name).name != game.name:
        raise BadInput(f"{path} holds {game.name}, not {name}")


def changed_rules(game: fh.Game) -> list[str]:
    """The options that differ from the defaults, as `--rule` takes them."""
    usual = type(game)().options
    return [f"{key}={spell(value)}" for key, value in game.options.items() if value != usual[key]]


def spell(value: object) -> str:
    return str(value).lower()


def about(game: fh.Game) -> dict[str, object]:
    """How every JSON result begins."""
    return {"game": game.name, "options": game.options}


def some_seed(seed: int | None) -> int:
    """`seed`, or else a fresh one that is short enough to type again."""
    return int.from_bytes(os.urandom(4), "big") if seed is None else seed


def check_range(flag: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        raise BadInput(f"{flag} must be from {least:,} to {most:,}, not {value}")


def read_goal(text: str) -> Literal["match", "payoff"]:
    goal = text.strip().lower()
    if goal not in ("match", "payoff"):
        raise BadInput(f"--goal must be match or payoff, not {text[:40]!r}")
    return "match" if goal == "match" else "payoff"


@contextmanager
def reading(flag: str) -> Iterator[None]:
    """Names the flag whose text could not be read."""
    try:
        yield
    except fh.ParseError as error:
        raise BadInput(f"{flag}: {error}") from None


def read_cards(flag: str, text: str) -> tuple[fh.Card, ...]:
    with reading(flag):
        return fh.parse_cards(text)


def read_card(flag: str, text: str) -> fh.Card:
    cards = read_cards(flag, text)
    if len(cards) != 1:
        raise BadInput(f"{flag} takes one card, not {len(cards)}")
    return cards[0]
