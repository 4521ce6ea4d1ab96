"""Describes a fault of fab's own for the log, without what a visitor sent."""

import traceback


def trace_without_values(error: BaseException) -> str:
    """Return a traceback that has the error's type but not its text, which may quote a name."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}"
