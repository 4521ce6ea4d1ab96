"""Turns a model and a result into the JSON that the page's preview shows.

Call these in the language of the files: a model keeps what it has worded, for its pages.
"""

import re
from dataclasses import asdict
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

from fab.app.style import FormStyle
from fab.core.language import current_language, use_language
from fab.core.result import PAGE, Result
from fab.core.wording import _
from fab.products.app_job import Link
from fab.products.model import Model, Spinner

_LARGEST_DENOMINATOR = 10**6
_TABLE_ROW = re.compile(r"\S {2}|^ {2}")


def describe_model(model: Model, style: FormStyle) -> dict[str, Any]:
    with use_language(style.language):
        answers = dict(style.job.answers(model))
    return {
        "language": current_language(),
        "picture": str(model.picture),
        "odds": [_describe_chance(label, chance) for label, chance in model.odds.items()],
        "note": style.summary_line(model.odds_note),
        "spinner": _describe_spinner(model.spinner) if model.spinner else None,
        "answers": answers,
        "links": [_describe_link(link, style) for link in style.job.links(model)],
    }


def _describe_link(link: Link, style: FormStyle) -> dict[str, Any]:
    with use_language(style.language):
        return asdict(link) | {
            "title": _(link.title, **link.values),
            "name": _(link.name, **link.values, name="{name}"),  # the page knows the name
            "if_older": link.if_older and _describe_link(link.if_older, style),
        }


def _describe_chance(label: str, chance: Fraction | float) -> dict[str, Any]:
    legible = isinstance(chance, Fraction) and chance.denominator <= _LARGEST_DENOMINATOR
    return {"label": label, "chance": float(chance), "fraction": str(chance) if legible else None}


def _describe_spinner(spinner: Spinner) -> dict[str, Any]:
    starts = accumulate((float(share) for _label, share in spinner.sectors), initial=0.0)
    sectors = [
        {"label": label, "start": at, "share": float(share), "colour": spinner.colours.get(label)}
        for (label, share), at in zip(spinner.sectors, starts, strict=False)
    ]
    return {"sectors": sectors, "start": spinner.start, "game": spinner.game}


def describe_result(result: Result, style: FormStyle) -> dict[str, Any]:
    lead, *rest = result.summary
    with use_language(style.language):
        suggestions = list(map(style.describe_remedy, style.job.suggestions(result.data)))
    return {
        "name": result.name,
        "language": current_language(),
        "summary": [style.summary_line(line) for line in (lead, *_without_tables(rest))],
        "suggestions": suggestions,
        "sizes": {name: len(content) for name, content in result.files.items()},
        "sheets": _sheet_pictures(result),
        "data": result.data,
    }


def _without_tables(lines: list[str]) -> list[str]:
    """Drop a summary's tables and their titles, which suit a terminal. The report has them."""
    return [
        line
        for line, following in pairwise([*lines, ""])
        if line
        and not _TABLE_ROW.search(line)
        and not (line.endswith(":") and _TABLE_ROW.search(following))
    ]


def _sheet_pictures(result: Result) -> list[str | None]:
    """Return the report's picture of each sheet, or None. A cut file's lines are too fine."""
    page = result.files[PAGE].decode()

    def picture(file: str) -> str | None:
        name = re.escape(file.rpartition(".")[0])
        found = re.search(rf'<svg [^>]*aria-label="{name}">.*?</svg>', page, re.DOTALL)
        return found and found[0]

    return [picture(sheet["files"][0]) for sheet in result.data.get("sheets", ())]
