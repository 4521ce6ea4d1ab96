"""Opens the app's socket, and runs uvicorn on it."""

import socket

import uvicorn

from fab.app.routes import create_app
from fab.app.security import LOOPBACK

# A browser remembers a user's designs by the port. So the next few are tried first, which are
# likelier to be the same tomorrow than one that the system picks.
_NEXT_PORTS = 10
_LAST_PORT = 65535
_SECONDS_TO_CLOSE = 2


def listen(port: int) -> socket.socket:
    """Listen on this port if it is free, or else on another. With 0 the system chooses."""
    for tried in range(port, min(port + _NEXT_PORTS, _LAST_PORT + 1)):
        try:
            return socket.create_server((LOOPBACK, tried))
        except OSError:
            continue
    return socket.create_server((LOOPBACK, 0))


def address(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}/"


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """End the workers first, since uvicorn waits for every response to finish."""
        self.lifespan.state["pool"].close()
        await super().shutdown(sockets)


def serve(listener: socket.socket) -> None:
    """Serve until the process is told to stop."""
    config = uvicorn.Config(
        create_app(),
        log_level="warning",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_CLOSE,
    )
    _Server(config).run([listener])
