"""Stopping work on other threads, which Ctrl-C does not reach."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")


class Cancelled(BaseException):
    """Ends work whose result is no longer wanted. Like Ctrl-C, it passes `except Exception`."""


class CancelScope:
    """Leaving the `with` block cancels whatever `run` is still running, on any thread.

    A copy that was pickled for another process is never cancelled.
    """

    def __init__(self) -> None:
        self.cancelled = False

    def __enter__(self) -> "CancelScope":
        return self

    def __exit__(self, *_: object) -> None:
        self.cancelled = True

    def run(self, work: Callable[..., T], *arguments: object) -> T:
        token = _scope.set(self)
        try:
            check_cancelled()
            return work(*arguments)
        finally:
            _scope.reset(token)


_scope: ContextVar[CancelScope | None] = ContextVar("forehand_cancel_scope", default=None)


def check_cancelled() -> None:
    """Raises `Cancelled` if this thread's work is. Native work calls it as it looks for signals."""
    scope = _scope.get()
    if scope is not None and scope.cancelled:
        raise Cancelled
