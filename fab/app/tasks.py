"""The tasks that workers run. Whatever reads a user's file runs here, and not in the server."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fab.app import messages
from fab.app.referenced_files import walk_values
from fab.app.style import FormStyle, describe_problem
from fab.app.worker import Channel
from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.sources import Upload
from fab.inputs.config.python_values import to_config
from fab.inputs.files import only_uploads
from fab.products import PRODUCTS

if TYPE_CHECKING:
    from fab.products.model import Model


@dataclass(frozen=True)
class Design:
    """A design as the page sends it.

    Attributes:
        style: Words messages for the form that it came from.
        beside: The files that one of the config's own files may name.
        pauses: The seconds to wait for a further change, before designing and before exporting.
    """

    product: str
    config: dict[str, Any]
    style: FormStyle
    beside: Sequence[Upload] = ()
    pauses: tuple[float, float] = (0, 0)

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


def build(design: Design, channel: Channel) -> None:
    """Check, design and export, and send what each step gives as soon as it is ready."""
    from fab.app import previews, scene

    def send_model(model: Model) -> None:
        channel.send(preview=previews.describe_model(model, design.style))
        channel.send(scene=scene.build_scene(model))
        channel.wait(design.pauses[1])

    product = PRODUCTS[design.product]
    with _reporting_errors(channel, design.describe, design.beside):
        checked = product.read(to_config(design.config) or {})
        channel.send(checked=True)
        channel.wait(design.pauses[0])
        result = product.make(*checked, channel.progress, send_model)
        described = previews.describe_result(result, design.style)
        warnings = list(map(design.describe, result.problems))
        channel.send(result=described | {"warnings": warnings}, build=result)


def run_task(
    function: Callable[[], Any],
    channel: Channel,
    describe: Callable[[Problem], dict[str, Any]] = describe_problem,
) -> None:
    """Send what `function` returns, or else its errors."""
    with _reporting_errors(channel, describe):
        channel.send(answer=function())


def reading_form(design: Design) -> dict[str, Any]:
    """Return the form for the readings of the gauge that this design makes."""
    product = PRODUCTS[design.product]
    spec, _ = product.read(to_config(design.config) or {})
    if (form := product.design(spec).reading_form) is None:
        raise InputError(messages.NO_GAUGES())
    return form


def warm_up(channel: Channel) -> None:
    """Load what a first preview needs, by making one."""
    from fab.app import previews, scene
    from fab.app.gallery import jobs_of

    product = next(iter(PRODUCTS.values()))
    model = product.design(product.read()[0])
    previews.describe_model(model, FormStyle(product.name, jobs_of(product.name)[0]))
    scene.build_scene(model)
    gc.freeze()  # what is loaded by now stays, so the collector need not search it again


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
