"""The socket that the app listens on, and the server behind it."""

import socket

import uvicorn

from fab.app.guard import LOOPBACK
from fab.app.routes import application

# An open tab keeps its connection, so few ports are tried in turn: a browser remembers a user's
# settings by the port, and the next one along is likelier to be the same tomorrow.
_NEXT_PORTS = 10
_LAST_PORT = 65535
_SECONDS_TO_CLOSE = 2


def listen(port: int) -> socket.socket:
    """On this port if it is free, or else on another. With 0 the system chooses."""
    for tried in range(port, min(port + _NEXT_PORTS, _LAST_PORT + 1)):
        try:
            return socket.create_server((LOOPBACK, tried))
        except OSError:
            continue
    return socket.create_server((LOOPBACK, 0))


def address(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}/"


def serve(listener: socket.socket) -> None:
    """Until the process is told to stop."""
    config = uvicorn.Config(
        application(),
        log_level="warning",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_CLOSE,
    )
    uvicorn.Server(config).run([listener])
