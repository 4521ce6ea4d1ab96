"""A model and a result, in the plain form that the preview draws."""

import re
from fractions import Fraction
from typing import Any

from fab.core.result import PAGE, Result
from fab.products.model import Model, Spinner

_LARGEST_DENOMINATOR = 10**6


def preview(model: Model) -> dict[str, Any]:
    return {
        "picture": str(model.picture),
        "odds": [_chance(label, chance) for label, chance in model.odds.items()],
        "note": model.odds_note,
        "spinner": _spinner(model.spinner) if model.spinner else None,
    }


def _chance(label: str, chance: Fraction | float) -> dict[str, Any]:
    legible = isinstance(chance, Fraction) and chance.denominator <= _LARGEST_DENOMINATOR
    return {"label": label, "chance": float(chance), "fraction": str(chance) if legible else None}


def _spinner(spinner: Spinner) -> dict[str, Any]:
    sectors = [
        {"label": label, "share": float(share), "colour": spinner.colours.get(label)}
        for label, share in spinner.sectors
    ]
    return {"sectors": sectors, "start": spinner.start}


def finished_build(key: str, result: Result) -> dict[str, Any]:
    return {
        "build": key,
        "name": result.name,
        "summary": result.summary,
        "sizes": {name: len(content) for name, content in result.files.items()},
        "sheets": _sheet_pictures(result),
        "data": result.data,
    }


def _sheet_pictures(result: Result) -> list[str | None]:
    """The report's own, since a file to cut has lines too fine to see. It draws only the first."""
    page = result.files[PAGE].decode()

    def picture(file: str) -> str | None:
        name = re.escape(file.rpartition(".")[0])
        found = re.search(rf'<svg [^>]*aria-label="{name}">.*?</svg>', page, re.DOTALL)
        return found and found[0]

    return [picture(sheet["files"][0]) for sheet in result.data.get("sheets", ())]
