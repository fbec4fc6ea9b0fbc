"""Running the browser table on this computer alone."""

from __future__ import annotations

import socket
from random import Random

import uvicorn

from .app import create_app


def listen(port: int) -> socket.socket:
    """A socket on the loopback address. The system chooses the port if it is 0."""
    listener = socket.create_server(("127.0.0.1", port))
    # Without this, a reply's body waits for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()
    return f"http://{host}:{port}/"


def make_server(rng: Random) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(rng), log_level="warning", lifespan="off", ws="none", proxy_headers=False
    )
    return uvicorn.Server(config)
