"""`fab plates --core paper`: from the settings to kit.pdf."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from markupsafe import Markup

from fab.core.progress import Progress, stages
from fab.core.result import Result, finished
from fab.core.units import mm
from fab.export.paper.printout import Printout
from fab.geometry.assembly import Slab
from fab.probability.dice.random_walk import odds_table
from fab.products.model import Model
from fab.products.plates.paper import guide
from fab.products.plates.paper.cards import add_cards
from fab.products.plates.paper.guide import FoldingStep, PrintRun
from fab.products.plates.paper.kit import PaperKit
from fab.products.plates.paper.stickers import STICKER_SHARE, stickers_pdf
from fab.products.plates.spec import PlatesSpec
from fab.products.plates.totals import folder_name, totals
from fab.render.page import counted, render
from fab.teaching.comparison import Comparison
from fab.teaching.paper_board import add_boards, board_pages
from fab.teaching.paper_lesson import STUDENT_PAGES, add_key, add_student_sheet, key_pages

KIT = "kit.pdf"
STICKERS = "stickers.pdf"


@dataclass(frozen=True)
class PaperModel(Model):
    kit: PaperKit

    @property
    def odds(self) -> Mapping[str, Fraction]:
        return self.kit.comparison.odds

    @property
    def slabs(self) -> Sequence[Slab]:
        """One cube, with its cards in."""
        return self.kit.example

    @property
    def odds_note(self) -> str:
        return "The chance that the first die wins, with ties rolled again."

    @property
    def picture(self) -> Markup:
        return guide.picture(self.kit.example).tag("A card cube with its number cards in")


def design(spec: PlatesSpec, progress: Progress) -> PaperModel:
    return PaperModel(PaperKit(spec, Comparison(spec)))


def export(model: PaperModel, progress: Progress) -> Result:
    kit, spec, comparison = model.kit, model.kit.spec, model.kit.comparison
    folding, printing, writing = stages(progress, 1, 4, 1)
    folding("Drawing the cube", 0)
    title = "Designer dice on card" + ("" if spec.named else f": {spec.pool.description}")
    steps, runs = guide.folding_steps(kit), _runs(kit)
    files = {KIT: _kit_pdf(kit, title, runs, steps, printing), **comparison.lesson()}
    if spec.stickers:
        files[STICKERS] = stickers_pdf(kit, spec.stickers)
    writing("Writing the report", 0)
    lines, warnings = _summary(kit, runs), [*comparison.warnings, *spec.typeface.warnings]
    page = render(
        "products/plates/paper/report.html",
        title=title,
        warnings=warnings,
        spec=spec,
        comparison=comparison,
        lines=lines,
        runs=runs,
        steps=steps,
        guide=guide,
        odds=odds_table(spec.squares),
    )
    data = {**comparison.data, **totals(spec, kit.cube.size)}
    name = f"{folder_name(spec)}-paper"
    return finished(name, [*comparison.summary, *lines], page, data, files, warnings)


def _runs(kit: PaperKit) -> list[PrintRun]:
    spec = kit.spec
    boards = board_pages(spec.squares, spec.board_count, spec.paper)
    parts = [
        ("Cubes and number cards", len(kit.pages), "once, one-sided, on card of 160 to 200 g/m²"),
        ("Boards and tokens", len(boards), "once, one-sided, on paper or card"),
    ]
    if sheet := kit.comparison.worksheet:
        copies = counted(spec.students, "copy", "copies")
        parts.append(("Student sheet", STUDENT_PAGES, f"{copies} on paper"))
        parts.append(("Teacher's key", key_pages(sheet), "for you alone"))
    runs, last = [], 1  # the guide
    for what, count, how in parts:
        runs.append(PrintRun(what, last + 1, last + count, how))
        last += count
    return runs


def _kit_pdf(
    kit: PaperKit, title: str, runs: list[PrintRun], steps: list[FoldingStep], progress: Progress
) -> bytes:
    spec = kit.spec
    printout = Printout(spec.paper, title, spec.typeface)
    guide.add_guide(printout, title, runs, steps)
    add_cards(printout, kit, progress)
    add_boards(printout, spec.squares, spec.board_count)
    if sheet := kit.comparison.worksheet:
        add_student_sheet(printout, sheet)
        add_key(printout, sheet)
    return printout.pdf()


def _summary(kit: PaperKit, runs: list[PrintRun]) -> list[str]:
    spec = kit.spec
    cards = counted(sum(spec.plates.values()), "number card")
    lines = [
        f"A set of {cards} builds {'these dice all at once' if spec.named else 'any one of them'}.",
        f"Kit for {counted(spec.students, 'student')}: {counted(spec.set_count, 'set')}, "
        f"{counted(spec.core_count, 'cube')} of {mm(kit.cube.size)} and "
        f"{counted(spec.board_count, 'board')}.",
        f"Print {KIT} on {spec.paper} at actual size. Of its {runs[-1].last} pages, "
        f"print {runs[0].pages} on card.",
    ]
    if spec.stickers:
        lines.append(
            f"{STICKERS} has faces {mm(STICKER_SHARE * spec.stickers)} square for blank dice of "
            f"{mm(spec.stickers)}. Print it on whole-sheet labels, in place of the card."
        )
    return lines
