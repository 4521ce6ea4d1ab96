"""Faces as stickers for bought blank dice, to print on a whole-sheet label."""

import math
from collections.abc import Iterator

from fab.export.paper.printout import Printout
from fab.geometry.flat import rectangle
from fab.probability.dice.partitions import CUBE
from fab.products.plates.paper.kit import Bundle, PaperKit
from fab.render.colours import PALETTE, tint

# Of the die's side: the flat of a face, inside its rounded edges or its recess.
STICKER_SHARE = 0.75

_FACE_SHARE = 0.8
_HEADING = 7.0
_GAP = 3.0


def stickers_pdf(kit: PaperKit, die_size: float) -> bytes:
    """Stickers touch, so that straight cuts free them."""
    printout = Printout(kit.spec.paper, "Stickers for blank dice", kit.spec.typeface)
    side = STICKER_SHARE * die_size
    across = min(CUBE, int(printout.width // side))
    columns = int((printout.width + _GAP) // (across * side + _GAP))
    pitch = (printout.width + _GAP) / columns
    column, top = columns - 1, 0.0
    for heading, bundle in _blocks(kit):
        for start in range(0, len(bundle.numbers), across):
            above = _HEADING * (start == 0)
            # A block starts a new column unless all of it fits.
            rows = math.ceil(len(bundle.numbers) / across) if above else 1
            if top < min(above + rows * side, printout.height):
                column, top = (column + 1) % columns, printout.height
                if column == 0:
                    printout.new_page(f"For {die_size:g} mm dice. Print on a whole-sheet label.")
            if above:
                printout.text(heading, (column * pitch, top - above + 1.5), within=pitch - _GAP)
            top -= above + side
            for place, value in enumerate(bundle.numbers[start : start + across]):
                with printout.placed((column * pitch + (place + 0.5) * side, top + side / 2)):
                    printout.fill(rectangle(side, side), tint(bundle.colour, 0.25))
                    printout.stamp(f"face {value}", kit.face(value, _FACE_SHARE * side))
                    printout.stroke(rectangle(side, side), width=0.15)
    return printout.pdf()


def _blocks(kit: PaperKit) -> Iterator[tuple[str, Bundle]]:
    """A sticker stays where it is put, so the dice that all must beat are printed too."""
    for bundle in kit.all_bundles:
        about = "one die" if kit.spec.named else "choose six to make your own die"
        yield f"{bundle.label}: {about}" if bundle.label else about.capitalize(), bundle
    if not kit.spec.named:
        for number, puzzle in enumerate(kit.comparison.puzzles, 1):
            heading = f"For the class: puzzle die {number}"
            yield heading, Bundle("", PALETTE[number], list(puzzle.die))
