"""The enums and small results that the native classes hand out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, EnumMeta
from typing import Any, TypeAlias, TypeVar, cast

from ._native import Call, Card, CardSet, suit_name
from ._pickles import public
from .errors import ParseError

T = TypeVar("T")

Action: TypeAlias = Card | Call
Cards: TypeAlias = CardSet | str | Iterable[Card | str]


def type_name(value: object) -> str:
    """What a `TypeError` calls a value. Its `repr` could be huge, or fail."""
    return f"the class {value.__name__}" if isinstance(value, type) else type(value).__name__


def plain_text(value: T) -> T:
    """Any kind of `str` as the built-in one, and anything else as it is.

    `str(value)` would not do: for an enum's member it gives the name, such as `Lead.MAKER`.
    """
    return cast("T", str.__str__(value)) if isinstance(value, str) else value


class _FromText(EnumMeta):
    def __call__(cls, value: object) -> Any:  # type: ignore[override]
        # `Enum` would compare and print a value of any type, which may itself raise.
        if not isinstance(value, str):
            raise TypeError(f"a {cls.__name__.lower()} must be text, not {type_name(value)}")
        return super().__call__(value)


class _TextEnum(str, Enum, metaclass=_FromText):
    """An enum whose members equal their text, hash like it and print as it."""

    __str__ = str.__str__
    __hash__ = str.__hash__

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    @classmethod
    def _missing_(cls, value: Any) -> _TextEnum:
        kind, wanted = cls.__name__.lower(), value.strip().upper()
        for member in cls:
            if wanted in (member.name, member.value.upper()):
                return member
        raise ParseError(f"cannot read {value[:40]!r} as a {kind}: give one of {' '.join(cls)}")


@public
class Suit(_TextEnum):
    """A suit. `Suit("h")` and `Suit("♥")` are `Suit.HEARTS`."""

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"

    @classmethod
    def _missing_(cls, value: Any) -> Suit:
        return cls(suit_name(value))


@public
class Rank(_TextEnum):
    """A card's printed rank. They sort from two to ace, which a game's tricks need not follow."""

    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "T"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"

    @classmethod
    def _missing_(cls, value: Any) -> _TextEnum:
        return cls.TEN if value == "10" else super()._missing_(value)

    def _above(self, other: str) -> int:
        return _HEIGHTS[self] - _HEIGHTS[Rank(other)]

    def __lt__(self, other: str) -> bool:
        return self._above(other) < 0

    def __le__(self, other: str) -> bool:
        return self._above(other) <= 0

    def __gt__(self, other: str) -> bool:
        return self._above(other) > 0

    def __ge__(self, other: str) -> bool:
        return self._above(other) >= 0


_HEIGHTS = {rank: height for height, rank in enumerate(Rank)}


@public
class Phase(_TextEnum):
    """What kind of action a deal is waiting for."""

    CALL = "call"
    DISCARD = "discard"
    PLAY = "play"
    OVER = "over"


@public
@dataclass(frozen=True)
class Trick:
    """A finished trick: its `(seat, card)` pairs in the order played, and the seat that won it."""

    plays: tuple[tuple[int, Card], ...]
    winner: int


@public
@dataclass(frozen=True)
class ScoreLine:
    """One reason why each of `seats` scored `points` in a finished deal."""

    seats: tuple[int, ...]
    text: str
    points: int
