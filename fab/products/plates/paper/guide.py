"""The guide on the first page of kit.pdf and in the report: what to print, and how to fold."""

from collections.abc import Sequence
from dataclasses import dataclass

from fab.core.wording import N_, _, labelled
from fab.export.paper.printout import BODY_TEXT, LEADING, Printout
from fab.geometry.assembly import Slab
from fab.products.plates.paper.kit import PaperKit
from fab.render.raster import Picture, draw_slabs
from fab.render.view import View

NEEDS = N_(
    "You need scissors or a paper trimmer, a glue stick, and a ruler and an empty ballpoint to "
    "score the dashed lines. Cut on solid lines and fold on dashed ones."
)
FAIRNESS = N_(
    "A cube folded by hand is only roughly fair. Shake it in your hands, and let it tumble. The "
    "grids give the exact odds; the rolls only show them."
)

_VIEW = View(32, 26)
_PIXELS = 520
_PICTURE_WIDTH = 62.0


@dataclass(frozen=True)
class FoldingStep:
    title: str
    words: str
    picture: Picture


@dataclass(frozen=True)
class PageRange:
    """One part of kit.pdf: what it is, its pages counted from 1, and how to print them."""

    what: str
    first: int
    last: int
    how: str

    @property
    def heading(self) -> str:
        if self.first == self.last:
            return _("Page {number}", number=self.first)
        return _("Pages {first}-{last}", first=self.first, last=self.last)


def name_pages(numbers: Sequence[int]) -> str:
    """Write `page 2`, `pages 2-16` or `pages 2, 4, 6`, for numbers in rising order."""
    first, last = numbers[0], numbers[-1]
    if first == last:
        return _("page {number}", number=first)
    if len(numbers) == last - first + 1:
        return _("pages {first}-{last}", first=first, last=last)
    return _("pages {numbers:list}", numbers=numbers)


def folding_steps(kit: PaperKit) -> list[FoldingStep]:
    """Return the steps that make a cube, each with a picture."""
    cube, colour = kit.cube, next(kit.die_kits()).colour
    tube = cube.bent(colour, upper=True) + cube.bent(colour, lids_open=True)
    steps: list[tuple[str, str, list[Slab]]] = [
        (
            _("Fold the lips"),
            _(
                "Cut out the two strips. Fold the coloured lips back onto the plain side, and "
                "crease them hard. Do not glue them."
            ),
            cube.straight(colour),
        ),
        (
            _("Bend each strip into a U"),
            _("Bend it on the four short lines, with the lips outside and the words inside."),
            cube.bent(colour),
        ),
        (
            _("Glue one across the other"),
            _(
                "Put glue on the outside of one strip's two tabs. Stand it across the middle of "
                "the other strip to make a square tube, and press the tabs down from inside."
            ),
            tube,
        ),
        (
            _("Close the two lids"),
            _(
                "Put glue on the other two tabs and tuck them into the tube, as you would shut a "
                "box. Hold it square for a minute."
            ),
            cube.closed(colour),
        ),
        (
            _("Put in six cards"),
            _(
                "Slide a card's edge under one lip, bow the card a little, and tuck its other edge "
                "under the other lip. To change it, lift an open edge with a fingernail."
            ),
            kit.example,
        ),
    ]
    return [FoldingStep(title, words, draw_cube(slabs)) for title, words, slabs in steps]


def draw_cube(slabs: list[Slab]) -> Picture:
    return draw_slabs(slabs, _VIEW, _PIXELS)


def add_guide(
    printout: Printout, title: str, contents: list[PageRange], steps: list[FoldingStep]
) -> None:
    """Add the guide's page to the printout."""
    printout.new_page(_("Made by fab"))
    printout.bookmark(_("What to print, and how to make a cube"))
    width, top = printout.width, printout.height - 6
    printout.text(title, (0, top), 6, bold=True, within=width)
    top -= 3
    for part in contents:
        top -= 5.2
        printout.text(part.heading, (0, top), bold=True, within=26)
        printout.text(f"{labelled(part.what, part.how)}.", (28, top), within=width - 28)
    top = printout.paragraph(_(NEEDS), (0, top - 5), width) - 1
    foot = len(printout.wrapped(_(FAIRNESS), width)) * LEADING * BODY_TEXT + 2
    row = (top - foot) / len(steps)
    left = _PICTURE_WIDTH + 6
    for number, step in enumerate(steps, 1):
        drawn, middle = step.picture, top - row / 2
        scale = min(_PICTURE_WIDTH / drawn.width, (row - 3) / drawn.height)
        x, y = scale * drawn.width / 2, scale * drawn.height / 2
        with printout.placed((_PICTURE_WIDTH / 2, middle)):
            printout.image(drawn.png, (-x, -y, x, y))
        printout.text(f"{number}. {step.title}", (left, middle + 6), 3.2, bold=True)
        printout.paragraph(step.words, (left, middle + 3), width - left)
        top -= row
    printout.paragraph(_(FAIRNESS), (0, top - 1), width)
