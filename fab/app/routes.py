"""The app's HTTP routes. static/api.js is the other end, and describes each answer."""

import json
import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from fab.app import gallery, messages, tasks
from fab.app.cache import LruCache, Uploads
from fab.app.class_lists import describe_class_list
from fab.app.open_design import open_design
from fab.app.referenced_files import texts_by_name
from fab.app.save_design import save_design
from fab.app.security import BUILT_FILE_HEADERS, SameOriginMiddleware
from fab.app.style import FormStyle, describe_problem
from fab.app.worker import Event
from fab.app.worker_pool import PoolLimits, WorkerPool
from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.result import Result
from fab.core.sources import Upload
from fab.inputs.archives import pack
from fab.inputs.class_lists.roster import Choices
from fab.inputs.files import DATA
from fab.inputs.messages import UPLOAD_MISSING
from fab.products import PRODUCTS
from fab.products.app_job import LARGEST_UPLOAD

_STATIC = Path(__file__).parent / "static"
# Scripts that reports hold too.
_SHARED = DATA.parent / "render" / "templates"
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


class _DesignRequest(BaseModel):
    product: str
    config: dict[str, Any]
    job: str | None = None
    unit: Literal["mm", "in"] = "mm"
    beside: list[Any] = []
    pauses: tuple[_Pause, _Pause] = (0, 0)


class _OpenRequest(BaseModel):
    files: list[Any]
    product: str | None = None


class _ClassListRequest(BaseModel, coerce_numbers_to_str=True):
    file: Any
    columns: tuple[str, ...] = ()
    weights: str | None = None
    skip: tuple[str, ...] = ()
    sheet: str | None = None
    remarks: str | None = None
    encoding: str | None = None


Body = TypeVar("Body", bound=BaseModel)


class _RequestError(Exception):
    """Ends a request with this status, and with problems that may be worded already."""

    def __init__(self, status: int, *problems: Problem | dict[str, Any]) -> None:
        described = [describe_problem(p) if isinstance(p, Problem) else p for p in problems]
        self.response = JSONResponse({"problems": described}, status)


def create_app(token: str, stop: Callable[[], None]) -> Starlette:
    async def get_session(request: Request) -> Response:
        return JSONResponse({"token": token, "busy": request.state.pool.busy})

    async def quit_app(request: Request) -> Response:
        stop()
        return JSONResponse({})

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Any]]:
        pool = WorkerPool(tasks.warm_up, PoolLimits())
        builds: LruCache[Result] = LruCache(_ROOM_FOR_BUILDS, _BUILDS_KEPT)
        try:
            yield {"pool": pool, "uploads": Uploads(), "builds": builds}
        finally:
            pool.close()

    routes = [
        Route("/", _get_static),
        Route("/api/session", get_session),
        Route("/api/quit", quit_app, methods=["POST"]),
        Route("/api/gallery", _get_gallery),
        Route("/api/keys/{product}/{job}", _get_keys),
        Route("/api/uploads", _add_upload, methods=["POST"]),
        Route("/api/uploads/{upload}", _get_upload),
        Route("/api/forget", _forget, methods=["POST"]),
        Route("/api/readings", _get_readings, methods=["POST"]),
        Route("/api/class-list", _get_class_list, methods=["POST"]),
        Route("/api/open", _open, methods=["POST"]),
        Route("/api/save", _save, methods=["POST"]),
        Route("/api/make", _make, methods=["POST"]),
        Route("/api/builds/{build}.zip", _get_zip),
        Route("/api/builds/{build}/{name:path}", _get_built_file),
        Route("/static/{name:path}", _get_static),
    ]
    handlers: dict[Any, Callable[[Any, Any], Response]] = {
        _RequestError: lambda _, error: error.response,
        InputError: lambda _, error: _RequestError(400, *error.problems).response,
        ClientDisconnect: lambda *_: Response(status_code=400),
    }
    return Starlette(
        routes=routes,
        middleware=[Middleware(SameOriginMiddleware)],
        exception_handlers=handlers,
        lifespan=lifespan,
    )


@cache
def _static_files() -> dict[str, Path]:
    own = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*.*")}
    fonts = {f"fonts/{path.name}": path for path in (DATA / "fonts").glob("*.ttf")}
    shared = {f"shared/{path.name}": path for path in _SHARED.glob("*.js")}
    return own | fonts | shared


def _get_static(request: Request) -> Response:
    """The name is looked up among the app's own files, and never joined to a path."""
    name = request.path_params.get("name", "index.html")
    if not (path := _static_files().get(name) or gallery.job_files().get(name)):
        raise _RequestError(404, messages.NO_SUCH_PAGE())
    return Response(path.read_bytes(), media_type=_media_type(path.name))


async def _get_gallery(request: Request) -> Response:
    jobs = await run_in_threadpool(gallery.describe_jobs)
    return JSONResponse(request.state.uploads.to_json(jobs))


def _get_keys(request: Request) -> Response:
    return JSONResponse(_form_style(**request.path_params).form_keys())


async def _add_upload(request: Request) -> Response:
    content = await _read_bytes(request, LARGEST_UPLOAD)
    upload = Upload(request.query_params.get("name", ""), content)
    return JSONResponse(request.state.uploads.add(upload))


async def _get_upload(request: Request) -> Response:
    [upload] = _find_uploads(request, [{"upload": request.path_params["upload"], "name": "file"}])
    return _attachment(upload.name, upload.content)


