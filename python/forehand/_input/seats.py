"""Seats by number or by name, and a number for each seat or team."""

from __future__ import annotations

import re

from forehand import Game, ParseError
from forehand._records.fields import show
from forehand.games._guide import guide_of

_ORDINALS = ("first 1st", "second 2nd", "third 3rd", "fourth 4th", "fifth 5th", "sixth 6th",
             "seventh 7th", "eighth 8th")  # fmt: skip
_NUMBER = r"[-+]?[0-9]{1,40}"
# A dash straight after a digit parts two scores, and any other is a minus.
_BETWEEN_NUMBERS = re.compile(r"(?<=[0-9])(?:[-–:/]| [-–] | to )|,")
_SIDES = {"us": True, "we": True, "me": True, "them": False, "they": False}
_BY_SIDE = re.compile(rf"([a-z]+)[ :=]*({_NUMBER})[ ,]+([a-z]+)[ :=]*({_NUMBER})")


def dealer_of(game: Game, dealer: int | None) -> int:
    return game.players - 1 if dealer is None else dealer


def is_seat_name(text: str) -> bool:
    return not re.fullmatch(_NUMBER, _plain(text))


def read_seat(game: Game, text: str, dealer: int | None = None) -> int:
    """A seat's number, or its name counted from the dealer, who by default is the last seat."""
    word = _plain(text)
    if not is_seat_name(text):
        if 0 <= int(word) < game.players:
            return int(word)
    elif (place := _places(game).get(word)) is not None:
        return (dealer_of(game, dealer) + place) % game.players
    last = _ORDINALS[game.players - 1].split()[0]
    raise ParseError(
        f"there is no seat {show(text)}; give a number from 0 to {game.players - 1}, "
        f"dealer, eldest, or first to {last}"
    )


def read_seats(game: Game, text: str, dealer: int | None = None) -> list[int]:
    """One seat or more, in ascending order."""
    words = [word for word in text.replace(",", " ").split() if word.lower() != "and"]
    return sorted({read_seat(game, word, dealer) for word in words or [text]})


def _plain(text: str) -> str:
    return " ".join(word for word in text.lower().split() if word not in ("the", "seat", "hand"))


def _places(game: Game) -> dict[str, int]:
    """How many steps to the dealer's left each named seat is."""
    ordinals = enumerate(_ORDINALS[: game.players], 1)
    places = {name: place for place, names in ordinals for name in names.split()}
    return {"dealer": 0, "eldest": 1, "forehand": 1, **places, **guide_of(game).seat_names}


def read_numbers(text: str) -> list[int]:
    words = _BETWEEN_NUMBERS.sub(" ", text).replace("−", "-").split()
    if not words or not all(re.fullmatch(_NUMBER, word) for word in words):
        raise ParseError(f"cannot read {show(text)} as whole numbers, such as 0,2")
    return [int(word) for word in words]


def names_sides(text: str) -> bool:
    """Whether the text is like `us 9 them 6`."""
    return bool(_by_side(text))


def read_per_seat(game: Game, text: str, seat: int = 0) -> list[int]:
    """A number for each seat, from one for each seat or team, or from `us 9 them 6`.

    `seat` is the one who speaks.
    """
    teams = len(set(game.teams))
    if by_side := _by_side(text):
        if teams != 2:
            raise ParseError(f"there are {teams} sides, so give a number for each, from seat 0")
        return [by_side[team == game.teams[seat]] for team in game.teams]
    numbers = read_numbers(text)
    return [numbers[team] for team in game.teams] if len(numbers) == teams else numbers


def _by_side(text: str) -> dict[bool, int]:
    """The two numbers, by whether they are the speaker's; or nothing."""
    found = _BY_SIDE.fullmatch(text.strip().lower().replace("−", "-"))
    if not found or {_SIDES.get(found[1]), _SIDES.get(found[3])} != {True, False}:
        return {}
    return {_SIDES[found[1]]: int(found[2]), _SIDES[found[3]]: int(found[4])}
