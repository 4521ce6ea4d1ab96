"""Builds the paper kit: kit.pdf, its cut files, any stickers, and the report."""

from collections.abc import Sequence

from markupsafe import Markup

from fab.core.progress import Progress, stages
from fab.core.result import Result, make_result
from fab.core.wording import _, ngettext
from fab.export.paper.printout import Printout
from fab.geometry.assembly import Slab
from fab.products.plates import counts
from fab.products.plates.model import KitModel
from fab.products.plates.paper import guide
from fab.products.plates.paper.cards import add_cards
from fab.products.plates.paper.cutting import make_cut_files
from fab.products.plates.paper.guide import PageRange
from fab.products.plates.paper.kit import PaperKit
from fab.products.plates.paper.stickers import STICKER_SHARE, stickers_pdf
from fab.products.plates.spec import PlatesSpec
from fab.teaching.board.paper import add_boards, board_pages
from fab.teaching.handout_pdf import add_handout
from fab.teaching.student_sheet import make_student_sheet
from fab.teaching.teacher_key import make_teacher_key
from fab.teaching.wording import sentences

KIT = "kit.pdf"
STICKERS = "stickers.pdf"


class PaperModel(KitModel):
    """A kit of card cubes and number cards."""

    def __init__(self, spec: PlatesSpec) -> None:
        super().__init__(spec)
        self.kit = PaperKit(spec, self.comparison)

    @property
    def slabs(self) -> Sequence[Slab]:
        """One cube, with its cards in."""
        return self.kit.example

    @property
    def picture(self) -> Markup:
        return guide.draw_cube(self.kit.example).tag(_("A card cube with its number cards in"))

    def export(self, progress: Progress) -> Result:
        kit, spec, comparison = self.kit, self.spec, self.comparison
        folding, printing, writing = stages(progress, 1, 4, 1)
        folding(_("Drawing the cube"), 0)
        if spec.named:
            title = _("Designer dice on card")
        else:
            title = _("Designer dice on card: sum {total}", total=spec.fixed_sum.total)
        steps, contents = guide.folding_steps(kit), self._contents()
        printout = Printout(spec.paper, title, spec.typeface)
        guide.add_guide(printout, title, contents, steps)
        add_cards(printout, kit, printing)
        add_boards(printout, spec.squares, spec.board_count)
        if lesson := comparison.lesson:
            add_handout(printout, make_student_sheet(lesson))
            add_handout(printout, make_teacher_key(lesson))
        files = {KIT: printout.pdf(), **comparison.lesson_files}
        cut_files = make_cut_files(kit, contents[0].first)
        for cut_file in cut_files:
            files |= cut_file.files
        if spec.stickers:
            files[STICKERS] = stickers_pdf(kit, spec.stickers)
        writing(_("Writing the report"), 0)
        lines, warnings = self._summary(contents), [*comparison.warnings, *spec.typeface.warnings]
        page = self.render_report(
            "products/plates/paper/report.html",
            warnings,
            title=title,
            lines=lines,
            contents=contents,
            steps=steps,
            needs=_(guide.NEEDS),
            fairness=_(guide.FAIRNESS),
            cut_files={file: guide.name_pages(pages) for file, pages in cut_files.items()},
        )
        summary, data = [*comparison.summary, *lines], self.report_data(kit.cube.size)
        return make_result(f"{self.folder_name}-paper", summary, page, data, files, warnings)

    def _contents(self) -> list[PageRange]:
        """Return the parts of kit.pdf that follow its first page, which is the guide."""
        spec, cards = self.spec, self.kit.pages
        boards = board_pages(spec.squares, spec.board_count, spec.paper)
        parts = [
            (
                _("Cubes and number cards"),
                len(cards),
                _("once, one-sided, on card of 160 to 200 g/m²"),
            ),
            (_("Boards and tokens"), len(boards), _("once, one-sided, on paper or card")),
        ]
        if lesson := self.comparison.lesson:
            sheet, key = make_student_sheet(lesson), make_teacher_key(lesson)
            copies = max(spec.students, spec.set_count)
            how = ngettext("{count:,} copy on paper", "{count:,} copies on paper", copies)
            parts.append((sheet.name, len(sheet.pages), how))
            parts.append((key.name, len(key.pages), _("for you alone")))
        contents, last = [], 1
        for what, count, how in parts:
            contents.append(PageRange(what, last + 1, last + count, how))
            last += count
        return contents

    def _summary(self, contents: list[PageRange]) -> list[str]:
        spec, cards = self.spec, sum(self.spec.plates.values())
        held = (
            counts.sets(spec.set_count),
            counts.cubes(spec.core_count, self.kit.cube.size),
            counts.boards(spec.board_count),
        )
        lines = [
            _("A set of {count:,} number cards builds these dice all at once.", count=cards)
            if spec.named
            else _("A set of {count:,} number cards builds any one of them.", count=cards),
            self.describe_kit(held),
            self._describe_printing(contents),
            _("Cut them by hand, or on a Cricut or a Silhouette with the SVG or DXF files."),
        ]
        if spec.stickers:
            stickers = _(
                "{file} has faces {side:mm} square for blank dice of {size:mm}. Print it on "
                "whole-sheet labels, in place of the card.",
                file=STICKERS,
                side=STICKER_SHARE * spec.stickers,
                size=spec.stickers,
            )
            lines.append(stickers)
        return lines

    def _describe_printing(self, contents: list[PageRange]) -> str:
        first, last, pages = contents[0].first, contents[0].last, contents[-1].last
        return sentences(
            _("Print {file} on {paper} at actual size.", file=KIT, paper=self.spec.paper),
            _("Of its {pages} pages, print page {page} on card.", pages=pages, page=first)
            if first == last
            else _(
                "Of its {pages} pages, print pages {first}-{last} on card.",
                pages=pages,
                first=first,
                last=last,
            ),
        )
