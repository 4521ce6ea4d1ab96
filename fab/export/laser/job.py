"""Turns parts into a cutting job: the files for each sheet, and what to tell the user."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from typing import Any

from markupsafe import Markup

from fab.core.errors import InputError
from fab.core.numerals import format_number
from fab.core.problem import Problem
from fab.core.progress import Progress, silent, stages
from fab.core.shell import join_command
from fab.core.wording import Remedy, _, ngettext
from fab.export.laser import messages
from fab.export.laser.check import check_sheet
from fab.export.laser.layout import Setup, arrange_sheets
from fab.export.laser.machines import BEDS, Profile, models_of
from fab.export.laser.parts import Part, Stock, is_nominal
from fab.export.laser.preview import SheetPreviews
from fab.export.laser.sheet import Sheet
from fab.export.laser.spec import LaserSpec
from fab.export.laser.usage import Usage, estimate_usage
from fab.inputs.config.fields import normalise_word

# A report shows no more sheets than this; its table lists them all.
_MOST_PREVIEWS = 24
# No beam is this fine, so such a kerf is most likely in inches.
_FINEST_KERF = 0.025
_LONGEST_SUFFIX = 50


@dataclass(frozen=True)
class SheetOutput:
    """One sheet, with its files and its use of material and time."""

    sheet: Sheet
    files: dict[str, bytes]
    usage: Usage

    @property
    def contents(self) -> dict[str, int]:
        """How many of each part it holds."""
        return dict(Counter(piece.part.name for piece in self.sheet.pieces))


@dataclass(frozen=True)
class Job:
    """Everything that is cut for one product, with an entry for each sheet."""

    spec: LaserSpec
    entries: list[SheetOutput]

    @property
    def profile(self) -> Profile:
        return self.spec.machine.profile

    @property
    def files(self) -> dict[str, bytes]:
        return {name: content for entry in self.entries for name, content in entry.files.items()}

    @property
    def stocks(self) -> dict[Stock, list[SheetOutput]]:
        stocks: dict[Stock, list[SheetOutput]] = {}
        for entry in self.entries:
            stocks.setdefault(entry.sheet.stock, []).append(entry)
        return stocks

    @property
    def materials(self) -> list[str]:
        """What to buy of each stock. Each text starts with the number of sheets."""
        return [
            " ".join(_describe_stock([entry.sheet for entry in entries]))
            for entries in self.stocks.values()
        ]

    @property
    def cut_length(self) -> float:
        return sum(entry.usage.cut_length for entry in self.entries)

    @property
    def minutes(self) -> float:
        return sum(entry.usage.minutes for entry in self.entries)

    @property
    def reference_hours(self) -> float:
        """The laser's time at fixed speeds, whatever the machine, by which to compare designs."""
        return sum(entry.usage.reference_hours for entry in self.entries)

    @property
    def first_sheets(self) -> list[str]:
        """The names of the sheets that hold the copies that `Part.first` asks for."""
        sheets = (entry.sheet for entry in self.entries)
        return [sheet.name for sheet in sheets if any(piece.first for piece in sheet.pieces)]

    @property
    def shown_names(self) -> dict[str, str]:
        """What each part is called on a page, by its name, in the order of the names."""
        parts = (piece.part for entry in self.entries for piece in entry.sheet.pieces)
        return dict(sorted({part.name: part.shown_name for part in parts}.items()))

    @property
    def translated_names(self) -> dict[str, str]:
        """Those of `shown_names` that `only` would not take."""
        return {name: shown for name, shown in self.shown_names.items() if shown != name}

    @property
    def suffix(self) -> str:
        """The end of the folder's name, so that a recut does not replace the whole job's files."""
        if not self.spec.only:
            return ""
        words = re.findall("[a-z0-9]+", " ".join(self.shown_names).lower())
        return "-".join(["", "only", *words])[:_LONGEST_SUFFIX].rstrip("-")

    @property
    def time_text(self) -> str:
        if self.minutes < 90:
            step = 1 if self.minutes < 10 else 5
            minutes = step * max(1, round(self.minutes / step))
            return ngettext("{count:,} minute", "{count:,} minutes", minutes)
        return _("{hours:g} hours", hours=round(self.minutes / 30) / 2)

    @property
    def nominal_thicknesses(self) -> list[float]:
        """The thicknesses that look like the size on the label, not a reading from calipers."""
        return sorted({stock.thickness for stock in self.stocks if is_nominal(stock.thickness)})

    @property
    def coupon_command(self) -> str:
        """The command for a test piece in this stock, on this machine."""
        spec, machine = self.spec, self.spec.machine
        words = ["fab", "coupon"]
        if machine.needs_file or machine.like:
            words += ["--machine", "my-laser.yaml" if machine.needs_file else str(machine.like)]
        if spec.bed or machine.bed:
            words += ["--bed", "{:g}x{:g}".format(*spec.sheet_size)]
        words += ["--thickness", f"{spec.material.thickness:g}"]
        words += ["--kerf", f"{spec.material.kerf:g}"]
        if spec.format:
            words += ["--format", ",".join(spec.format)]
        return join_command([*words, *spec.coupon_options])

    @property
    def cutting(self) -> list[str]:
        """The summary's lines about material and time."""
        lines = [_("Material: {material}", material=material) for material in self.materials]
        if self.spec.machine.like == "glowforge":
            laser = _("Laser: a Glowforge Basic, Plus or Pro, not the smaller Aura or Spark.")
            lines.insert(0, laser)
        if self.spec.only:
            held = self.shown_names.values()
            lines.insert(0, _("The sheets hold only: {parts:list}.", parts=held))
        metres, time = self.cut_length / 1000, self.time_text
        return [
            *lines,
            _("Cutting: {metres:.1f} m, very roughly {time}.", metres=metres, time=time),
        ]

    @property
    def summary(self) -> list[str]:
        """The lines of `cutting`, and advice to measure stock of a nominal thickness."""
        if not self.nominal_thicknesses:
            return self.cutting
        advice = _(
            "Measure your stock and cut a test piece first: what is sold as {sizes:mm and} (a "
            "nominal size) can be up to a millimetre thinner, and the slots follow it. Make the "
            "test piece with `{command}`.",
            sizes=self.nominal_thicknesses,
            command=self.coupon_command,
        )
        return [*self.cutting, advice]

    @property
    def warnings(self) -> list[Problem]:
        turned = {name: off for e in self.entries for name, off in e.sheet.off_grain.items()}
        off_grain = [messages.OFF_GRAIN(part=name, degrees=off) for name, off in turned.items()]
        return [
            *_check_reach(self.spec),
            *_check_kerf(self.spec),
            *off_grain,
            *_check_model(self.spec),
        ]

    @property
    def data(self) -> dict[str, Any]:
        """The keys that every laser-cut product adds to report.json. Lengths are in mm."""
        return {
            "sheets": list(map(_sheet_data, self.entries)),
            "cutting": {
                "kerf": self.spec.material.kerf,
                "cut_length": round(self.cut_length),
                "minutes": math.ceil(self.minutes),
            },
        }

    @cached_property
    def previews(self) -> list[tuple[SheetOutput, Markup]]:
        """Pictures of the first sheets. They share shapes, so show them all on one page."""
        previews = SheetPreviews()
        return [(entry, previews.draw(entry.sheet)) for entry in self.entries[:_MOST_PREVIEWS]]


