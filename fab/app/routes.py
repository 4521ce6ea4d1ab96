"""What the page can ask. static/api.js is the other end, and describes each answer."""

import json
import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from fab.app import gallery, measuring, open_design, previews, tasks
from fab.app.cache import LARGEST_UPLOAD, Shelf, Uploads
from fab.app.class_lists import class_list
from fab.app.referenced_files import texts_by_name
from fab.app.save_design import saved
from fab.app.security import MADE_HEADERS, Guard
from fab.app.worker import Event
from fab.app.worker_pool import Allowance, Crew
from fab.core.errors import InputError
from fab.core.result import Result
from fab.core.sources import Upload
from fab.core.wording import quoted
from fab.inputs.archives import pack
from fab.inputs.files import DATA
from fab.inputs.tables.names import Choices
from fab.products import PRODUCTS

STATIC = Path(__file__).parent / "static"
LARGEST_REQUEST = 1_000_000
_ROOM_FOR_BUILDS = 300_000_000
_BUILDS_KEPT = 12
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

_Pause = Annotated[float, Field(ge=0, le=10)]


class _Design(BaseModel):
    product: str
    config: dict[str, Any]
    beside: list[Any] = []
    pauses: tuple[_Pause, _Pause] = (0, 0)


class _Opening(BaseModel):
    files: list[Any]
    product: str | None = None


class _ClassList(BaseModel, coerce_numbers_to_str=True):
    file: Any
    columns: tuple[str, ...] = ()
    weights: str | None = None
    skip: tuple[str, ...] = ()
    encoding: str | None = None


Asked = TypeVar("Asked", bound=BaseModel)


def application(allowance: Allowance | None = None) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Any]]:
        crew = Crew(tasks.warm_up, allowance or Allowance())
        builds: Shelf[Result] = Shelf(_ROOM_FOR_BUILDS, _BUILDS_KEPT)
        try:
            yield {"crew": crew, "uploads": Uploads(), "builds": builds}
        finally:
            crew.close()

    routes = [
        Route("/", _static),
        Route("/api/gallery", _gallery),
        Route("/api/products", _products),
        Route("/api/products/{product}", _schema),
        Route("/api/uploads", _upload, methods=["POST"]),
        Route("/api/uploads/{upload}", _uploaded),
        Route("/api/forget", _forget, methods=["POST"]),
        Route("/api/readings", _readings, methods=["POST"]),
        Route("/api/class-list", _class_list, methods=["POST"]),
        Route("/api/open", _open, methods=["POST"]),
        Route("/api/save", _save, methods=["POST"]),
        Route("/api/make", _make, methods=["POST"]),
        Route("/api/builds/{build}.zip", _zip),
        Route("/api/builds/{build}/{name:path}", _made_file),
        Route("/static/{name:path}", _static),
    ]
    handlers: dict[Any, Any] = {InputError: _refuse, HTTPException: _refuse}
    handlers[ClientDisconnect] = lambda *_: Response(status_code=400)  # it changed its mind
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard)],
        exception_handlers=handlers,
        lifespan=lifespan,
    )


def _refuse(request: Request, error: InputError | HTTPException) -> Response:
    if isinstance(error, InputError):
        return JSONResponse({"message": str(error)}, 400)
    return JSONResponse({"message": error.detail}, error.status_code)


def _static(request: Request) -> Response:
    """The name is looked up among the app's own files, and never joined to a path."""
    own = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*.*")}
    own |= {f"fonts/{path.name}": path for path in (DATA / "fonts").glob("*.ttf")}
    own |= {f"shared/{path.name}": path for path in measuring.SHARED_SCRIPTS}
    if not (path := own.get(request.path_params.get("name", "index.html"))):
        raise HTTPException(404, "there is no such page")
    return Response(path.read_bytes(), media_type=_media_type(path.name))


async def _gallery(request: Request) -> Response:
    return JSONResponse(request.state.uploads.for_page(await run_in_threadpool(gallery.jobs)))


def _products(request: Request) -> Response:
    return JSONResponse([{"name": p.name, "about": p.about} for p in PRODUCTS.values()])


def _schema(request: Request) -> Response:
    return JSONResponse(open_design.schema(_known(request.path_params["product"])))


async def _upload(request: Request) -> Response:
    upload = Upload(request.query_params.get("name", ""), await _body(request, LARGEST_UPLOAD))
    return JSONResponse(request.state.uploads.add(upload))


async def _uploaded(request: Request) -> Response:
    [upload] = _files(request, [{"upload": request.path_params["upload"], "name": "file"}])
    return _download(upload.name, upload.content)


