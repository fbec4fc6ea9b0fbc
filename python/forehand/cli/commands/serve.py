"""`forehand serve`."""

from __future__ import annotations

import errno
import sys
from random import SystemRandom
from typing import Annotated

import typer

from forehand.cli._options import BadInput, check_range, option

EXAMPLES = ("serve", "serve --port 9000 --no-open")


def command(
    port: Annotated[int, option("N", "The port to listen on; 0 takes any free one.")] = 8052,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Only print the address, and open no browser.")
    ] = False,
) -> None:
    """Play, ask for advice and review games in a browser.

    Only this computer can reach the table. It needs the extra "web".
    """
    check_range("--port", port, 0, 65535)
    try:
        from forehand.web import server
    except ModuleNotFoundError as error:
        raise BadInput(
            f"serve needs the extra 'web', as {error.name} is not installed: "
            'run pip install ".[web]" in forehand\'s source folder'
        ) from None
    try:
        listener = server.listen(port)
    except OSError as error:
        reason = "it is in use" if error.errno == errno.EADDRINUSE else "it is not allowed"
        raise BadInput(f"cannot listen on port {port}: {reason}; try --port 0") from None
    with listener:
        table, address = server.make_server(SystemRandom()), server.address(listener)
        print(f"The table is at {address} until you press Ctrl-C.", flush=True)
        if sys.stdout.isatty() and not no_open:
            typer.launch(address)
        table.run([listener])
