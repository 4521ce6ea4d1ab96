"""Draws the faces as stickers for bought blank dice, to print on a whole-sheet label."""

import math
from collections.abc import Iterator

from fab.core.wording import _, labelled
from fab.export.paper.printout import Printout
from fab.geometry.flat import rectangle
from fab.probability.dice.fixed_sum import CUBE_FACES
from fab.products.plates.paper.kit import DieKit, PaperKit
from fab.render.colours import PALETTE, tint

# Of the die's side: the flat of a face, inside its rounded edges or its recess.
STICKER_SHARE = 0.75

_FACE_SHARE = 0.8
_HEADING = 7.0
_GAP = 3.0


def stickers_pdf(kit: PaperKit, die_size: float) -> bytes:
    """Return the PDF for dice of `die_size` mm. Stickers touch, so that straight cuts free them."""
    printout = Printout(kit.spec.paper, _("Stickers for blank dice"), kit.spec.typeface)
    caption = _("For {size:g} mm dice. Print on a whole-sheet label.", size=die_size)
    side = STICKER_SHARE * die_size
    across = min(CUBE_FACES, int(printout.width // side))
    columns = int((printout.width + _GAP) // (across * side + _GAP))
    pitch = (printout.width + _GAP) / columns
    column, top = columns - 1, 0.0
    for heading, die_kit in _blocks(kit):
        for start in range(0, len(die_kit.numbers), across):
            above = _HEADING * (start == 0)
            # A block starts a new column unless all of it fits.
            rows = math.ceil(len(die_kit.numbers) / across) if above else 1
            if top < min(above + rows * side, printout.height):
                column, top = (column + 1) % columns, printout.height
                if column == 0:
                    printout.new_page(caption)
            if above:
                printout.text(heading, (column * pitch, top - above + 1.5), within=pitch - _GAP)
            top -= above + side
            for place, value in enumerate(die_kit.numbers[start : start + across]):
                with printout.placed((column * pitch + (place + 0.5) * side, top + side / 2)):
                    printout.fill(rectangle(side, side), tint(die_kit.colour, 0.25))
                    printout.stamp(f"face {value}", kit.face(value, _FACE_SHARE * side))
                    printout.stroke(rectangle(side, side), width=0.15)
    return printout.pdf()


def _blocks(kit: PaperKit) -> Iterator[tuple[str, DieKit]]:
    """Yield each block's heading and stickers. Each puzzle die has a block of its own."""
    for die_kit in kit.all_die_kits:
        about = _("One die") if kit.spec.named else _("Choose six to make your own die")
        yield labelled(die_kit.label, about) if die_kit.label else about, die_kit
    if not kit.spec.named and kit.comparison.lesson:
        for number, puzzle in enumerate(kit.comparison.lesson.puzzles, 1):
            heading = _("For the class: puzzle die {number}", number=number)
            yield heading, DieKit("", PALETTE[number], list(puzzle.die))
