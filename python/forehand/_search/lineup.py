"""The kinds of bot, and how the native side is told of the built-in ones."""

from typing import Any, Protocol

from forehand._values import type_name
from forehand.bots import _BuiltIn, _Description
from forehand.errors import ForehandError


class BatchBot(Protocol):
    """A user's bot that makes many decisions at once."""

    def act_batch(self, observation: Any, mask: Any, /) -> Any:
        """An id for each row of `observation` and `mask`, which are NumPy arrays."""


def takes_batches(bot: object) -> bool:
    return callable(getattr(bot, "act_batch", None))


def built_in(bot: object) -> _BuiltIn | None:
    """`bot`, if the native side can play for it. A subclass may have changed how it plays."""
    return bot if isinstance(bot, _BuiltIn) and type(bot).__call__ is _BuiltIn.__call__ else None


def describe(what: str, bot: object) -> _Description:
    if native := built_in(bot):
        return native._describe()
    given = f"the class {bot.__name__}" if isinstance(bot, type) else type_name(bot)
    raise TypeError(f"{what} must be a built-in bot such as forehand.bots.Network(), not {given}")


def describe_seats(bot: Any, players: int) -> list[_Description]:
    """A description for each seat, from one bot or from a list of them by seat."""
    if not isinstance(bot, list | tuple):
        return [describe("bot", bot)] * players
    if len(bot) != players:
        raise ForehandError(
            f"bot must have one entry for each of the {players} seats, not {len(bot)}"
        )
    return [describe(f"bot[{seat}]", each) for seat, each in enumerate(bot)]
