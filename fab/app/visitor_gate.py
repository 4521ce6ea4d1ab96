"""Lets other computers in by the link's key, and tells their browsers apart by a cookie."""

import logging
import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fab.app import messages
from fab.app.faults import trace_without_values

_COOKIE = "fab-visitor"
_VISITOR_ID = re.compile(r"[0-9a-f]{32}")
# A cookie with no Path holds for the folder of the address that set it, which is right under any
# proxy's prefix. So only addresses in the page's folder, or in that of the calls, set it.
_SETS_COOKIE = re.compile(r"/|/api/[^/]+")


class VisitorGate:
    """The key is the first step of every path, so a report's frame has it as the page does."""

    def __init__(self, app: ASGIApp, key: str | None) -> None:
        self._app, self._key = app, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if answer := self._turn_away(scope):
            return await answer(scope, receive, send)
        path = scope["path"].removeprefix(f"/{self._key}") if self._key else scope["path"]
        visitor = HTTPConnection(scope).cookies.get(_COOKIE, "")
        if is_new := not _VISITOR_ID.fullmatch(visitor):
            visitor = secrets.token_hex(16)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start" and is_new and _SETS_COOKIE.fullmatch(path):
                MutableHeaders(scope=message).append("Set-Cookie", _write_cookie(visitor, scope))
            await send(message)

        try:
            await self._app({**scope, "path": path, "visitor": visitor}, receive, send_with_cookie)
        except Exception as error:  # uvicorn would log its text
            logging.getLogger(__name__).error(trace_without_values(error))

    def _turn_away(self, scope: Scope) -> Response | None:
        if self._key:
            given, slash, _ = scope["path"].removeprefix("/").partition("/")
            if not secrets.compare_digest(given.encode(errors="replace"), self._key.encode()):
                return PlainTextResponse(str(messages.WRONG_LINK()), 403)
            if not slash:
                return RedirectResponse(f"{self._key}/")
        if scope["method"] not in ("GET", "HEAD") and not _is_from_own_page(Headers(scope=scope)):
            return PlainTextResponse(str(messages.FOREIGN_PAGE()), 403)
        return None


def _is_from_own_page(headers: Headers) -> bool:
    """A proxy may change the Host, so the page adds a header, which another site's page cannot."""
    if "origin" not in headers or headers.get("x-requested-with") == "fab":
        return True
    return headers["origin"].partition("://")[2] == headers.get("host")


def _write_cookie(visitor: str, scope: Scope) -> str:
    # Lax, since a link that is followed from a sandboxed report comes from another site.
    cookie = f"{_COOKIE}={visitor}; HttpOnly; SameSite=Lax"
    over_tls = Headers(scope=scope).get("x-forwarded-proto") == "https"
    return f"{cookie}; Secure" if over_tls else cookie
