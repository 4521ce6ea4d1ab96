"""Makes the files that go with a calibration die: a tally sheet, and a config to check it."""

from __future__ import annotations

from pathlib import PurePath
from typing import Any

import yaml

from fab.core.language import ENGLISH
from fab.core.output import USUAL_FOLDER
from fab.core.sources import Source
from fab.core.wording import _
from fab.grouping import fairness
from fab.inputs.files import read_bytes
from fab.inputs.roll_files import shape_comment
from fab.inputs.tables.write_csv import csv_bytes
from fab.products.fairdie import advice
from fab.products.fairdie.die import FairDie
from fab.products.fairdie.fairness_assessment import Assessment
from fab.render.page import render

CONFIG, TALLY = "check.yaml", "tally.csv"
SECONDS_PER_ROLL = 4

_TALLY_SIZES = (1_500, 10_000, 100_000)
# What these keys made is in the folder, and need not be made again.
_ALREADY_APPLIED = ("calibrate", "tune", "shape", "size", "face-to-face", "mesh", "random-shape")
_ALREADY_APPLIED_TO_ROLLS = ("layout", "columns", "sheet", "encoding")
_LARGEST_INPUT = 100_000_000
_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".ttf", ".otf", ".ttc")


def calibration_command(name: str) -> str:
    """Return the command that checks the tally. `name` is the calibration run's folder."""
    folder = f"{USUAL_FOLDER}/{name}"
    return f"fab fairdie {folder}/{CONFIG} --rolls {folder}/{TALLY}"


def calibration_files(assessment: Assessment, name: str) -> dict[str, bytes]:
    die = assessment.die
    shape, spec = die.roll_data.shape, die.spec
    rows = [("face", "count"), *((face + 1, "") for face in range(shape.face_count))]
    sources = dict.fromkeys((*spec.pictures, *spec.font))
    copies = {source: _copy_name(place, source) for place, source in enumerate(sources, 1)}
    return {
        TALLY: csv_bytes(rows, [shape_comment(shape)]),
        CONFIG: _config(die, copies).encode(),
        "tally-sheet.html": _sheet(assessment, name).encode(),
        **{copy: _read_for_copy(source) for source, copy in copies.items()},
    }


def _read_for_copy(source: Source) -> bytes:
    from fab.inputs.pictures.metadata import strip_metadata

    return strip_metadata(read_bytes(source, _LARGEST_INPUT))


def _copy_name(place: int, source: Source) -> str:
    suffix = PurePath(source.name).suffix.lower()
    return f"inputs/{place}{suffix}" if suffix in _SUFFIXES else f"inputs/{place}"


def _config(die: FairDie, copies: dict[Source, str]) -> str:
    """Return a config for the same die, which uses only the files in its own folder."""
    spec, blank = die.spec, die.roll_data.blank
    keys: dict[str, Any] = yaml.safe_load(spec.as_yaml())
    applied = (*_ALREADY_APPLIED, *_ALREADY_APPLIED_TO_ROLLS)
    keys = {key: value for key, value in keys.items() if key not in applied}
    keys |= {"sides": die.sides, "rolls": TALLY}
    if spec.language == ENGLISH:  # the same bytes, whether or not English was asked for
        keys.pop("language", None)
    if spec.pictures:
        keys.setdefault("labels", list(spec.labels_for(die.sides)))
        keys["pictures"] = [copies[picture] for picture in spec.pictures]
    if spec.font:
        keys["font"] = [copies[font] for font in spec.font]
    if blank.exact:
        keys |= {"shape": blank.kind, "size": f"{blank.shape.size:g} mm"}
        keys |= {"roll-again": "yes"} if blank.spare else {}
    else:
        regions = [[face + 1 for face in faces] for faces in die.grouping.regions]
        keys |= {"mesh": "shape.stl", "regions": regions}
    about = _("Checks the tally of this calibration die. The regions stay unless it gives cause.")
    return f"# {about}\n" + yaml.safe_dump(
        keys, allow_unicode=True, default_flow_style=None, sort_keys=False
    )


def _sheet(assessment: Assessment, name: str) -> str:
    die = assessment.die
    plans = [
        (
            rolls,
            fairness.sampling_error(len(die.odds), rolls, die.grouping.shares),
            rolls * SECONDS_PER_ROLL / 3600,
        )
        for rolls in sorted({*_TALLY_SIZES, die.rolls_needed})
    ]
    return render(
        "products/fairdie/tally.html",
        title=_("Tally sheet"),
        warnings=(),
        die=die,
        headline=advice.headline([assessment], "tally"),
        plans=plans,
        seconds=SECONDS_PER_ROLL,
        command=calibration_command(name),
    )
