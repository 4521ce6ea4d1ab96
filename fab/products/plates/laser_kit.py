"""`fab plates`: from the settings to the kit's files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from markupsafe import Markup

from fab.core.errors import InputError
from fab.core.progress import Progress, stages
from fab.core.result import Result, finished
from fab.core.units import mm
from fab.export.laser.job import Job, lay_out
from fab.export.laser.pictures import flat
from fab.geometry.assembly import Slab
from fab.parts.plate_pocket import LEAST_GRIP, USUAL_PLAY
from fab.probability.dice.random_walk import odds_table
from fab.products.model import Model
from fab.products.plates import pictures
from fab.products.plates.kit import Kit
from fab.products.plates.savings import savings
from fab.products.plates.spec import PlatesSpec
from fab.products.plates.totals import folder_name, totals
from fab.render.page import counted, render
from fab.teaching.comparison import Comparison
from fab.teaching.paper_board import board_pdf

# The width of the cylinder by which toy standards define a small part.
_SMALL_PART = 31.7
# Longer inventories are given as a table, and not in the summary.
_MOST_NUMBERS_SHOWN = 30
_MOST_PLATES_DRAWN = 48


@dataclass(frozen=True)
class KitModel(Model):
    kit: Kit
    comparison: Comparison

    @property
    def odds(self) -> Mapping[str, Fraction]:
        return self.comparison.odds

    @property
    def slabs(self) -> Sequence[Slab]:
        """One die, with its plates in."""
        core = self.kit.core
        plates = pictures.fitted(self.kit.example, core)
        return [*(slab for part in core.parts for slab in part.slabs()), *plates]

    @property
    def odds_note(self) -> str:
        return "The chance that the first die wins, with ties rolled again."

    @property
    def picture(self) -> Markup:
        return pictures.die(self.kit.core, self.kit.example).tag("A die with its plates in")


def design(spec: PlatesSpec, progress: Progress) -> KitModel:
    kit = Kit(spec)
    pocket = kit.core.pocket
    if pocket.grip < LEAST_GRIP <= pocket.with_play(USUAL_PLAY).grip and pocket.play > USUAL_PLAY:
        message = (
            f"with this much room the catches hold under {mm(LEAST_GRIP)} of a plate, so a fall "
            f"may throw one out: write {mm(USUAL_PLAY)}, or a larger `plate-size`"
        )
        raise InputError(message, key="material.plate_fit")
    return KitModel(kit, Comparison(spec))


def export(model: KitModel, progress: Progress) -> Result:
    kit, comparison, spec = model.kit, model.comparison, model.kit.spec
    modelling, cutting, writing = stages(progress, 8 * kit.printed, 1, 1)
    modelling("Drawing the kit", 0)
    printing = _printing(kit) if kit.printed else _Printing()
    job = lay_out(kit.parts, spec, cutting, shared_cuts=spec.economy)
    writing("Comparing the dice", 0)
    lesson = comparison.lesson()
    warnings = [*_warnings(kit), *printing.warnings, *comparison.warnings, *job.warnings]
    files = {**job.files, **printing.files, **lesson}
    if spec.economy or kit.printed:
        files["boards.pdf"] = board_pdf(spec.squares, spec.board_count, spec.paper)
    writing("Writing the report", 0.5)
    making = [*job.summary, *_first_die(job), *savings(spec, job)]
    return finished(
        name=folder_name(spec) + job.suffix,
        summary=[*comparison.summary, *_summary(kit), *(printing.summary or making)],
        page=_page(kit, comparison, job, printing, bool(lesson), warnings),
        data={**comparison.data, **totals(spec, kit.core.size), **job.data},
        files=files,
        warnings=warnings,
    )


@dataclass(frozen=True)
class _Printing:
    """What a 3D printer adds to a kit. `plates` names the files of plates, less their endings."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    plates: Sequence[str] = ()
    colour_change: float = 0
    summary: Sequence[str] = ()
    warnings: Sequence[str] = ()


