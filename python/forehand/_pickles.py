"""Keeps stored pickles opening. A pickle names each class and function by its module."""

import sys
from importlib import import_module
from types import ModuleType

TYPE_CHECKING = False  # Importing `typing` would slow `import forehand`.
if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")

# The private modules that pickles from the first release name, and where each is now.
_MOVED = {
    "forehand._advice": "forehand._search.advice",
    "forehand._arena": "forehand._search.arena",
    "forehand._batch": "forehand._search.batch",
    "forehand._contest": "forehand._search.contest",
    "forehand._files": "forehand._records.files",
    "forehand._rollouts": "forehand._search.rollouts",
    "forehand._simulate": "forehand._search.simulate",
    "forehand._solve": "forehand._search.solve",
}


class _MovedModule(ModuleType):
    """Stands under a module's old name, and imports the module only when a name is asked for."""

    def __getattr__(self, name: str) -> object:
        # Tools that look through `sys.modules` ask each one for such names as `__file__`.
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(_MOVED[self.__name__]), name)


def register_old_modules() -> None:
    sys.modules.update({name: _MovedModule(name) for name in _MOVED})


def public(item: "T") -> "T":
    """Makes pickles name a class or function as `forehand.NAME`, which will never move."""
    item.__module__ = "forehand"
    return item
