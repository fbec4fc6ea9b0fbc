"""Checks on the numbers and options that callers pass in."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any

from forehand.errors import DealError, ForehandError, RulesError

MAX_TARGET = 10**9
MAX_IN_MATCH = 10**15
MAX_IN_DEAL = 10**18


def integer(name: str, value: Any) -> int:
    """The value as an `int`. NumPy's integers will do, a `bool` will not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    return operator.index(value)


def flag(name: str, value: Any) -> bool:
    """The value as a `bool`. NumPy's will do, an integer will not."""
    kind = type(value)
    if kind is not bool and (kind.__module__, kind.__name__.rstrip("_")) != ("numpy", "bool"):
        raise TypeError(f"{name} must be a bool, not {kind.__name__}")
    return bool(value)


def text(name: str, value: Any) -> str:
    """The value as a plain `str`. For an enum's member, `str(value)` would give its name."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return str.__str__(value)


def within(
    name: str, value: object, low: int, high: int, error: type[ForehandError] = DealError
) -> int:
    number = integer(name, value)
    if not low <= number <= high:
        raise error(f"{name} must be from {low} to {high}")
    return number


def one_of(name: str, value: object, allowed: Sequence[object]) -> None:
    if value not in allowed:
        raise RulesError(f"{name} must be one of {', '.join(map(repr, allowed))}")


def conflict(option: str, other: str) -> RulesError:
    """The error for two options that the rules do not allow together."""
    return RulesError(f"{option} cannot be combined with {other}")


def per_seat(
    name: str, values: Iterable[int] | None, teams: Sequence[int], low: int, high: int
) -> tuple[int, ...]:
    """A number for each seat, the same for partners. `None` is all zeros."""
    if values is None:
        return (0,) * len(teams)
    numbers = tuple(within(name, value, low, high) for value in values)
    if len(numbers) != len(teams):
        raise DealError(f"{name} needs {len(teams)} entries, one per seat, not {len(numbers)}")
    if any(
        number != numbers[teams.index(team)] for number, team in zip(numbers, teams, strict=True)
    ):
        raise DealError(f"partners must have the same {name}, not {numbers}")
    return numbers


def unknown(kind: str, name: str, known: Sequence[str]) -> RulesError:
    """The error for a name that is not among those known, suggesting the nearest."""
    from difflib import get_close_matches

    nearest = get_close_matches(name, known, n=1)
    hint = f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(known)}"
    return RulesError(f"unknown {kind} {name!r}; {hint}")
