"""Compiles inner loops with numba, and keeps the machine code for later runs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar, cast

from fab.core.progress import Progress, silent
from fab.core.wording import _

F = TypeVar("F", bound=Callable[..., Any])

_progress: ContextVar[Progress] = ContextVar("progress", default=silent)
_unregistered_helpers: list[Callable[..., Any]] = []


def compiled(function: F) -> F:
    """Compile a function on its first call, and cache it beside its file or in the user's cache.

    numba notices changes to that file only, so keep whatever it calls in the same one.
    """
    try:
        return cast(F, njit(function, cache=True))
    except RuntimeError:  # no folder at all can be written
        return cast(F, njit(function))


def helper(function: F) -> F:
    """Let the compiled functions below it in its file call this one. It does not import numba."""
    _unregistered_helpers.append(function)
    return function


@contextmanager
def report_compiling(progress: Progress) -> Iterator[None]:
    """Tell `progress` whenever this thread must compile a function that is in no cache."""
    token = _progress.set(progress)
    try:
        yield
    finally:
        _progress.reset(token)


def njit(function: Callable[..., Any], **options: Any) -> Any:
    """Return numba's dispatcher for a function. It releases the GIL and divides as numpy does."""
    import numba
    from numba.extending import register_jitable

    _listen_for_compiling()
    while _unregistered_helpers:
        register_jitable(error_model="numpy", forceinline=True)(_unregistered_helpers.pop())
    return numba.njit(nogil=True, error_model="numpy", **options)(function)


@cache
def _listen_for_compiling() -> None:
    from numba.core import event

    class Listener(event.Listener):
        def on_start(self, event: object) -> None:
            _progress.get()(_("Compiling, once"), 0)

        def on_end(self, event: object) -> None:
            """The work that follows reports its own progress."""

    event.register("numba:compile", Listener())