def lay_out(
    parts: Sequence[Part], spec: LaserSpec, progress: Progress = silent, shared_cuts: bool = False
) -> Job:
    """Apply the kerf, nest the parts, check the sheets and write their files in memory.

    Args:
        shared_cuts: Whether nearly rectangular parts lie one kerf apart, so that the edge between
            two of them is cut once.

    Raises:
        InputError: A part or a sheet would not cut properly.
    """
    profile = spec.machine.profile
    nesting, drawing = stages(progress, 2, 1)
    sheets = arrange_sheets(
        _select_parts(parts, spec.only) if spec.only else parts, spec, nesting, shared_cuts
    )
    entries = []
    for index, sheet in enumerate(sheets):
        drawing(_("Drawing sheets"), index / len(sheets))
        setup = Setup.of(sheet.stock, spec)
        check_sheet(sheet, setup.gap, setup.kerf)
        formats = spec.format or profile.formats
        if sheet.stock.router:
            formats = ("dxf", *(kind for kind in spec.format if kind != "lbrn2"))
        # Each format has a module of its name, which loads a slow library.
        files = {
            f"{sheet.name}.{kind}": import_module(f"fab.export.laser.{kind}").write_sheet(
                sheet, profile
            )
            for kind in dict.fromkeys(formats)
        }
        entries.append(SheetOutput(sheet, files, estimate_usage(sheet, profile.watts)))
    return Job(spec, entries)


