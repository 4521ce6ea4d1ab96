"""The tasks that workers run. Whatever reads a user's file runs here, and not in the server."""

from __future__ import annotations

import gc
import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from fab.app import messages
from fab.app.referenced_files import walk_values
from fab.app.style import FormStyle, describe_problem
from fab.app.worker import Channel
from fab.core.errors import InputError
from fab.core.language import ENGLISH, use_language
from fab.core.problem import Problem
from fab.core.progress import Progress
from fab.core.result import Result
from fab.core.sources import Upload
from fab.core.wording import _
from fab.inputs.config.python_values import to_config
from fab.inputs.files import only_uploads
from fab.products import PRODUCTS

if TYPE_CHECKING:
    from fab.products.model import Model


@dataclass(frozen=True)
class Design:
    """A design as the page sends it.

    Attributes:
        config: Names the language of the files, unless that is English.
        style: Words messages for the form that it came from, and has the app's language.
        beside: The files that one of the config's own files may name.
        pauses: The seconds to wait for a further change, before designing and before exporting.
    """

    product: str
    config: dict[str, Any]
    style: FormStyle
    beside: Sequence[Upload] = ()
    pauses: tuple[float, float] = (0, 0)

    @cached_property
    def fingerprint(self) -> str | None:
        """What is the same for identical designs, or None for one with a user's file in it."""
        if self.beside or any(isinstance(value, Upload) for _, value in walk_values(self.config)):
            return None
        style = self.style
        whole = [self.product, style.job.name, style.unit, style.language, self.config]
        return hashlib.sha256(json.dumps(whole).encode()).hexdigest()

    def describe(self, problem: Problem) -> dict[str, Any]:
        """Return a problem for the page. One inside a file belongs to that file's key."""
        described = self.style.describe(problem)
        if not problem.file:
            return described
        holder = next(
            (key for key, value in walk_values(self.config) if value == problem.file), None
        )
        described |= {"key": holder, "title": None}
        # The form cannot change what is written inside an uploaded config.
        in_config = holder in (None, *PRODUCTS, *PRODUCTS[self.product].spec.includes)
        return described | {"remedies": [], "question": None} if in_config else described


@dataclass(frozen=True)
class Build:
    """A design's files, its pages as the app shows them, and what the page is told of them."""

    result: Result
    pages: dict[str, bytes]
    described: dict[str, Any]

    @property
    def size(self) -> int:
        return sum(map(len, [*self.result.files.values(), *self.pages.values()]))


class _PreviewSentError(Exception):
    """Leaves `Product.make` before it makes the files."""


def preview(design: Design, channel: Channel, with_scene: bool) -> None:
    """Check and design, and send what each step gives as soon as it is ready."""

    def send_and_stop(model: Model) -> None:
        _send_model(model, design, channel, with_scene)
        raise _PreviewSentError

    product = PRODUCTS[design.product]
    with _working_on(design, channel), suppress(_PreviewSentError):
        spec, origin = product.read(to_config(design.config) or {})
        channel.send(checked=True)
        product.make(spec, origin, _progress(design, spec.language, channel), send_and_stop)


def build(design: Design, channel: Channel, previewed: bool = False) -> None:
    """As `preview`, and then export. If it is `previewed` already, send only the build."""
    from fab.app import previews
    from fab.app.pages import reword_pages

    def send_and_pause(model: Model) -> None:
        if not previewed:
            _send_model(model, design, channel)
        channel.wait(design.pauses[1])

    product = PRODUCTS[design.product]
    with _working_on(design, channel):
        spec, origin = product.read(to_config(design.config) or {})
        if not previewed:
            channel.send(checked=True)
        channel.wait(design.pauses[0])
        progress = _progress(design, spec.language, channel)
        result = product.make(spec, origin, progress, send_and_pause)
        with use_language(spec.language):
            described = previews.describe_result(result, design.style)
            pages = reword_pages(result, design.style)
        warnings = list(map(design.describe, result.problems))
        channel.send(build=Build(result, pages, described | {"warnings": warnings}))


def _progress(design: Design, files_language: str, channel: Channel) -> Progress:
    """A build names its tasks in its files' language. In an app of another, two names must do."""
    if files_language == design.style.language:
        return channel.progress
    designing, exporting = _("Designing"), _("Making the files")
    share = PRODUCTS[design.product].design_share
    return lambda task, done: channel.progress(designing if done < share else exporting, done)


def _send_model(model: Model, design: Design, channel: Channel, with_scene: bool = True) -> None:
    from fab.app import previews, scene

    channel.send(preview=previews.describe_model(model, design.style))
    channel.send(scene=scene.build_scene(model) if with_scene else None)


def run_task(
    function: Callable[[], Any],
    channel: Channel,
    describe: Callable[[Problem], dict[str, Any]] = describe_problem,
    language: str = ENGLISH,
) -> None:
    """Send what `function` returns, or else its errors."""
    with use_language(language), _reporting_errors(channel, describe):
        channel.send(answer=function())


def reading_form(design: Design) -> dict[str, Any]:
    """Return the form for the readings of the gauge that this design makes."""
    product = PRODUCTS[design.product]
    spec = product.read(to_config(design.config) or {})[0]
    spec = spec.model_copy(update={"language": design.style.language})
    if (form := product.design(spec).reading_form) is None:
        raise InputError(messages.NO_GAUGES())
    return form


def list_results(design: Design) -> list[str]:
    """Return what a tally of this design's die or wheel may hold."""
    with only_uploads(design.beside):
        spec = PRODUCTS[design.product].read(to_config(design.config) or {})[0]
        with use_language(spec.language):
            return list(design.style.job.results(spec))


def warm_up(channel: Channel) -> None:
    """Load what a first preview needs, by making one."""
    from fab.app import previews, scene
    from fab.app.gallery import jobs_of

    product = next(iter(PRODUCTS.values()))
    model = product.design(product.read()[0])
    previews.describe_model(model, FormStyle(product.name, jobs_of(product.name)[0]))
    scene.build_scene(model)
    gc.freeze()  # what is loaded by now stays, so the collector need not search it again


def warm_up_for_class(channel: Channel) -> None:
    """Also load each job of the gallery, since a class opens them all at the same moment."""
    from fab.app.gallery import all_jobs

    for name, job in all_jobs():
        if job.shown == "card":
            with suppress(InputError):  # its example has a file that the page would send
                PRODUCTS[name].design(PRODUCTS[name].read(to_config(job.example) or {})[0])
    warm_up(channel)


@contextmanager
def _working_on(design: Design, channel: Channel) -> Iterator[None]:
    with (
        use_language(design.style.language),
        _reporting_errors(channel, design.describe, design.beside),
    ):
        yield


@contextmanager
def _reporting_errors(
    channel: Channel, describe: Callable[[Problem], dict[str, Any]], uploads: Sequence[Upload] = ()
) -> Iterator[None]:
    """Let no file be read but `uploads`, and send any InputError as an event."""
    with only_uploads(uploads) as wanted:
        try:
            yield
        except InputError as error:
            problems = list(map(describe, error.problems))
            channel.send(problems=problems, missing=list(dict.fromkeys(wanted)))
