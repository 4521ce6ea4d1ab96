"""The app as other computers get it. It has none of the owner's routes, whoever asks."""

import asyncio
import socket
import sys
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from fab.app.backend import Backend
from fab.app.request_language import RequestLanguage
from fab.app.routes import create_app
from fab.app.scheduling import SharedScheduler
from fab.app.security import SecurityHeaders
from fab.app.server import Server
from fab.app.visitor_gate import VisitorGate
from fab.app.visitors import MINUTES_KEPT, SECONDS_BETWEEN_SWEEPS, SHARED_ALLOWANCE, Visitors

_OPEN_FILES = 4096


class SharedServer(Server):
    """Serves whoever has the key or, with no key, anyone."""

    def __init__(self, key: str | None) -> None:
        _allow_many_connections()
        self.scheduler = SharedScheduler()
        visitors = Visitors(SHARED_ALLOWANCE)
        sweeping = asyncio.create_task(_keep_sweeping(visitors, self.scheduler))

        async def end_work() -> None:
            sweeping.cancel()
            self.scheduler.close()

        app = create_app(Backend(visitors, self.scheduler), [Route("/api/session", _get_session)])
        super().__init__(SecurityHeaders(RequestLanguage(VisitorGate(app, key))), end_work)


async def _keep_sweeping(visitors: Visitors, scheduler: SharedScheduler) -> None:
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_SWEEPS)
        visitors.drop_expired()
        # Their caches hold lettered names. They go one at a time, so this begins early.
        scheduler.replace_workers_older_than(60 * (MINUTES_KEPT - 2))


def _allow_many_connections() -> None:
    """macOS lets a process open 256 files and sockets, which one class's browsers would use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # the hard limit is lower
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))


async def _get_session(request: Request) -> Response:
    return JSONResponse({"owner": False, "minutes": MINUTES_KEPT})


def serve_shared(listener: socket.socket, key: str | None) -> None:
    """Serve until the process is told to stop."""

    async def serve() -> None:
        await SharedServer(key).serve([listener])

    asyncio.run(serve())
