"""Draws the pages to print on card: the strips of each cube, and the number cards."""

from shapely import box

from fab.core.progress import Progress
from fab.core.wording import N_, _, pgettext
from fab.export.paper.printout import Printout
from fab.geometry.flat import rectangle
from fab.products.plates.paper.cube import TAB_COLOUR, CardCube
from fab.products.plates.paper.kit import DieKit, PaperKit
from fab.render.colours import text_colour_on, tint

# These end up inside the cube.
_HINTS = (
    N_("1. Fold both coloured lips back, away from you, and crease them hard."),
    N_("2. Bend the strip toward you on the four short lines. These words go inside."),
    N_("3. Lay the two strips across each other, and glue each one's tabs inside the other."),
)
_LABEL_SIZE = 2.4
_OWNER_SIZE = 2.2
_HINT_SIZES = (2.2, 2.0, 1.8, 1.6)
# From the side and from the top of a face to its hint, in mm.
_HINT_MARGIN = 3
_HINT_DROP = 5


def add_cards(printout: Printout, kit: PaperKit, progress: Progress) -> None:
    """Add every card page to the printout."""
    hint_size = _hint_size(printout, kit.cube)
    for number, page in enumerate(kit.pages):
        progress(_("Drawing the cards"), number / len(kit.pages))
        printout.new_page(_("Print on card. Cut on solid lines, fold on dashed ones."))
        if number == 0:
            printout.bookmark(_("Cubes and number cards"))
        for cell, die_kit in page.cubes:
            for middle in kit.strip_middles(cell):
                with printout.placed(middle):
                    _draw_strip(printout, kit.cube, die_kit, hint_size)
        for cell, die_kit, value in page.cards:
            with printout.placed(kit.card_middle(cell)):
                _draw_card(printout, kit, die_kit, value)


def _hint_size(printout: Printout, cube: CardCube) -> float:
    """Return the largest size at which each hint stays on its face of the strip."""
    width, height = cube.size - 2 * _HINT_MARGIN, cube.pocket - _HINT_DROP

    def fits(size: float) -> bool:
        return all(printout.paragraph_height(_(hint), width, size) < height - 1 for hint in _HINTS)

    return next(filter(fits, _HINT_SIZES), _HINT_SIZES[-1])


def _draw_strip(printout: Printout, cube: CardCube, die_kit: DieKit, hint_size: float) -> None:
    size, ink = cube.size, text_colour_on(die_kit.colour)
    for y in cube.lip_middles:
        printout.fill(rectangle(cube.strip[0], cube.lip, (0, y)), TAB_COLOUR)
        printout.fill(rectangle(3 * size, cube.lip, (0, y)), die_kit.colour)
        for way in (-1, 1):
            at = (way * (3 * size + cube.tab) / 2, y - 1)
            printout.text(pgettext("on a tab", "glue"), at, 2, align="centre", within=cube.tab - 2)
        for x in (-size, 0, size):
            at, room = (x, y - _LABEL_SIZE / 2), size - 4
            printout.text(
                die_kit.label, at, _LABEL_SIZE, align="centre", bold=True, colour=ink, within=room
            )
    for x, hint in zip((-size, 0, size), _HINTS, strict=True):
        corner = (x - size / 2 + _HINT_MARGIN, cube.pocket / 2 - _HINT_DROP)
        printout.paragraph(_(hint), corner, size - 2 * _HINT_MARGIN, hint_size)
    # A white ground keeps the lines clear where they cross a dark lip.
    printout.stroke(cube.folds.union(rectangle(*cube.strip).boundary), "#ffffff", 1.0)
    printout.fold(cube.folds)
    printout.stroke(rectangle(*cube.strip))


def _draw_card(printout: Printout, kit: PaperKit, die_kit: DieKit, value: int | None) -> None:
    half = kit.cube.card / 2
    outline = box(-half, -half, half, half)
    if kit.spec.named:
        printout.fill(outline, tint(die_kit.colour, 0.15))
    if value is not None:
        printout.stamp(f"face {value}", kit.face(value, kit.cube.window))
    # Low enough to slip under a lip. A blank card is 0 among pips, so a spare says what it is.
    label = die_kit.label
    if value is None:
        label = pgettext("on a blank card", "{owner} spare", owner=label).strip()
    printout.text(label, (0, 2 - half), _OWNER_SIZE, align="centre", within=2 * half - 4)
    printout.stroke(outline)
