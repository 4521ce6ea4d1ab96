"""Answers each request in its own language, so that visitors of one server may differ."""

import re

from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from fab.core.language import ENGLISH, use_language
from fab.inputs.config.language_key import find_language

_COOKIE = "fab-language"
# The longest that browsers keep a cookie.
_SECONDS_REMEMBERED = 400 * 24 * 60 * 60
# A page names its language in each call, since another tab may have changed the cookie.
_PAGE_HEADER = "x-fab-language"
_ACCEPTED = re.compile(r"\s*([a-z0-9-]+)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?", re.IGNORECASE)


class RequestLanguage:
    """Uses the language of the page that calls, or else the one chosen, or else the browser's."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        wishes = [
            request.headers.get(_PAGE_HEADER, ""),
            request.cookies.get(_COOKIE, ""),
            *_accepted(request.headers.get("accept-language", "")),
        ]
        with use_language(next(filter(None, map(find_language, wishes)), ENGLISH)):
            await self._app(scope, receive, send)


def remember_language(response: Response, code: str) -> None:
    """The cookie is for the whole host, so that it outlasts a link's key."""
    response.set_cookie(_COOKIE, code, _SECONDS_REMEMBERED, httponly=True)


def _accepted(header: str) -> list[str]:
    """Return the tags in `Accept-Language`, the most wanted first."""
    found = filter(None, map(_ACCEPTED.fullmatch, header.split(",")))
    weights = {match[1]: float(match[2] or 1) for match in found}
    return sorted((tag for tag in weights if weights[tag]), key=lambda tag: -weights[tag])
