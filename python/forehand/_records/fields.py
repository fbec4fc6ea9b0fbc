"""Checks on data from outside. Each returns the value with its type, or raises `RecordError`."""

from collections.abc import Collection, Mapping, Sequence
from types import TracebackType

from forehand.errors import ForehandError, RecordError

MAX_INTEGER = 10**20
MAX_CARD_TEXT = 1000
_QUOTED = 40


class at:
    """A context that turns our errors inside it into a `RecordError` that starts with `place`."""

    def __init__(self, place: str) -> None:
        self.place = place

    def __enter__(self) -> None:
        return None

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if isinstance(error, ForehandError):
            raise RecordError(f"{self.place}: {error}") from None


def show(value: object) -> str:
    """A value as an error quotes it: short, on one line, and with no control characters."""
    if isinstance(value, str):
        return repr(value[:_QUOTED]) + ("..." if len(value) > _QUOTED else "")
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int) and abs(value) > MAX_INTEGER:
        return "a huge number"
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, Mapping):
        return "an object"
    return "a list" if isinstance(value, list | tuple) else f"a {type(value).__name__}"


def mapping(value: object, name: str) -> Mapping[str, object]:
    """An object with any keys."""
    if not isinstance(value, Mapping):
        raise RecordError(f"{name} must be an object, not {show(value)}")
    return value


def check_keys(
    data: Mapping[str, object],
    required: Collection[str],
    optional: Collection[str] = (),
    noun: str = "field",
) -> None:
    """Refuses a key that is not listed, and the lack of a required one."""
    for key in data:
        if key not in required and key not in optional:
            known = ", ".join([*required, *optional])
            raise RecordError(f"unknown {noun} {show(key)}; known: {known}")
    for key in required:
        field(data, key)


def field(data: Mapping[str, object], key: str) -> object:
    """The value of a key that must be there."""
    if key not in data:
        raise RecordError(f"the field {key!r} is missing")
    return data[key]


def integer(value: object, name: str) -> int:
    """A whole number, which `true` and `1.0` are not."""
    if isinstance(value, bool) or not isinstance(value, int):
        raise RecordError(f"{name} must be a whole number, not {show(value)}")
    if abs(value) > MAX_INTEGER:
        raise RecordError(f"{name} is too large")
    return value


def boolean(value: object, name: str) -> bool:
    """`true` or `false`."""
    if not isinstance(value, bool):
        raise RecordError(f"{name} must be true or false, not {show(value)}")
    return value


def text(value: object, name: str, limit: int = MAX_CARD_TEXT) -> str:
    """A string of at most `limit` characters."""
    if not isinstance(value, str):
        raise RecordError(f"{name} must be text, not {show(value)}")
    if len(value) > limit:
        raise RecordError(f"{name} is longer than {limit:,} characters")
    return value


def sequence(value: object, name: str, limit: int) -> Sequence[object]:
    """A list of at most `limit` entries."""
    if not isinstance(value, list | tuple):
        raise RecordError(f"{name} must be a list, not {show(value)}")
    if len(value) > limit:
        raise RecordError(f"{name} has {len(value):,} entries; at most {limit:,} are possible")
    return value


def integers(value: object, name: str, count: int) -> tuple[int, ...]:
    """A list of exactly `count` whole numbers."""
    entries = sequence(value, name, count)
    if len(entries) != count:
        raise RecordError(f"{name} must have {count} entries, not {len(entries)}")
    return tuple(integer(entry, f"each entry of {name}") for entry in entries)


def texts(value: object, name: str, limit: int) -> list[str]:
    """A list of at most `limit` short strings."""
    each = f"each entry of {name}"
    return [text(entry, each) for entry in sequence(value, name, limit)]
