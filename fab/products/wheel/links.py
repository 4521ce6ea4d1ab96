"""What a wheel leads to in the app: a price, a simpler size, a new face, and a test."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from fab.core.units import format_exactly
from fab.core.wording import N_, Remedy, pgettext
from fab.inputs.config.weights import MOST_WEIGHT
from fab.products.app_job import Link

if TYPE_CHECKING:
    from fab.products.wheel.model import WheelModel

CLASS_LIST_KEYS = ("names", "name-columns", "weight-column", "skip", "sheet", "remarks", "encoding")
_FACE_KEYS = ("title", "sectors", "name-picker", "order", "game", "font", "lettering")
_COPIED = (*_FACE_KEYS, *CLASS_LIST_KEYS, "material", "machine", "bed")


def answer_target(wheel: WheelModel) -> list[tuple[str, str]]:
    stall = wheel.game.stall if wheel.game.spec.game.target else None
    return [("game.target", stall.advice)] if stall and stall.advice else []


def suggest_size(report: dict[str, Any]) -> list[Remedy]:
    nearby = report.get("wheel", {}).get("nearby")
    return [Remedy("diameter", nearby["diameter"])] if nearby else []


def links_from_wheel(wheel: WheelModel) -> list[Link]:
    """Return the links. A card spinner takes no new face, nor a face whose wheel is not known."""
    spec: Any = wheel.game.spec
    takes_face = not spec.card and (spec.built or not spec.only)
    return [*([_face_link(wheel)] if takes_face else []), _test_link(wheel)]


def _face_link(wheel: Any) -> Link:
    """Without `for`, a face has holes for an earlier hub's pins, and so fits either wheel."""
    spec = wheel.game.spec
    link = Link(N_("Make a new face for it"), "new-face", N_("New face for {name}"), copied=_COPIED)
    from_report = replace(link, settings={"diameter": None, "pegs": None}, report_key="for")
    if spec.built:
        return from_report
    ring = wheel.layout.pegs
    # Earlier versions took 1/4 in dowel whatever the diameter's unit.
    dowel = f"{spec.pegs.diameter:g} mm" if "diameter" in spec.pegs.model_fields_set else "1/4 in"
    pegs = {"diameter": dowel} | ({"count": str(len(ring.angles))} if ring.even else {})
    settings = {"diameter": " ".join(format_exactly(spec.diameter)), "pegs": pegs}
    from_keys = replace(link, settings=settings, copied=(*_COPIED, "mount", "bearing", "logo"))
    return replace(from_report, if_older=from_keys)


def _test_link(wheel: WheelModel) -> Link:
    """The test gets the chances alone, so it needs none of the wheel's files."""
    chances = wheel.game.odds.per_spin
    widest = max(chances.values())
    sectors = [
        {"label": label, "weight": str(MOST_WEIGHT * chances[label] / widest), "effect": "prize"}
        for label in wheel.game.colours
    ]
    name = pgettext("in place of a file's name", "the wheel")
    config = {"text": json.dumps({"sectors": sectors}, ensure_ascii=False), "name": name}
    settings = {"wheel": config, "sides": None, "tally": None}
    return Link(N_("Test it: tally its spins"), "fair-rolls", N_("Test of {name}"), settings)
