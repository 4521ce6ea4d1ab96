"""The routes for what the page is built from: its own files, the gallery and each form's keys."""

from functools import cache
from pathlib import Path

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from fab.app import gallery, messages
from fab.app.request_language import remember_language
from fab.app.routes.requests import find_style, read_json, visitor_of
from fab.app.routes.responses import RequestError, media_type
from fab.app.security import VIEWER_HEADERS
from fab.core.language import current_language, languages
from fab.inputs.files import DATA

_STATIC = Path(__file__).parent.parent / "static"
# Scripts and styles that reports hold too.
_SHARED = DATA.parent / "render" / "templates"


class _LanguageRequest(BaseModel):
    language: str


@cache
def _static_files() -> dict[str, Path]:
    own = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*.*")}
    fonts = {f"fonts/{path.name}": path for path in (DATA / "fonts").glob("*.ttf")}
    scripts_and_styles = (*_SHARED.glob("*.js"), *_SHARED.glob("*.css"))
    shared = {f"shared/{path.name}": path for path in scripts_and_styles}
    return own | fonts | shared


def _get_static(request: Request) -> Response:
    """The name is looked up among the app's own files, and never joined to a path."""
    name = request.path_params["name"]
    if not (path := _static_files().get(name) or gallery.job_files().get(name)):
        raise RequestError(404, messages.NO_SUCH_PAGE())
    return Response(path.read_bytes(), media_type=media_type(path.name))


def _render(template: str) -> str:
    from fab.render.page import render

    return render(template, languages=languages(), chosen=current_language())


def _get_index(request: Request) -> Response:
    return HTMLResponse(_render("app/index.html"))


def _get_viewer(request: Request) -> Response:
    return HTMLResponse(_render("app/viewer.html"), headers=VIEWER_HEADERS)


async def _set_language(request: Request) -> Response:
    code = (await read_json(request, _LanguageRequest)).language
    if code not in languages():
        raise RequestError(400, messages.BAD_REQUEST())
    remember_language(response := Response(), code)
    return response


async def _get_gallery(request: Request) -> Response:
    jobs = await run_in_threadpool(gallery.describe_jobs)
    return JSONResponse(visitor_of(request).uploads.to_json(jobs))


def _get_keys(request: Request) -> Response:
    return JSONResponse(find_style(**request.path_params).form_keys())


ROUTES = [
    Route("/", _get_index),
    Route("/manual", _get_viewer),
    Route("/static/{name:path}", _get_static),
    Route("/api/language", _set_language, methods=["POST"]),
    Route("/api/gallery", _get_gallery),
    Route("/api/keys/{product}/{job}", _get_keys),
]