def _printing(kit: Kit) -> _Printing:
    from fab.products.plates.printed_kit import Prints

    # A nozzle cannot draw a scored line.
    prints = Prints(Kit(kit.spec.model_copy(update={"economy": False})))
    files, warnings = dict(prints.meshes()), []
    try:
        files["core.step"] = prints.step()
    except (InputError, ModuleNotFoundError):
        warnings.append("core.step is left out, as cadquery did not load: print core.3mf")
    more = f" and {counted(len(prints.beds) - 1, 'more file')}" if len(prints.beds) > 1 else ""
    summary = [
        f"Print core.3mf for each core, and plates.3mf{more} for "
        f"{'all the sets' if kit.spec.marks else 'each set'}. Each prints solid. For coloured "
        f"numbers, change the filament above {mm(prints.colour_change)}.",
        "The boards are in boards.pdf. With a laser, the sheets give the plates in wood.",
    ]
    if kit.spec.tray:
        warnings.append("the tray is on the laser's sheets alone: there is no file to print it")
    if kit.spec.only:
        warnings.append(
            "`only` picks from the laser's sheets alone: to print one piece, open its file in the "
            "slicer and split it into objects"
        )
    return _Printing(files, list(prints.beds), prints.colour_change, summary, warnings)


def _first_die(job: Job) -> list[str]:
    if len(job.entries) < 2 or not job.first_sheets:
        return []
    return [f"Cut {' and '.join(job.first_sheets)} first: that makes one whole die, to try."]


def _warnings(kit: Kit) -> list[str]:
    spec, pocket = kit.spec, kit.core.pocket
    found = [warning for art in kit.artwork.values() for warning in art.warnings]
    if spec.plate_size < _SMALL_PART:
        found.append(
            f"plates of {mm(spec.plate_size)} are small parts (under {mm(_SMALL_PART)}), on which "
            "a child under 3 can choke"
        )
    if pocket.grip < LEAST_GRIP:
        found.append(
            f"the catches hold only {mm(max(0, pocket.grip))} of a plate, so a fall may throw one "
            "out: leave out `plate-size`, or use thinner stock"
        )
    return found


def _summary(kit: Kit) -> list[str]:
    spec = kit.spec
    plates = counted(sum(spec.plates.values()), "plate")
    line = f"{plates} build {'these dice all at once' if spec.named else 'any one of them'}"
    if len(spec.plates) <= _MOST_NUMBERS_SHOWN:
        line += ": " + ", ".join(f"{value} (x{copies})" for value, copies in spec.plates.items())
    cores = counted(spec.core_count, "printed core" if spec.core == "printed" else "core")
    sharing = f" in {counted(spec.set_count, 'set')}" if spec.share > 1 else ""
    boards = counted(spec.board_count, "board")
    if spec.economy and not kit.printed:
        boards += " (print boards.pdf)"
    return [
        f"{line}.",
        f"Kit for {counted(spec.students, 'student')}{sharing}: "
        f"{counted(spec.plate_count, 'plate')}, {cores} and {boards}. "
        f"The die is a {mm(kit.core.size, 0)} cube.",
    ]


def _page(
    kit: Kit,
    comparison: Comparison,
    job: Job,
    printing: _Printing,
    lesson: bool,
    warnings: list[str],
) -> str:
    spec = kit.spec
    kinds = sum(map(len, spec.groups.values()))
    return render(
        "products/plates/report.html",
        title="Designer dice" + ("" if spec.named else f": {spec.pool.description}"),
        warnings=warnings,
        spec=spec,
        kit=kit,
        plates=list(kit.plates()) if kinds <= _MOST_PLATES_DRAWN else [],
        comparison=comparison,
        job=job,
        printing=printing,
        lesson=lesson,
        pictures=pictures,
        flat=flat,
        odds=odds_table(spec.squares),
    )
