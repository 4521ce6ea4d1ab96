"""A spinner to print on one sheet of card: the same sectors and odds, with no laser."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import shapely
from markupsafe import Markup
from shapely import Polygon, affinity

from fab.core.progress import Progress
from fab.core.result import Result
from fab.core.units import mm
from fab.core.wording import N_, _
from fab.export.paper.sizes import printable
from fab.geometry.flat import Point, circle
from fab.products.wheel.face.bounds import FaceBounds
from fab.products.wheel.face.layout import RIM, lay_out_face
from fab.products.wheel.face.model import FaceModel
from fab.products.wheel.game.report import GameReport
from fab.products.wheel.shapes import tube
from fab.products.wheel.spec import WheelSpec
from fab.render.colours import INK, WHITE
from fab.render.page import render

if TYPE_CHECKING:
    from fab.export.paper.cut_files import CutFile
    from fab.export.paper.printout import Printout

# What a hole punch makes: loose on a split pin's legs, and smaller than its head.
HOLE = 5.5
_BORDER = 3.0
# Small enough that a paper clip reaches past a title, into the sectors.
_HUB, _HUB_WITH_LOGO = 6.0, 9.0
_WASHER = 15.0
# The arrow's point, as a share of the radius: well into the sectors, and short of most words.
_REACH = 0.55
_ARROW = "#c8372d"
# Under the dial: the arrow and the washers, and then the steps.
_GAP = 4.0
_PARTS_HEIGHT = 20.0
_STEPS_HEIGHT = 42.0
_STEPS = (
    N_(
        "With a paper clip: lay one end over the centre, stand a pencil in it on the dot, and "
        "flick."
    ),
    N_(
        "With a split pin: cut out the arrow and both washers, and punch their holes. Push the pin "
        "through the arrow, the washers and the dial's centre. Open its legs, leaving the arrow "
        "loose."
    ),
    N_(
        "Keep the card flat and level, and flick hard enough for several turns. On a line, spin "
        "again."
    ),
)
# The sizes to try for the steps, as shares of the usual one.
_TEXT_SCALES = (1.0, 0.95, 0.9, 0.85, 0.8, 0.75)


@dataclass(frozen=True)
class CardSpinner(FaceModel):
    """A face to print on card, with an arrow to cut out."""

    def export(self, progress: Progress) -> Result:
        spec, cut_file = self.face.spec, self._cut_file()
        summary = [
            _(
                "A card spinner with {sectors} sectors, {diameter} across.",
                sectors=len(spec.wedges),
                diameter=mm(2 * self._radius, 0),
            ),
            _(
                "Print spinner.pdf on {paper} card. It takes a split pin, or a pencil and a paper "
                "clip.",
                paper=spec.paper,
            ),
            _("A Cricut can cut it out with spinner.svg, and a Silhouette with spinner.dxf."),
        ]
        steps = list(map(_, _STEPS))
        guide = render(
            "products/wheel/face/card.html", paper=spec.paper, steps=steps, cut_file=cut_file
        )
        files = {"spinner.pdf": self._pdf(), **cut_file.files}
        return self._result("wheel-card", summary, {_("Making it"): Markup(guide)}, files)

    @property
    def _radius(self) -> float:
        return self.face.field + _BORDER

    @property
    def _centre(self) -> Point:
        """Where the dial's centre lies on the page."""
        width, height = printable(self.face.spec.paper)
        return width / 2, height - self._radius

    @property
    def _parts(self) -> list[Polygon]:
        """The arrow and then the washers, where they lie on the page."""
        (x, y), reach = self._centre, _REACH * self._radius
        y -= self._radius + _GAP + _PARTS_HEIGHT / 2
        apart, washer = reach + _GAP + _WASHER / 2, tube(_WASHER, HOLE)
        washers = [affinity.translate(washer, x + side * apart, y) for side in (-1, 1)]
        return [affinity.translate(arrow(reach), x, y), *washers]

    def _cut_file(self) -> CutFile:
        """The dial gets no hole, since one that missed the printed centre would change the odds."""
        from fab.export.paper.cut_files import CutFile

        dial = circle(2 * self._radius, self._centre)
        return CutFile("spinner", self.face.spec.paper, shapely.MultiPolygon([dial, *self._parts]))

    def _pdf(self) -> bytes:
        from fab.export.paper.printout import Printout

        spec, parts = self.face.spec, self._parts
        printout = Printout(spec.paper, self.game.title, spec.typeface)
        printout.new_page(_("Card spinner"))
        with printout.placed(self._centre):
            self._print_dial(printout, self._radius)
        printout.fill(parts[0], _ARROW)
        printout.stroke(shapely.MultiPolygon(parts))
        top = printout.height - 2 * (self._radius + _GAP) - _PARTS_HEIGHT
        _print_steps(printout, [*map(_, _STEPS), *self.game.rules], top)
        return printout.pdf()

    def _print_dial(self, printout: Printout, radius: float) -> None:
        from fab.export.paper.artwork import print_artwork
        from fab.products.wheel.face.printing import print_face

        print_face(printout, self.face, circle(2 * radius))
        printout.fill(tube(2 * radius, 2 * self.face.field), RIM)
        if self.face.logo:
            print_artwork(printout, self.face.logo)
        printout.fill(circle(3), WHITE)
        printout.fill(circle(1.6), INK)


def _print_steps(printout: Printout, steps: list[str], top: float) -> None:
    """Print them from `top` down, in the largest letters that keep them off the footer."""
    from fab.export.paper.printout import BODY_TEXT, LEADING

    def height(size: float) -> float:
        lines = sum(len(printout.wrapped(step, printout.width, size)) for step in steps)
        return size + (lines - 1) * LEADING * size + len(steps) - 1

    sizes = [scale * BODY_TEXT for scale in _TEXT_SCALES]
    size = next((size for size in sizes if height(size) <= top), sizes[-1])
    for step in steps:
        top = printout.paragraph(step, (0, top), printout.width, size) - 1


def design(spec: WheelSpec) -> CardSpinner:
    """Design a spinner as large as the page allows, unless `diameter` is smaller."""
    width, height = printable(spec.paper)
    diameter = min(spec.diameter, width, height - 2 * _GAP - _PARTS_HEIGHT - _STEPS_HEIGHT)
    rim = diameter / 2 - _BORDER
    room = FaceBounds(hub=_HUB_WITH_LOGO if spec.logo else _HUB, rim=rim, paper=rim, holes=())
    return CardSpinner(GameReport(spec), lay_out_face(spec, room, diameter))


def arrow(reach: float) -> Polygon:
    """Return an arrow that points `reach` mm along x, with its hole on the origin.

    Its tail's length is found by bisection so that it balances on the hole, and favours no side.
    """
    shaft, barb, head = 5.5, 9.5, 16.0
    half = [(reach, 0), (reach - head, barb), (reach - head, shaft)]

    def with_tail(length: float) -> Polygon:
        upper = [*half, (head - length, shaft), (head / 2 - length, barb), (-length, barb)]
        return Polygon([*upper, *((x, -y) for x, y in reversed(upper[1:]))])

    short, long = head, 2 * reach
    while long - short > 1e-3:
        length = (short + long) / 2
        short, long = (length, long) if with_tail(length).centroid.x > 0 else (short, length)
    return with_tail(long).difference(circle(HOLE))