async def _forget(request: Request) -> Response:
    request.state.uploads.clear()
    request.state.builds.clear()
    return Response()


async def _readings(request: Request) -> Response:
    order = await _order(request)
    return await _answer(request, partial(measuring.reading_form, order.product, order.config))


async def _class_list(request: Request) -> Response:
    asked = await _read(request, _ClassList)
    [upload] = _files(request, [asked.file])
    choices = Choices(asked.columns, asked.weights, asked.skip)
    return await _answer(request, partial(class_list, upload, choices, asked.encoding))


async def _open(request: Request) -> Response:
    asked = await _read(request, _Opening)
    files = _files(request, asked.files)
    return await _answer(request, partial(open_design.opened, files, asked.product))


async def _save(request: Request) -> Response:
    order = await _order(request)
    file = await _ask_worker(request, partial(saved, order.product, order.config, order.beside))
    return _download(file.name, file.content)


async def _make(request: Request) -> Response:
    """A line of JSON for each event. The work stops when the page stops listening."""
    order = await _order(request)

    async def lines() -> AsyncGenerator[str, None]:
        async with aclosing(request.state.crew.run(order)) as events:
            async for event in events:
                yield json.dumps(_shelved(request, event)) + "\n"

    return _Lines(lines())


class _Lines(StreamingResponse):
    """Closes its source as soon as the page hangs up, which Starlette leaves to the collector."""

    def __init__(self, lines: AsyncGenerator[str, None]) -> None:
        super().__init__(lines, media_type="application/x-ndjson")
        self.lines = lines

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self.lines):
            await super().__call__(scope, receive, send)


def _shelved(request: Request, event: Event) -> Event:
    if not (result := event.get("result")):
        return event
    key = secrets.token_hex(16)
    request.state.builds.put(key, result, sum(map(len, result.files.values())))
    return {"result": previews.finished_build(key, result)}


async def _zip(request: Request) -> Response:
    result = _build(request)
    return _download(f"{result.name}.zip", await run_in_threadpool(pack, result.files))


async def _made_file(request: Request) -> Response:
    name = request.path_params["name"]
    if (content := _build(request).files.get(name)) is None:
        raise HTTPException(404, "this design has no such file")
    return Response(content, headers=MADE_HEADERS, media_type=_media_type(name))


def _build(request: Request) -> Result:
    result: Result | None = request.state.builds.get(request.path_params["build"])
    if result is None:
        raise HTTPException(404, "these files are no longer kept: go back to the app for new ones")
    return result


def _known(product: str) -> str:
    if product not in PRODUCTS:
        raise HTTPException(404, f"fab makes no {quoted(product)}")
    return product


async def _order(request: Request) -> tasks.Order:
    asked, uploads = await _read(request, _Design), request.state.uploads
    config = {key: uploads.from_page(value) for key, value in asked.config.items()}
    given = [file for file in uploads.from_page(asked.beside) if isinstance(file, Upload)]
    # A key whose file is missing is asked for again: a namesake may be another class's list.
    missing = texts_by_name(config)
    beside = [file for file in given if file.name not in missing]
    return tasks.Order(_known(asked.product), config, beside, asked.pauses)


def _files(request: Request, given: list[Any]) -> list[Upload]:
    files: list[Upload] = request.state.uploads.from_page(given)
    for file in files:
        if not isinstance(file, Upload):
            raise InputError(f"fab does not have the file {quoted(file)}: choose it again")
    return files


async def _answer(request: Request, question: Callable[[], Any]) -> Response:
    return JSONResponse(request.state.uploads.for_page(await _ask_worker(request, question)))


async def _ask_worker(request: Request, question: Callable[[], Any]) -> Any:
    [event] = [each async for each in request.state.crew.run(partial(tasks.answer, question))]
    if "answer" in event:
        return event["answer"]
    if "failure" in event:
        raise HTTPException(503, event["failure"])
    raise InputError("\n".join(problem["message"] for problem in event["problems"]))


async def _read(request: Request, form: type[Asked]) -> Asked:
    try:
        return form.model_validate_json(await _body(request, LARGEST_REQUEST))
    except ValidationError:
        raise HTTPException(400, "fab cannot read this request: reload the page") from None


async def _body(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, f"this is over the limit of {limit // 10**6} MB")
    return bytes(body)


def _media_type(name: str) -> str:
    return _MEDIA_TYPES.get(Path(name).suffix, "application/octet-stream")


def _download(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{quote(name)}"'}
    return Response(content, headers=headers, media_type=_media_type(name))
