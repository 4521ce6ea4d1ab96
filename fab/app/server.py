"""Runs uvicorn on the app's socket."""

import socket

import uvicorn

from fab.app.routes import create_app

_SECONDS_TO_CLOSE = 2


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """End the workers first, since uvicorn waits for every response to finish."""
        self.lifespan.state["pool"].close()
        await super().shutdown(sockets)


def serve(listener: socket.socket, token: str) -> None:
    """Serve until the page or the process is told to stop."""

    def stop() -> None:
        server.should_exit = True

    config = uvicorn.Config(
        create_app(token, stop),
        log_level="warning",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_CLOSE,
    )
    server = _Server(config)
    server.run([listener])
