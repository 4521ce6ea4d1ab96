"""The routes that take a design: to make it, to save it, or to help with its form."""

import json
import secrets
from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from fab.app import tasks
from fab.app.app_notes import AppNotes
from fab.app.referenced_files import texts_by_name
from fab.app.routes.requests import backend_of, call_in_worker, find_style, read_json, visitor_of
from fab.app.routes.responses import JsonLinesResponse, attachment
from fab.app.save_design import save_design
from fab.app.style import describe_problem
from fab.app.worker import Event
from fab.core.errors import InputError
from fab.core.language import ENGLISH
from fab.core.sources import Upload
from fab.inputs.config.yaml_document import key_step

_Pause = Annotated[float, Field(ge=0, le=10)]


class _DesignRequest(BaseModel):
    product: str
    config: dict[str, Any]
    job: str | None = None
    unit: Literal["mm", "in"] = "mm"
    beside: list[Any] = []
    pauses: tuple[_Pause, _Pause] = (0, 0)
    deferrable: bool = False


class _SaveRequest(_DesignRequest):
    notes: AppNotes | None = None


async def _get_results(request: Request) -> Response:
    design = _find_design(request, await read_json(request, _DesignRequest))
    return JSONResponse(await call_in_worker(request, partial(tasks.list_results, design)))


async def _get_readings(request: Request) -> Response:
    design = _find_design(request, await read_json(request, _DesignRequest))
    return JSONResponse(await call_in_worker(request, partial(tasks.reading_form, design)))


async def _save(request: Request) -> Response:
    body = await read_json(request, _SaveRequest)
    design = _find_design(request, body)
    save = partial(save_design, design.product, design.config, design.beside, body.notes)
    file = await call_in_worker(request, save, design.describe)
    return attachment(file.name, file.content)


async def _make(request: Request) -> Response:
    """Stream a line of JSON for each event. The work stops when the page stops listening."""
    body = await read_json(request, _DesignRequest)
    design, scheduler = _find_design(request, body), backend_of(request).scheduler

    async def lines() -> AsyncGenerator[str, None]:
        async with aclosing(scheduler.make(design, request["visitor"], body.deferrable)) as events:
            async for event in events:
                yield json.dumps(_event_for_page(request, event)) + "\n"

    return JsonLinesResponse(lines())


def _event_for_page(request: Request, event: Event) -> Event:
    """Word a failure, and keep a finished build for this visitor."""
    if "failure" in event:
        return {"failure": describe_problem(event["failure"])}
    if not (build := event.get("build")):
        return event
    key = secrets.token_hex(16)
    try:
        backend_of(request).visitors.require_room(build.size)
        visitor_of(request).builds.put(key, build, build.size)
    except InputError as error:
        return {"failure": describe_problem(error.problems[0])}
    return {"result": build.described | {"build": key}}


def _find_design(request: Request, body: _DesignRequest) -> tasks.Design:
    uploads = visitor_of(request).uploads
    config = {key: uploads.from_json(value) for key, value in body.config.items()}
    given = [file for file in uploads.from_json(body.beside) if isinstance(file, Upload)]
    # A key whose file is missing is asked for again: a namesake may be another class's list.
    missing = texts_by_name(config)
    beside = [file for file in given if file.name not in missing]
    style = find_style(body.product, body.job, body.unit)
    config = _with_language(config, style.language)
    return tasks.Design(body.product, config, style, beside, body.pauses)


def _with_language(config: dict[str, Any], code: str) -> dict[str, Any]:
    """Return a config whose files are in this language, unless it names another."""
    is_named = any(key_step(key) == "language" for key in config if config[key] is not None)
    return config if is_named or code == ENGLISH else config | {"language": code}


ROUTES = [
    Route("/api/readings", _get_readings, methods=["POST"]),
    Route("/api/results", _get_results, methods=["POST"]),
    Route("/api/save", _save, methods=["POST"]),
    Route("/api/make", _make, methods=["POST"]),
]
