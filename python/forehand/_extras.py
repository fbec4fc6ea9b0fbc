"""Importing what only an extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(module: str, extra: str, package: str) -> Iterator[None]:
    """Makes an import that fails in the `with` block say what to install."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f"{module} needs {package}: run `pip install {package}`, "
            f"or install forehand with its `{extra}` extra"
        ) from error