async def _forget(request: Request) -> Response:
    request.state.uploads.clear()
    request.state.builds.clear()
    return Response()


async def _get_readings(request: Request) -> Response:
    design = await _read_design(request)
    return JSONResponse(await _call_in_worker(request, partial(tasks.reading_form, design)))


async def _get_class_list(request: Request) -> Response:
    body = await _read_json(request, _ClassListRequest)
    [upload] = _find_uploads(request, [body.file])
    choices = Choices(body.columns, body.weights, body.skip, body.sheet, body.remarks)
    read = partial(describe_class_list, upload, choices, body.encoding)
    return JSONResponse(await _call_in_worker(request, read))


async def _open(request: Request) -> Response:
    body = await _read_json(request, _OpenRequest)
    files = _find_uploads(request, body.files)
    design = await _call_in_worker(request, partial(open_design, files, body.product))
    return JSONResponse(request.state.uploads.to_json(design))


async def _save(request: Request) -> Response:
    design = await _read_design(request)
    save = partial(save_design, design.product, design.config, design.beside)
    file = await _call_in_worker(request, save, design.describe)
    return _attachment(file.name, file.content)


async def _make(request: Request) -> Response:
    """Stream a line of JSON for each event. The work stops when the page stops listening."""
    task = partial(tasks.build, await _read_design(request))

    async def lines() -> AsyncGenerator[str, None]:
        async with aclosing(request.state.pool.run(task)) as events:
            async for event in events:
                yield json.dumps(_event_for_page(request, event)) + "\n"

    return _JsonLinesResponse(lines())


class _JsonLinesResponse(StreamingResponse):
    """Closes its source as soon as the page hangs up, which Starlette leaves to the collector."""

    def __init__(self, lines: AsyncGenerator[str, None]) -> None:
        super().__init__(lines, media_type="application/x-ndjson")
        self.lines = lines

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self.lines):
            await super().__call__(scope, receive, send)


def _event_for_page(request: Request, event: Event) -> Event:
    """Word a failure, and cache a finished build under an ID that cannot be guessed."""
    if "failure" in event:
        return {"failure": describe_problem(event["failure"])}
    if not (build := event.get("build")):
        return event
    key = secrets.token_hex(16)
    request.state.builds.put(key, build, sum(map(len, build.files.values())))
    return {"result": event["result"] | {"build": key}}


async def _get_zip(request: Request) -> Response:
    result = _find_build(request)
    return _attachment(f"{result.name}.zip", await run_in_threadpool(pack, result.files))


async def _get_built_file(request: Request) -> Response:
    name = request.path_params["name"]
    if (content := _find_build(request).files.get(name)) is None:
        raise _RequestError(404, messages.NO_SUCH_BUILT_FILE())
    return Response(content, headers=BUILT_FILE_HEADERS, media_type=_media_type(name))


def _find_build(request: Request) -> Result:
    result: Result | None = request.state.builds.get(request.path_params["build"])
    if result is None:
        raise _RequestError(404, messages.BUILD_EXPIRED())
    return result


def _find_uploads(request: Request, given: list[Any]) -> list[Upload]:
    files: list[Upload] = request.state.uploads.from_json(given)
    for file in files:
        if not isinstance(file, Upload):
            raise InputError(UPLOAD_MISSING(name=file))
    return files


def _form_style(product: str, job: str | None, unit: str = "mm") -> FormStyle:
    """Return the style of a product's job, or of its first job."""
    jobs = gallery.jobs_of(product) if product in PRODUCTS else ()
    if not (found := next((each for each in jobs if job in (None, each.name)), None)):
        raise _RequestError(404, messages.NO_SUCH_JOB(name=job or product))
    return FormStyle(product, found, unit)


async def _read_design(request: Request) -> tasks.Design:
    body, uploads = await _read_json(request, _DesignRequest), request.state.uploads
    config = {key: uploads.from_json(value) for key, value in body.config.items()}
    given = [file for file in uploads.from_json(body.beside) if isinstance(file, Upload)]
    # A key whose file is missing is asked for again: a namesake may be another class's list.
    missing = texts_by_name(config)
    beside = [file for file in given if file.name not in missing]
    style = _form_style(body.product, body.job, body.unit)
    return tasks.Design(body.product, config, style, beside, body.pauses)


async def _call_in_worker(
    request: Request,
    function: Callable[[], Any],
    describe: Callable[[Problem], dict[str, Any]] = describe_problem,
) -> Any:
    task = partial(tasks.run_task, function, describe=describe)
    [event] = [each async for each in request.state.pool.run(task)]
    if "failure" in event:
        raise _RequestError(503, event["failure"])
    if "problems" in event:
        raise _RequestError(400, *event["problems"])
    return event["answer"]


async def _read_json(request: Request, model: type[Body]) -> Body:
    try:
        return model.model_validate_json(await _read_bytes(request, LARGEST_REQUEST))
    except ValidationError:
        raise _RequestError(400, messages.BAD_REQUEST()) from None


async def _read_bytes(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise _RequestError(413, messages.REQUEST_TOO_LARGE(megabytes=limit // 10**6))
    return bytes(body)


def _media_type(name: str) -> str:
    return _MEDIA_TYPES.get(Path(name).suffix, "application/octet-stream")


def _attachment(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{quote(name)}"'}
    return Response(content, headers=headers, media_type=_media_type(name))
