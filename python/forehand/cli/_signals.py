"""Signals that end a command, turned into exceptions so that it can save its work first."""

from __future__ import annotations

import signal
import threading
from typing import Any

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP")


class Terminated(BaseException):
    """A signal ended the command. `status` is the exit status that a shell would give it."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


class StopSignals:
    """Within the block, the first Ctrl-C, SIGTERM or hang-up raises `Terminated`.

    Any more wait for the end of the block, as do all that come after `defer`. A hang-up often
    comes twice, and must not cut short the save that it began.
    """

    def __init__(self) -> None:
        self._received: int | None = None
        self._deferred = False
        self._handlers: dict[int, Any] = {}

    def __enter__(self) -> StopSignals:
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
                # A signal that is being ignored, as under nohup, stays ignored.
                if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                    self._handlers[number] = signal.signal(number, self._receive)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        if self._received is not None and kind is None:
            raise Terminated(self._received)

    def defer(self) -> None:
        self._deferred = True

    def _receive(self, number: int, _: object) -> None:
        self._received = number
        if not self._deferred:
            self.defer()
            raise Terminated(number)
