"""The options that commands share, and reading what people type."""

from __future__ import annotations

import os
import re
from typing import Annotated, Any

import typer

import forehand as fh
from forehand._parse import parse_history

GAME_HELP = f"One of {', '.join(fh.GAMES)}."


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
Dealer = Annotated[int | None, option("SEAT", "The dealer; by default, the last seat.")]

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


def read_cards(flag: str, text: str) -> tuple[fh.Card, ...]:
    try:
        return () if text.strip() == "-" else fh.parse_cards(text)
    except fh.ParseError as error:
        raise BadInput(f"{flag}: {error}") from None


def read_card(flag: str, text: str) -> fh.Card:
    cards = read_cards(flag, text)
    if len(cards) != 1:
        raise BadInput(f"{flag} takes one card, not {len(cards)}")
    return cards[0]


def read_numbers(flag: str, text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not words or not all(re.fullmatch(r"[-+]?[0-9]{1,40}", word) for word in words):
        raise BadInput(f"{flag} takes whole numbers, as in 0,2, not {text[:40]!r}")
    return [int(word) for word in words]


def read_per_seat(flag: str, text: str, game: fh.Game) -> list[int]:
    """A number for each seat, from one for each seat or for each team."""
    numbers = read_numbers(flag, text)
    by_team = len(numbers) == len(set(game.teams))
    return [numbers[team] for team in game.teams] if by_team else numbers


def read_actions(text: str) -> list[fh.Action | None]:
    """Calls, cards as `parse_cards` reads them, and `?` (as `None`) for a hidden card."""
    actions: list[fh.Action | None] = []
    for piece in text.split(","):
        words, cards = piece.split()[::-1], list[str]()
        while words:
            word = words.pop()
            # "hearts" is a call, but not in "jack of hearts".
            call = None if cards and cards[-1].lower() == "of" else _call(word)
            if len(word.rstrip("\ufe0e\ufe0f")) == 1 and (cards or words):
                call = None  # A suit's letter or symbol among other words belongs to a card.
            may_go_on = call or word.lower() in ("bid", "blind")
            if words and may_go_on and (pair := _call(f"{word} {words[-1]}")):
                call = pair
                words.pop()
            if call or word == "?":
                actions += [*parse_history(" ".join(cards)), call]
                cards.clear()
            else:
                cards.append(word)
        actions += parse_history(" ".join(cards))
    return actions


def read_history(text: str) -> list[fh.Action | None]:
    """The value of `--actions`."""
    try:
        return read_actions(text)
    except fh.ParseError as error:
        if re.fullmatch("[0-9]{1,2}", error.text or ""):
            raise BadInput(f"--actions: {error}; a bid is written as in bid3") from None
        raise BadInput(f"--actions: {error}") from None


def _call(text: str) -> fh.Call | None:
    try:
        return fh.Call(text)
    except fh.ParseError:
        return None
