"""Written sheets, read back by svgelements, and the rules that every one of them must keep."""

import io
import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
import svgelements
from shapely import Point, Polygon

from fab.export.laser.job import lay_out
from fab.export.laser.spec import LaserSpec

PIXELS_PER_MM = 96 / 25.4


@dataclass
class Read:
    """A sheet in mm with y up. `cuts` is the area inside each cut, in the file's order.

    groups: the operations in each group, by its id. lines: every cut, open or closed.
    """

    size: tuple
    order: str = ""
    fills: list = field(default_factory=list)
    scores: list = field(default_factory=list)
    cuts: list = field(default_factory=list)
    circles: list = field(default_factory=list)
    groups: dict = field(default_factory=dict)
    lines: list = field(default_factory=list)

    @cached_property
    def around(self):
        """For each cut, the indices of the cuts that enclose it."""
        outer, inner = shapely.STRtree(self.cuts).query(self.cuts, predicate="contains")
        return [[o for o in outer[inner == i] if o != i] for i in range(len(self.cuts))]

    @cached_property
    def paths(self):
        """Each part as the beam goes round it: an outline, less the cuts just inside it."""
        around = self.around
        holes = {i: [] for i, outer in enumerate(around) if len(outer) % 2 == 0}
        for i, outer in enumerate(around):
            if i not in holes:
                holes[max(outer, key=lambda o: len(around[o]))].append(self.cuts[i].exterior)
        return [Polygon(self.cuts[i].exterior, inside) for i, inside in holes.items()]

    def parts(self, kerf):
        """What is left once a beam of this width has followed the cuts."""
        return [path.buffer(-kerf / 2, join_style="mitre") for path in self.paths]

    def check(self, kerf=0.0, web=0.0):
        assert len(self.lines) == len(self.cuts), "an open cut"
        assert all(re.fullmatch("e*s*c?", order) for order in self.groups.values())
        assert shapely.is_valid(self.cuts).all()
        lines = shapely.get_exterior_ring(self.cuts)
        near = shapely.STRtree(lines).query(lines, predicate="dwithin", distance=0.97)
        assert (near[0] == near[1]).all(), "two cuts cross, coincide or crowd each other"
        bed = shapely.box(2.99, 2.99, self.size[0] - 2.99, self.size[1] - 2.99)
        assert shapely.covers(bed, [*self.cuts, *self.scores, *self.fills]).all()
        assert all(o > i for i, outer in enumerate(self.around) for o in outer), "drops early"
        one, other = shapely.STRtree(self.fills).query(np.array(self.fills, object), "overlaps")
        assert not len(one), f"engravings {one} and {other} overlap"
        for part in self.parts(kerf) if web else ():
            cores = shapely.get_parts(part.buffer(0.03 - web / 2))
            (core,) = [core for core in cores if core.area > 1]
            assert len(core.interiors) == len(part.interiors)


def read_svg(content, cut="#ff0000", score="#0000ff", engrave="#000000"):
    root = ElementTree.fromstring(content)
    assert {node.tag.split("}")[1] for node in root.iter()} <= {"svg", "g", "path"}
    assert not {name for node in root.iter() for name in node.attrib} & {
        *("class", "style", "clip-path", "mask", "transform")
    }
    width, height = (root.get(side).removesuffix("mm") for side in ("width", "height"))
    assert root.get("width").endswith("mm")
    assert root.get("viewBox") == f"0 0 {width} {height}"
    sheet = Read((float(width), float(height)))
    svg = svgelements.SVG.parse(io.BytesIO(content), reify=False)
    assert svg.width / PIXELS_PER_MM == pytest.approx(sheet.size[0], abs=0.01)
    for shape in svg.elements(lambda element: isinstance(element, svgelements.Shape)):
        lines = []
        for subpath in shape.as_subpaths():
            steps = list(subpath)
            points = [(step.end.x, step.end.y) for step in steps]
            if isinstance(steps[1], svgelements.Arc):
                arcs = steps[1:-1]
                (x, y), radius = arcs[0].center, arcs[0].rx
                assert max(abs(arc.center - arcs[0].center) for arc in arcs) < 0.001
                assert sum(arc.sweep for arc in arcs) == pytest.approx(2 * np.pi)
                sheet.circles.append((x, sheet.size[1] - y, radius))
                points = shapely.get_coordinates(Point(x, y).buffer(radius, quad_segs=128))
            lines.append(np.multiply(points, (1, -1)) + np.array([0, sheet.size[1]]))
        if shape.fill.value is not None:
            assert (shape.fill.hex, shape.stroke.value) == (engrave, None)
            sheet.order += "e"
            sheet.fills.append(
                shapely.build_area(shapely.multilinestrings(list(map(shapely.linestrings, lines))))
            )
        elif shape.stroke.hex == score:
            sheet.order += "s"
            sheet.scores += map(shapely.linestrings, lines)
        else:
            assert shape.stroke.hex == cut
            sheet.order += "c"
            sheet.cuts += [shapely.polygons(line) for line in lines if (line[0] == line[-1]).all()]
            sheet.lines += map(shapely.linestrings, lines)
    orders = iter(sheet.order)
    sheet.groups = {group.get("id"): "".join(next(orders) for _ in group) for group in root}
    assert len(sheet.groups) == len(root)
    return sheet


@pytest.fixture(scope="session")
def read():
    """Tests share the reading of each file, so they must not change it."""
    return lru_cache(maxsize=8)(read_svg)


@pytest.fixture(scope="session")
def job():
    """`job(parts, bed="300x200")` lays parts out with these config keys."""
    return lambda parts, shared_cuts=False, **keys: lay_out(
        parts, LaserSpec.model_validate(keys), shared_cuts=shared_cuts
    )


@pytest.fixture(scope="session")
def cut(job):
    """Like `job`, but gives the SVG sheets, read back and checked."""

    def sheets(parts, **keys):
        files = job(parts, **keys).files
        found = [read_svg(files[name]) for name in files if name.endswith(".svg")]
        for sheet in found:
            sheet.check()
        return found

    return sheets
