"""The errors that forehand raises. A wrong type is a plain `TypeError`."""

from typing import Any

__all__ = [
    "BotError",
    "DealError",
    "ForehandError",
    "IllegalActionError",
    "ParseError",
    "RecordError",
    "RulesError",
]


class ForehandError(ValueError):
    """The base of every forehand error. A refused call changes nothing."""


class ParseError(ForehandError):
    """Text that cannot be read as a card, a suit or a call."""

    text: str | None = None
    """The piece at fault, if `parse_cards` raised the error."""


class RulesError(ForehandError):
    """A bad option, or an unknown game."""


class DealError(ForehandError):
    """An impossible deal, seat, seed, score, view or layout, or a question asked too soon."""

    missing: tuple[str, str, str] | None = None
    """If `game.view` lacked a keyword: the action at which it did, its name, and the reason."""


class IllegalActionError(ForehandError):
    """An action that the rules forbid now, an id out of range, or `undo` with nothing done."""


class RecordError(ForehandError):
    """A record or file that is damaged, or that this release cannot play."""


class BotError(ForehandError):
    """A bot in an arena raised an exception or broke a rule."""

    reason: str | None = None
    """The message without the deal that it goes on to quote."""
    bot: str
    """`"challenger"` or `"field"`."""
    index: int
    """The number of the deal or match, from 0."""
    record: dict[str, Any]
    """That deal or match, as it stood when the bot was asked."""