def reference_hours(parts: Sequence[Part], spec: LaserSpec, shared_cuts: bool = False) -> float:
    """Return `Job.reference_hours` for these parts, with no sheet checked or written."""
    sheets = arrange_sheets(parts, spec, silent, shared_cuts)
    return sum(
        estimate_usage(sheet, spec.machine.profile.watts).reference_hours for sheet in sheets
    )


def _select_parts(parts: Sequence[Part], names: Sequence[str]) -> list[Part]:
    """Give each part one copy for each time that it is named. Commas may separate names."""
    known = {part.name: part.shown_name for part in parts if part.copies}
    spellings = {normalise_word(name): name for name in known}
    wanted: Counter[str] = Counter()
    lists = ([name] if normalise_word(name) in spellings else name.split(",") for name in names)
    for name in (name.strip() for listed in lists for name in listed):
        if name not in known and normalise_word(name) not in spellings:
            choices = [own if own == shown else f"{own} ({shown})" for own, shown in known.items()]
            raise InputError(messages.UNKNOWN_PART(name=name, parts=choices), key="only")
        wanted[name if name in known else spellings[normalise_word(name)]] += 1
    return [replace(part, copies=wanted[part.name], first=0) for part in parts if part.copies]


def _check_reach(spec: LaserSpec) -> Iterator[Problem]:
    """Warn of sheets that are larger than the machine's bed."""
    profile, (width, height) = spec.machine.profile, spec.sheet_size
    bed_width, bed_height = max(profile.bed or spec.sheet_size, profile.largest_bed)
    # A bed typed in inches may round to a hair over the machine's.
    if width > bed_width + 1 or height > bed_height + 1:
        yield messages.SHEET_BEYOND_REACH(
            machine=profile.shown_name,
            width=width,
            height=height,
            bed_width=bed_width,
            bed_height=bed_height,
            remedy=Remedy("bed", f"{bed_width:g} x {bed_height:g} mm"),
        )


def _check_kerf(spec: LaserSpec) -> Iterator[Problem]:
    """Warn of a kerf that was probably meant in inches."""
    kerf = spec.material.kerf
    if 0 < kerf < _FINEST_KERF:
        yield messages.KERF_TOO_FINE(
            kerf=kerf, remedy=Remedy("material.kerf", f"{format_number(kerf)} in")
        )


def _check_model(spec: LaserSpec) -> Iterator[Problem]:
    """Warn that a brand's name was taken to mean one of its models."""
    if spec.machine.like == "xtool":
        (width, height), models = BEDS["xtool-s1"], models_of("xtool")
        remedies = [Remedy("machine", model) for model in models]
        yield messages.XTOOL_S1_ASSUMED(
            width=width, height=height, models=models, remedies=remedies
        )


def _describe_stock(sheets: list[Sheet]) -> Iterator[str]:
    """Yield sentences about the sheets of one stock."""
    last = sheets[-1]
    stock, (width, height) = last.stock, last.size
    yield ngettext(
        "{count:,} sheet of {thickness:mm} {material}, {width:.0f} x {height:.0f} mm.",
        "{count:,} sheets of {thickness:mm} {material}, {width:.0f} x {height:.0f} mm.",
        len(sheets),
        thickness=stock.thickness,
        material=stock.shown_name,
        width=width,
        height=height,
    )
    if stock.router:
        yield _("This stock is to be routed.")
    if any(sheet.grain_matters for sheet in sheets):
        if width != height:
            side = height if last.grain else width
            yield _("The grain must run along the {side:.0f} mm side.", side=side)
        elif last.grain:
            yield _("The grain must run from front to back.")
        else:
            yield _("The grain must run from left to right.")
    if last.is_offcut:
        size = "{} x {} mm".format(*map(math.ceil, last.used))
        if len(sheets) > 1:
            yield _("An offcut of {size} will do for the last.", size=size)
        else:
            yield _("An offcut of {size} will do.", size=size)


def _sheet_data(entry: SheetOutput) -> dict[str, Any]:
    """Return a sheet's entry in report.json."""
    sheet, used = entry.sheet, entry.usage
    return {
        "files": list(entry.files),
        "material": sheet.stock.name,
        "thickness": sheet.stock.thickness,
        "size": list(sheet.size),
        "used": [math.ceil(side) for side in sheet.used],
        "parts": entry.contents,
        "fill": round(used.fill, 3),
        "cut_length": round(used.cut_length),
        "minutes": math.ceil(used.minutes),
    }
