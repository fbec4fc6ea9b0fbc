"""Holds this release to the names, arguments, flags, action ids and tensor layouts of earlier ones.

Run this file to add what is new to the list. Never take a line out of it.
"""

import importlib
import inspect
import itertools
import pkgutil
from pathlib import Path

import forehand as fh
import typer
from forehand.cli import commands
from games import SPECS
from harness import is_allowed
from surface import exported, members, parameters

RELEASED = Path(__file__).parent / "fixtures" / "released.txt"


def arguments(name, function):
    for place, parameter in enumerate(parameters(function), 1):
        position = "" if parameter.startswith("*") else f" is argument {place}"
        yield f"{name}({parameter}){position}"


def names():
    for name, value in exported():
        yield name
        if name.startswith(("errors.", "games.")) and name.partition(".")[2] in fh.__all__:
            continue
        if inspect.isroutine(value):
            yield from arguments(name, value)
        elif inspect.isclass(value) and value.__module__.startswith("forehand"):
            made_by = value if value.__module__ == "forehand" else value.__init__
            if not issubclass(value, str | BaseException):
                yield from arguments(name, made_by)
            for member in members(value):
                yield f"{name}.{member}"
                if inspect.isroutine(method := getattr(value, member, None)):
                    yield from arguments(f"{name}.{member}", method)


def flags():
    for module in pkgutil.iter_modules(commands.__path__):
        if not module.name.startswith("_"):
            app = typer.Typer(add_completion=False)
            app.command()(importlib.import_module(f"{commands.__name__}.{module.name}").command)
            for parameter in typer.main.get_command(app).params:
                yield from (f"forehand {module.name} {o}" for o in parameter.opts if o[0] == "-")


def shapes():
    """Each game's name with each set of options that its spec lists and its rules allow."""
    for name, spec in SPECS.items():
        for grid in spec.shapes:
            for values in itertools.product(*grid.values()):
                options = dict(zip(grid, values, strict=True))
                if is_allowed(name, options):
                    yield name, options


def numbering():
    for name, options in shapes():
        game, label = fh.game(name, **options), f"{name} {options}"
        yield f"{label} has the ids {' '.join(map(str, game.actions))}"
        parts = (f"{part}:{cells.stop}" for part, cells in game.tensor_layout.items())
        yield f"{label} has a tensor whose parts end at {' '.join(parts)}"


def present():
    return {*names(), *flags(), *numbering()}


def released():
    return set(RELEASED.read_text(encoding="utf-8").splitlines())


def test_all_that_was_released_is_still_there():
    assert sorted(released() - present()) == []


def test_all_that_is_public_is_listed():
    assert set(SPECS) == set(fh.GAMES)
    assert sorted(present() - released()) == []


if __name__ == "__main__":
    RELEASED.touch()
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(released() | present())), "utf-8")
