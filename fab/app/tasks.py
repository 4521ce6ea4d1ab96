"""What a worker is asked to do. Whatever reads a user's file runs here, and not in the server."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fab.app.referenced_files import leaves
from fab.app.worker import Channel
from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.sources import Upload
from fab.inputs.config.values import config_of
from fab.inputs.files import only_uploads
from fab.products import PRODUCTS

if TYPE_CHECKING:
    from fab.products.model import Model


@dataclass(frozen=True)
class Order:
    """A design to make, as the page asks for it.

    beside: the files that one of the config's own files may name.
    pauses: the seconds to wait for a further change, before designing and before making files.
    """

    product: str
    config: dict[str, Any]
    beside: Sequence[Upload] = ()
    pauses: tuple[float, float] = (0, 0)

    def __call__(self, channel: Channel) -> None:
        from fab.app import previews, scene

        def designed(model: Model) -> None:
            channel.tell(preview=previews.preview(model))
            channel.tell(scene=scene.scene(model))
            channel.wait(self.pauses[1])

        product = PRODUCTS[self.product]
        with _reading(channel, self.beside, self.config):
            checked = product.read(config_of(self.config) or {})
            channel.tell(checked=True)
            channel.wait(self.pauses[0])
            channel.tell(result=product.make(*checked, channel.progress, designed))


def answer(question: Callable[[], Any], channel: Channel) -> None:
    """An errand that has one answer."""
    with _reading(channel, (), {}):
        channel.tell(answer=question())


def warm_up(channel: Channel) -> None:
    """Load what a first preview needs, by making one."""
    from fab.app import previews, scene

    product = next(iter(PRODUCTS.values()))
    model = product.design(product.read()[0])
    previews.preview(model)
    scene.scene(model)
    gc.freeze()  # what is loaded by now stays, so the collector need not search it again


@contextmanager
def _reading(channel: Channel, beside: Sequence[Upload], config: dict[str, Any]) -> Iterator[None]:
    with only_uploads(beside) as wanted:
        try:
            yield
        except InputError as error:
            problems = [_placed(problem, config) for problem in error.problems]
            channel.tell(problems=problems, missing=list(dict.fromkeys(wanted)))


def _placed(problem: Problem, config: dict[str, Any]) -> dict[str, str | None]:
    """A fault inside a file belongs to the key that holds the file."""
    if not problem.file:
        return {"key": problem.key and problem.key.replace("_", "-"), "message": problem.message}
    holders = (key for key, value in leaves(config) if value == problem.file)
    return {"key": next(holders, None), "message": str(problem)}
