"""A model and a result, in the plain form that the preview draws."""

from fractions import Fraction
from typing import Any

from fab.products.model import Model
from fab.result import Result

_LONGEST_FRACTION = 10**6


def preview(model: Model) -> dict[str, Any]:
    odds = [_chance(label, chance) for label, chance in model.odds.items()]
    return {"picture": str(model.picture), "odds": odds}


def _chance(label: str, chance: Fraction | float) -> dict[str, Any]:
    legible = isinstance(chance, Fraction) and chance.denominator < _LONGEST_FRACTION
    return {"label": label, "chance": float(chance), "fraction": str(chance) if legible else None}


def finished_build(key: str, result: Result) -> dict[str, Any]:
    return {
        "build": key,
        "name": result.name,
        "summary": result.summary,
        "sizes": {name: len(content) for name, content in result.files.items()},
        "data": result.data,
    }
