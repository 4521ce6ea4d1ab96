"""Compiling inner loops with numba, once: the machine code is kept for later runs."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """An entry point, cached beside its file, or failing that in the user's own cache.

    numba notices changes to that file only, so keep whatever it calls in the same one.
    """
    try:
        return cast(F, numba.njit(nogil=True, error_model="numpy", cache=True)(function))
    except RuntimeError:  # no folder at all can be written
        return cast(F, numba.njit(nogil=True, error_model="numpy")(function))


def helper(function: F) -> F:
    """A function that only compiled code calls. Without wrappers for Python it compiles sooner."""
    options: dict[str, Any] = {
        "no_cpython_wrapper": True,
        "no_cfunc_wrapper": True,
        "error_model": "numpy",
    }
    return cast(F, numba.njit(**options)(function))
