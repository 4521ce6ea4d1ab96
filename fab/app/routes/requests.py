"""Reads a request: its body, whose it is, and the files that it names."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.requests import Request

from fab.app import gallery, messages, tasks
from fab.app.backend import Backend
from fab.app.routes.responses import RequestError
from fab.app.style import FormStyle, describe_problem
from fab.app.visitors import Visitor
from fab.core.errors import InputError
from fab.core.language import current_language
from fab.core.problem import Problem
from fab.core.sources import Upload
from fab.inputs.messages import UPLOAD_MISSING
from fab.products import PRODUCTS

LARGEST_REQUEST = 1_000_000

Body = TypeVar("Body", bound=BaseModel)


def backend_of(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


def visitor_of(request: Request) -> Visitor:
    return backend_of(request).visitors.find(request["visitor"])


async def read_json(request: Request, model: type[Body]) -> Body:
    try:
        return model.model_validate_json(await read_bytes(request, LARGEST_REQUEST))
    except ValidationError:
        raise RequestError(400, messages.BAD_REQUEST()) from None


async def read_bytes(
    request: Request, limit: int, reserve: Callable[[int], None] = lambda size: None
) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        reserve(len(chunk))
        body += chunk
        if len(body) > limit:
            raise RequestError(413, messages.REQUEST_TOO_LARGE(megabytes=limit // 10**6))
    return bytes(body)


def find_uploads(request: Request, given: list[Any]) -> list[Upload]:
    files: list[Upload] = visitor_of(request).uploads.from_json(given)
    for file in files:
        if not isinstance(file, Upload):
            raise InputError(UPLOAD_MISSING(name=file))
    return files


def find_style(product: str, job: str | None, unit: str = "mm") -> FormStyle:
    """Return the style of a product's job, or of its first job, in the request's language."""
    jobs = gallery.jobs_of(product) if product in PRODUCTS else ()
    if not (found := next((each for each in jobs if job in (None, each.name)), None)):
        raise RequestError(404, messages.NO_SUCH_JOB(name=job or product))
    return FormStyle(product, found, unit)


async def call_in_worker(
    request: Request,
    function: Callable[[], Any],
    describe: Callable[[Problem], dict[str, Any]] = describe_problem,
) -> Any:
    task = partial(tasks.run_task, function, describe=describe, language=current_language())
    *_, event = [each async for each in backend_of(request).scheduler.run(task, request["visitor"])]
    if "failure" in event:
        raise RequestError(503, event["failure"])
    if "problems" in event:
        raise RequestError(400, *event["problems"])
    return event["answer"]
