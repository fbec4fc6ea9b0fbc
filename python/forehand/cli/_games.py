"""The flags and examples that the games add to the commands."""

from __future__ import annotations

import inspect
import unicodedata
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Annotated, Any, TypeAlias

import forehand as fh
from forehand._input.seats import read_numbers, read_per_seat, read_seat
from forehand._present.words import listing
from forehand.games._guide import Keyword, guide_of

from ._options import BadInput, option, read_card, read_cards, reading

Given: TypeAlias = Mapping[str, Any]
"""The value of each of a group of flags, by name. One that was left out has `None`."""

_GUIDES = {name: guide_of(kind) for name, kind in fh.GAMES.items()}
SEEN = {keyword.name: keyword for guide in _GUIDES.values() for keyword in guide.seen}
CARRIED = {keyword.name: keyword for guide in _GUIDES.values() for keyword in guide.carried}
STOCK_NAMES = list(dict.fromkeys(guide.stock_name for guide in _GUIDES.values()))

_METAVARS = {
    "card": "CARD",
    "cards": "CARDS",
    "seat": "SEAT",
    "number": "N",
    "number per seat": "N,N",
    "number per team": "N,N",
}


def ascii_title(name: str) -> str:
    """A game's title without accents, as help is printed whatever the terminal can show."""
    return unicodedata.normalize("NFKD", _GUIDES[name].title).encode("ascii", "ignore").decode()


def examples(command: str) -> list[str]:
    """The examples that the games give for a command."""
    return [
        f"{command} {name} {guide.examples[command]}".rstrip()
        for name, guide in _GUIDES.items()
        if command in guide.examples
    ]


def with_flags(
    **groups: Mapping[str, Keyword],
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Replaces each named parameter of a command by a flag for each keyword of its group.

    The command receives the values of those flags in that parameter, as a `Given`.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**values: Any) -> None:
            given = {name: {key: values.pop(key) for key in keys} for name, keys in groups.items()}
            command(**values, **given)

        parameters: list[inspect.Parameter] = []
        for name, parameter in inspect.signature(command, eval_str=True).parameters.items():
            parameters += map(_flag, groups[name].values()) if name in groups else [parameter]
        # Typer reads a command's flags from its signature.
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def read_keywords(game: fh.Game, given: Given, dealer: int | None, seat: int = 0) -> dict[str, Any]:
    """The keyword arguments for `game` that some of the games' flags stand for, to `seat`."""
    arguments = {}
    for name, value in given.items():
        keyword = (SEEN | CARRIED)[name]
        games = _games_with(keyword)
        if value is None:
            continue
        if game.name not in games:
            raise BadInput(f"{flag_of(keyword)} is for {listing(games)}, not {game.name}")
        with reading(flag_of(keyword)):
            arguments[name] = _read(keyword, value, game, dealer, seat)
    return arguments


def missing(game: fh.Game, keyword: Keyword) -> BadInput:
    return BadInput(f"{game.name} needs {flag_of(keyword)}, {keyword.required_as}")


def flag_of(keyword: Keyword) -> str:
    return "--" + keyword.name.replace("_", "-")


def _games_with(keyword: Keyword) -> list[str]:
    return [name for name, guide in _GUIDES.items() if keyword in guide.seen + guide.carried]


def _flag(keyword: Keyword) -> inspect.Parameter:
    titles = ", ".join(map(ascii_title, _games_with(keyword)))
    settings = option(_METAVARS[keyword.kind], f"{titles}: {keyword.help}")
    kind = int | None if keyword.kind == "number" else str | None
    return inspect.Parameter(
        keyword.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[kind, settings],
    )


def _read(keyword: Keyword, value: Any, game: fh.Game, dealer: int | None, seat: int) -> object:
    if keyword.kind == "card":
        return read_card(flag_of(keyword), value)
    if keyword.kind == "cards":
        return read_cards(flag_of(keyword), value)
    if keyword.kind == "number per seat":
        return read_numbers(value)
    if keyword.kind == "number per team":
        return read_per_seat(game, value, seat)
    if keyword.kind == "seat":
        return read_seat(game, value, dealer)
    return value
