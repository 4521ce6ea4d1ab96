"""Runs uvicorn on a socket."""

import socket
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext

import uvicorn
from starlette.types import ASGIApp

_SECONDS_TO_CLOSE = 2
# Longer than a proxy keeps a connection, so that none is closed just as it is used again.
_SECONDS_IDLE = 75
# A browser opens up to six.
_MOST_CONNECTIONS = 3000


class Server(uvicorn.Server):
    """Calls `end_work` as it stops, since uvicorn waits for every response to finish."""

    def __init__(self, app: ASGIApp, end_work: Callable[[], Awaitable[None]]) -> None:
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_keep_alive=_SECONDS_IDLE,
            timeout_graceful_shutdown=_SECONDS_TO_CLOSE,
        )
        super().__init__(config)
        self._end_work = end_work
        self.handles_signals = True

    def stop(self) -> None:
        self.should_exit = True

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return super().capture_signals() if self.handles_signals else nullcontext()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._end_work()
        await super().shutdown(sockets)
