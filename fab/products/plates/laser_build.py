"""Builds the laser-cut kit, and the printed kit, whose plates may be laser-cut."""

from collections.abc import Sequence

from markupsafe import Markup

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.progress import Progress, stages
from fab.core.result import Result, make_result
from fab.core.wording import _, labelled, ngettext
from fab.export.laser.job import Job, lay_out
from fab.export.laser.pictures import draw_parts
from fab.geometry.assembly import Slab
from fab.parts.plate_pocket import LEAST_GRIP, USUAL_PLAY
from fab.products.plates import counts, messages, pictures
from fab.products.plates.kit import Kit
from fab.products.plates.model import KitModel
from fab.products.plates.spec import USUAL_FIT, PlatesSpec
from fab.products.plates.time_savings import describe_laser_savings, describe_printer_savings
from fab.teaching.board.paper import board_pdf
from fab.teaching.wording import sentences

# The width in mm of the cylinder by which toy standards define a small part.
_SMALL_PART = 31.7
# Longer inventories are given as a table, and not in the summary.
_MOST_NUMBERS_SHOWN = 30
_MOST_PLATES_DRAWN = 48


class LaserModel(KitModel):
    """A kit of rigid plates, with cores that are cut or printed."""

    def __init__(self, spec: PlatesSpec) -> None:
        super().__init__(spec)
        self.kit = Kit(spec)
        pocket = self.kit.core.pocket
        usual_grip = pocket.with_play(USUAL_PLAY).grip
        if pocket.grip < LEAST_GRIP <= usual_grip and pocket.play > USUAL_PLAY:
            problem = messages.FIT_TOO_LOOSE_FOR_STOCK(least=LEAST_GRIP, remedy=USUAL_FIT)
            raise InputError(problem, key="material.plate_fit")

    @property
    def slabs(self) -> Sequence[Slab]:
        """One die, with its plates in."""
        core = self.kit.core
        plates = pictures.seat_plates(self.kit.example, core)
        return [*(slab for part in core.parts for slab in part.slabs()), *plates]

    @property
    def picture(self) -> Markup:
        return pictures.draw_die(self.kit.core, self.kit.example).tag(_("A die with its plates in"))

    def export(self, progress: Progress) -> Result:
        kit, spec, comparison = self.kit, self.spec, self.comparison
        modelling, cutting, writing = stages(progress, 8 if kit.printed else 0, 1, 1)
        modelling(_("Drawing the kit"), 0)
        files: dict[str, bytes] = {}
        printing, job, warnings = None, None, self._warnings()
        data, making = self.report_data(kit.core.size), []
        if kit.printed:
            from fab.products.plates.print_files import PrintFiles

            printing = PrintFiles(kit)
            files |= printing.files
            data |= printing.data
            warnings += printing.warnings
            making += printing.summary
            if not spec.uses_laser:
                making += describe_printer_savings(spec, printing.hours)
        if spec.uses_laser:
            job = lay_out(kit.parts, spec, cutting, shared_cuts=kit.economy)
            files |= job.files
            data |= job.data
            warnings += job.warnings
            making += self._cutting_summary(job)
        writing(_("Comparing the dice"), 0)
        files |= comparison.lesson_files
        warnings += comparison.warnings
        if kit.paper_boards:
            files["boards.pdf"] = board_pdf(spec.squares, spec.board_count, spec.paper)
        writing(_("Writing the report"), 0.5)
        drawn = sum(map(len, spec.plates_by_die.values())) <= _MOST_PLATES_DRAWN
        page = self.render_report(
            "products/plates/report.html",
            warnings,
            title=self._title(),
            counts=counts,
            kit=kit,
            plates=list(kit.plates()) if drawn else [],
            job=job,
            printing=printing,
            pictures=pictures,
            flat=draw_parts,
        )
        summary = [*comparison.summary, *self._inventory(), *making]
        name = self.folder_name + (job.suffix if job else "")
        return make_result(name, summary, page, data, files, warnings)

    def _title(self) -> str:
        if self.spec.named:
            return _("Designer dice")
        return _("Designer dice: sum {total}", total=self.spec.fixed_sum.total)

    def _warnings(self) -> list[Problem]:
        size, grip = self.spec.plate_size, self.kit.core.pocket.grip
        found: list[Problem] = [w for art in self.kit.artwork.values() for w in art.warnings]
        if size < _SMALL_PART:
            found.append(messages.SMALL_PARTS(size=size, limit=_SMALL_PART))
        if grip < LEAST_GRIP:
            found.append(messages.WEAK_CATCHES(grip=max(0, grip)))
        return found

    def _inventory(self) -> list[str]:
        return [
            self._describe_set(),
            sentences(
                self._describe_contents(),
                _("The boards are in boards.pdf.") if self.kit.paper_boards else "",
                _("The die is a {size:.0f} mm cube.", size=self.kit.core.size),
            ),
        ]

    def _describe_set(self) -> str:
        spec = self.spec
        count = sum(spec.plates.values())
        # A set has six plates or more.
        if spec.named:
            claim = _("{count:,} plates build these dice all at once", count=count)
        else:
            claim = _("{count:,} plates build any one of them", count=count)
        if len(spec.plates) > _MOST_NUMBERS_SHOWN:
            return f"{claim}."
        numbers = [f"{value} (x{copies})" for value, copies in spec.plates.items()]
        return labelled(claim, ", ".join(numbers)) + "."

    def _describe_contents(self) -> str:
        spec = self.spec
        contents = (
            counts.plates(spec.plate_count),
            counts.cores(spec.core_count, self.kit.printed),
            counts.boards(spec.board_count),
        )
        if spec.adds_opponent or spec.share == 1:
            return self.describe_kit(contents)
        return ngettext(
            "Kit for {students} in {count:,} set: {contents:and}.",
            "Kit for {students} in {count:,} sets: {contents:and}.",
            spec.set_count,
            students=counts.students(spec.students),
            contents=contents,
        )

    def _cutting_summary(self, job: Job) -> list[str]:
        lines = list(job.summary)
        if len(job.entries) > 1 and job.first_sheets and not self.kit.printed:
            sheets = job.first_sheets
            lines.append(
                _("Cut {sheets:and} first: that makes one whole die, to try.", sheets=sheets)
            )
        return lines + describe_laser_savings(self.spec, job)
