"""The routes that take a user's files, read them, and forget them."""

from functools import partial
from typing import Any

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from fab.app.class_lists import describe_class_list
from fab.app.open_design import open_design
from fab.app.referenced_files import walk_values
from fab.app.routes.requests import (
    backend_of,
    call_in_worker,
    find_uploads,
    read_bytes,
    read_json,
    visitor_of,
)
from fab.app.routes.responses import attachment
from fab.core.sources import Upload
from fab.inputs.class_lists.roster import Choices
from fab.products.app_job import LARGEST_UPLOAD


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


async def _add_upload(request: Request) -> Response:
    with backend_of(request).visitors.receiving() as reserve:
        content = await read_bytes(request, LARGEST_UPLOAD, reserve)
    upload = Upload(request.query_params.get("name", ""), content)
    return JSONResponse(visitor_of(request).uploads.add(upload))


async def _get_upload(request: Request) -> Response:
    [upload] = find_uploads(request, [{"upload": request.path_params["upload"], "name": "file"}])
    return attachment(upload.name, upload.content)


async def _forget(request: Request) -> Response:
    backend_of(request).visitors.forget(request["visitor"])
    return Response()


async def _get_class_list(request: Request) -> Response:
    body = await read_json(request, _ClassListRequest)
    [upload] = find_uploads(request, [body.file])
    choices = Choices(body.columns, body.weights, body.skip, body.sheet, body.remarks)
    read = partial(describe_class_list, upload, choices, body.encoding)
    return JSONResponse(await call_in_worker(request, read))


async def _open(request: Request) -> Response:
    body = await read_json(request, _OpenRequest)
    files = find_uploads(request, body.files)
    design = await call_in_worker(request, partial(open_design, files, body.product))
    unpacked = {value for _, value in walk_values(design) if isinstance(value, Upload)}
    backend_of(request).visitors.require_room(sum(len(file.content) for file in unpacked))
    return JSONResponse(visitor_of(request).uploads.to_json(design))


ROUTES = [
    Route("/api/uploads", _add_upload, methods=["POST"]),
    Route("/api/uploads/{upload}", _get_upload),
    Route("/api/forget", _forget, methods=["POST"]),
    Route("/api/class-list", _get_class_list, methods=["POST"]),
    Route("/api/open", _open, methods=["POST"]),
]
