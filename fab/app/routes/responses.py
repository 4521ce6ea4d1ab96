"""The kinds of answer that the routes give."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from pathlib import Path
from typing import Any
from urllib.parse import quote

from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from fab.app.style import describe_problem
from fab.core.problem import Problem

# Our own list, since on Windows Python takes these from the registry, where they are often wrong.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".webp": "image/webp",
    ".zip": "application/zip",
}


class RequestError(Exception):
    """Ends a request with this status, and with problems that may be worded already."""

    def __init__(self, status: int, *problems: Problem | dict[str, Any]) -> None:
        described = [describe_problem(p) if isinstance(p, Problem) else p for p in problems]
        self.response = JSONResponse({"problems": described}, status)


class JsonLinesResponse(StreamingResponse):
    """Closes its source as soon as the page hangs up, which Starlette leaves to the collector."""

    def __init__(self, lines: AsyncGenerator[str, None]) -> None:
        # Without the header, nginx holds a preview back until the files are made.
        super().__init__(lines, 200, {"X-Accel-Buffering": "no"}, "application/x-ndjson")
        self.lines = lines

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self.lines):
            await super().__call__(scope, receive, send)


def media_type(name: str) -> str:
    return _MEDIA_TYPES.get(Path(name).suffix, "application/octet-stream")


def attachment(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{quote(name)}"'}
    return Response(content, headers=headers, media_type=media_type(name))
