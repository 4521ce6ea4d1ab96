"""Report pages: self-contained HTML from Jinja templates, with users' text escaped."""

from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2

from fab.core import units


def percent(chance: Fraction | float, places: int = 1) -> str:
    """`42.3%`. What can happen never shows as 0%, nor what can fail as 100%."""
    shown = round(float(chance) * 100, places)
    least = 10**-places
    if shown == 0 < chance:
        return f"<{least:.{places}f}%"
    if shown == 100 and chance < 1:
        return f">{100 - least:.{places}f}%"
    return f"{shown:.{places}f}%"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 sheet`, `1,500 rolls`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def render(template: str, **context: Any) -> str:
    """Render `wheel/report.html`, which lies in `fab/wheel/templates/`, and so on."""
    return _environment().get_template(template).render(context)


def _source(name: str) -> str:
    package, _, rest = name.partition("/")
    return (files("fab") / package / "templates" / rest).read_text(encoding="utf-8")


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_source),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        percent=percent, counted=counted, mm=units.mm, inches=units.inches, commas="{:,}".format
    )
    return environment
