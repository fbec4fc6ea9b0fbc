"""The public surface, found by looking, for the tests that must cover all of it."""

import dataclasses
import importlib
import inspect
from enum import Enum

MODULES = (
    "",
    ".bots",
    ".egn",
    ".errors",
    ".games",
    ".gymnasium",
    ".jit",
    ".openspiel",
    ".pettingzoo",
    ".reference",
)


def exported():
    """Each name in an `__all__`, as `Card` or `bots.PIMC`, with its value."""
    for suffix in MODULES:
        module = importlib.import_module("forehand" + suffix)
        for name in module.__all__:
            yield f"{suffix}.{name}".lstrip("."), getattr(module, name)


def members(kind):
    """The public attributes that a class gets from forehand, and not from `str` or `Exception`."""
    if issubclass(kind, Enum):
        return sorted(kind.__members__)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("forehand")]
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    return sorted(name for name in names if not name.startswith("_"))


def _written(parameter):
    star = "*" if parameter.kind == parameter.KEYWORD_ONLY else ""
    default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
    return f"{star}{parameter.name}{default}"


def parameters(function):
    """Each parameter as text. A keyword-only one starts with `*`, and a default follows `=`."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        _written(p)
        for p in found
        if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
        and p.name.lstrip("_") == p.name != "self"
    ]
