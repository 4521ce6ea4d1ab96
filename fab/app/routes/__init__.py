"""The routes that every browser gets. static/api.js is the other end, and describes each answer."""

from collections.abc import Callable, Sequence
from typing import Any

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.routing import Route

from fab.app.backend import Backend
from fab.app.routes import builds, designs, page, uploads
from fab.app.routes.responses import RequestError
from fab.core.errors import InputError


def create_app(backend: Backend, more_routes: Sequence[Route]) -> Starlette:
    """Return an app to put behind a gate, which names each request's `visitor` in its scope."""
    handlers: dict[Any, Callable[[Any, Any], Response]] = {
        RequestError: lambda _, error: error.response,
        InputError: lambda _, error: RequestError(400, *error.problems).response,
        ClientDisconnect: lambda *_: Response(status_code=400),
    }
    routes = [*page.ROUTES, *uploads.ROUTES, *designs.ROUTES, *builds.ROUTES, *more_routes]
    app = Starlette(routes=routes, exception_handlers=handlers)
    app.router.redirect_slashes = False  # it would lead outside the key, or a proxy's prefix
    app.state.backend = backend
    return app
