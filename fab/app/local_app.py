"""The app as its owner gets it, on this computer alone, with Quit and Share."""

import asyncio
import socket

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from fab.app.backend import Backend
from fab.app.request_language import RequestLanguage
from fab.app.routes import create_app
from fab.app.routes.requests import read_json
from fab.app.scheduling import LocalScheduler
from fab.app.security import OwnerGate, SecurityHeaders
from fab.app.server import Server
from fab.app.sharing import Sharing
from fab.app.visitors import LOCAL_ALLOWANCE, Visitors


class _SharingRequest(BaseModel):
    on: bool
    renew: bool = False


class _LocalServer(Server):
    def __init__(self, token: str, sharing_host: str) -> None:
        self._token = token
        self._scheduler = LocalScheduler()
        backend = Backend(Visitors(LOCAL_ALLOWANCE), self._scheduler)
        self._sharing = Sharing(backend, sharing_host)
        routes = [
            Route("/api/session", self._get_session),
            Route("/api/quit", self._quit, methods=["POST"]),
            Route("/api/sharing", self._set_sharing, methods=["POST"]),
        ]
        app = OwnerGate(create_app(backend, routes))
        super().__init__(SecurityHeaders(RequestLanguage(app)), self._close)

    async def _get_session(self, request: Request) -> Response:
        busy = self._scheduler.pool.busy or self._sharing.is_on
        session = {"owner": True, "token": self._token, "busy": busy}
        return JSONResponse(session | self._sharing.describe())

    async def _quit(self, request: Request) -> Response:
        self.stop()
        return JSONResponse({})

    async def _set_sharing(self, request: Request) -> Response:
        body = await read_json(request, _SharingRequest)
        await (self._sharing.start(body.renew) if body.on else self._sharing.stop())
        return await self._get_session(request)

    async def _close(self) -> None:
        self._scheduler.pool.close()
        await self._sharing.stop()


def serve_locally(listener: socket.socket, token: str, sharing_host: str) -> None:
    """Serve until the page or the process is told to stop."""

    async def serve() -> None:
        await _LocalServer(token, sharing_host).serve([listener])

    asyncio.run(serve())
