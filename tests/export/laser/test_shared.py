"""Shared cuts, holding tabs and the first sheet, judged by burning the written lines away."""

import io
import random
from collections import Counter

import ezdxf
import numpy as np
import pytest
import shapely
from pypdf import PdfReader
from shapely import LineString, affinity

from fab.export.laser.common_cuts import CutGraph
from fab.export.laser.job import reference_hours
from fab.export.laser.parts import Part, Stock
from fab.export.laser.spec import LaserSpec
from fab.geometry.flat import circle, rectangle
from problems import refused

PLY = Stock("plywood", 3)
PLATE = Part("plate", rectangle(30, 20), PLY, copies=12)


def burnt(sheet, kerf, lines=None):
    """The pieces that fall out of the sheet."""
    beam = shapely.buffer(sheet.lines if lines is None else lines, kerf / 2, quad_segs=4)
    left = shapely.get_parts(shapely.box(0, 0, *sheet.size) - shapely.union_all(beam))
    return [piece for piece in left if piece.bounds[0] > 0]


def sheets_of(made, read):
    return [read(content) for name, content in made.files.items() if name.endswith(".svg")]


def mixed(seed):
    """Boxy parts with notches, holes and round corners, and some that share nothing."""
    pick = random.Random(seed)
    parts = []
    for number in range(pick.randint(2, 5)):
        a, b = pick.uniform(18, 60), pick.uniform(18, 60)
        shapes = [
            rectangle(a, b),
            rectangle(a, b, corner=2.5),
            rectangle(a, b) - rectangle(6, 8, (2, b / 2)) - circle(4),
            rectangle(a, b) | rectangle(a + 6, 7),
            rectangle(a, b) - rectangle(9, 0.2, (0, b / 2)),
            rectangle(a, b) - rectangle(a - 6, b - 6),
            circle(a / 2),
        ]
        shape, copies = shapes[(seed + 3 * number) % len(shapes)], pick.randint(1, 8)
        shape = affinity.translate(shape, pick.random(), pick.random())
        grain, first = pick.choice([None, None, 0, 90]), pick.randint(0, 1)
        parts.append(Part(f"part {number}", shape, PLY, copies=copies, grain=grain, first=first))
    return parts


def test_a_block_of_plates_takes_each_grid_line_once(job, read):
    made = job([PLATE], shared_cuts=True, bed="128x100", format="svg,dxf,pdf")
    sheet = read(made.files["sheet-01.svg"])
    # Four columns and three rows, or the same turned: a rim, and five lines across it.
    length = 4 * 4 * 30.2 + 5 * 3 * 20.2
    assert shapely.length(sheet.lines).sum() in (
        pytest.approx(length),
        pytest.approx(3 * 5 * 30.2 + 4 * 4 * 20.2),
    )
    assert len(sheet.lines) == 6
    assert made.cut_length == pytest.approx(shapely.length(sheet.lines).sum())
    cuts = ezdxf.read(io.StringIO(made.files["sheet-01.dxf"].decode())).query('*[layer=="CUT"]')
    assert [cut.closed for cut in cuts] == [line.is_closed for line in sheet.lines]
    steps = PdfReader(io.BytesIO(made.files["sheet-01.pdf"])).pages[0].get_contents().operations
    operators = b" ".join(operator for _, operator in steps).split(b"RG")[-1].split()
    assert (operators.count(b"S"), operators.count(b"h")) == (6, 1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(7))
def test_every_part_comes_free_at_true_size_once_and_never_early(job, read, seed):
    parts, kerf = mixed(seed), (0.2, 0.13, 0.35)[seed % 3]
    made = job(parts, shared_cuts=True, bed="230 mm x 6 1/16 in", material={"kerf": kerf})
    assert made.first_sheets in ([], ["sheet-01"])
    fallen = []
    for sheet in sheets_of(made, read):
        fallen += burnt(sheet, kerf)
        whole = shapely.union_all(sheet.lines)
        assert whole.length == pytest.approx(shapely.length(sheet.lines).sum(), abs=0.01)
        assert shapely.is_simple(sheet.lines).all()
        for done in range(1, len(sheet.lines)):
            cut = shapely.get_parts(shapely.union_all(sheet.lines[:done]))
            loose = shapely.buffer(shapely.get_parts(shapely.polygonize(cut)), -0.01)
            assert not shapely.intersects(loose, shapely.MultiLineString(sheet.lines[done:])).any()
    for part in parts:
        same = [
            piece
            for piece in fallen
            if abs(piece.area - part.shape.area) < 0.004 * part.shape.length
            and abs(piece.length - part.shape.length) < 0.5
        ]
        assert len(same) == part.copies


def test_a_side_with_a_notch_shallower_than_the_kerf_is_not_shared(job, read):
    notched = Part("key", rectangle(30, 30) - rectangle(20, 0.2, (0, 15)), PLY, copies=9, grain=0)
    (sheet,) = sheets_of(job([notched], shared_cuts=True), read)
    rims = shapely.get_parts(shapely.union_all(sheet.cuts))
    assert [rim.bounds[3] - rim.bounds[1] for rim in rims] == pytest.approx([30.2] * len(rims))
    assert len(rims) < 9


@pytest.mark.parametrize("narrower", [0.002, 0.1])
def test_a_slightly_narrower_part_is_not_set_just_short_of_the_next_column(job, read, narrower):
    sizes = {"wide": (40, 60), "narrow": (40 - narrower, 30), "tall": (12, 93)}
    parts = [Part(name, rectangle(*size), PLY, grain=0) for name, size in sizes.items()]
    (sheet,) = sheets_of(job(parts, shared_cuts=True, bed="100x100"), read)
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(sheet.lines)]))
    assert len(faces) == 3
    wood = shapely.union_all(faces)
    slits = wood.buffer(0.09, join_style="mitre").buffer(-0.09, join_style="mitre") - wood
    assert slits.area < 0.001


def test_a_few_tiles_need_only_an_offcut_but_leave_room_for_a_large_part(job):
    plates = Part("plate", rectangle(32, 32), PLY, copies=20)
    assert max(job([plates], shared_cuts=True).data["sheets"][0]["used"]) < 200
    assert len(job([plates, Part("disc", circle(150), PLY)], True, machine="k40").entries) == 1


SPOILT = {
    "a line left out": (lambda cuts: cuts[1:], "part-not-freed"),
    "a line that stops short": (lambda cuts: [cuts[0][:-1], *cuts[1:]], "part-not-freed"),
    "a line astray": (lambda cuts: [cuts[0] + 0.1, *cuts[1:]], "part-not-freed"),
    "a nick in a part": (
        lambda cuts: [np.add(cuts[0][1], [(0, 0), (2, 3)]), *cuts],
        "part-not-freed",
    ),
    "a line twice": (lambda cuts: [cuts[0][::-1], *cuts], "double-cut"),
    "a line nearly twice": (lambda cuts: [cuts[0] + 0.01, *cuts], "double-cut"),
}


@pytest.mark.parametrize(("spoil", "code"), SPOILT.values(), ids=SPOILT)
def test_the_check_catches_wrong_shared_cuts(job, monkeypatch, spoil, code):
    cuts = CutGraph.cuts
    monkeypatch.setattr(CutGraph, "cuts", lambda graph: spoil(cuts(graph)))
    with refused(code, sheet="sheet-01"):
        job([PLATE], shared_cuts=True, bed="128x100")


@pytest.mark.slow
@pytest.mark.parametrize("shared_cuts", [False, True])
def test_the_first_sheet_holds_what_asks_for_it(job, shared_cuts):
    parts = [
        Part(f"plate {n}", rectangle(30, 30), PLY, copies=40, first=n % 3 + 1) for n in range(4)
    ]
    parts += [Part("wall", rectangle(50, 44), PLY, copies=30, first=6)]
    parts += [Part("token", circle(20), PLY, copies=9, first=2)]
    made = job(parts, shared_cuts, machine="k40")
    assert made.first_sheets == ["sheet-01"]
    assert all(made.entries[0].contents[part.name] >= part.first for part in parts)
    total = sum((Counter(entry.contents) for entry in made.entries), Counter())
    assert total == {part.name: part.copies for part in parts}


@pytest.mark.parametrize("shared_cuts", [False, True])
def test_first_parts_that_outgrow_a_sheet_take_the_next(job, shared_cuts):
    parts = [
        Part("plate", rectangle(60, 60), PLY, copies=4),
        Part("wall", rectangle(45, 45), PLY, copies=6, first=6),
    ]
    assert job(parts, shared_cuts, bed="102x102").first_sheets == ["sheet-01", "sheet-02"]


def test_the_reference_hours_are_the_sum_of_their_terms(job):
    line = LineString([(-100, 50), (100, 50)])
    slab = [Part("slab", rectangle(293, 193), PLY, rectangle(50, 10), line)]
    seconds = 2 * (293.2 + 193.2) / 12 + 200 / 40 + 2 * 0.5 + 100 * (50 / 250 + 0.08)
    assert job(slab, machine="k40").reference_hours == pytest.approx(seconds / 3600, rel=0.002)
    spec = LaserSpec.model_validate({"machine": "k40"})
    assert reference_hours([PLATE], spec, True) == job([PLATE], True, machine="k40").reference_hours


@pytest.mark.slow
@pytest.mark.parametrize("shared_cuts", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_tabs_hold_every_part_in_the_sheet(job, read, seed, shared_cuts):
    parts = [*mixed(seed), Part("ring", circle(90) - circle(76), PLY)]
    plain, tabbed = (job(parts, shared_cuts, bed="230x160", tabs=tabs) for tabs in (0, 0.5))
    for entry, sheet in zip(plain.entries, sheets_of(tabbed, read), strict=True):
        wood = shapely.point_on_surface(entry.sheet.paths)
        assert not any(shapely.contains(piece, wood).any() for piece in burnt(sheet, 0.2))
        cut = shapely.union_all(shapely.buffer(sheet.lines, 0.1))
        bridges = shapely.union_all(read(entry.files[f"{entry.sheet.name}.svg"]).lines) - cut
        bridges = shapely.get_parts(shapely.line_merge(bridges))
        assert shapely.length(bridges) == pytest.approx(0.5, abs=0.02)
        assert all(shapely.dwithin(path, bridges, 0.01).sum() >= 2 for path in entry.sheet.paths)


def test_tabs_keep_out_of_slots_and_off_corners(job, read):
    comb = rectangle(60, 40) - shapely.union_all([rectangle(6, 60, (x, 20)) for x in (-15, 0, 15)])
    (sheet,) = sheets_of(job([Part("comb", comb, PLY)], tabs=1), read)
    hull = shapely.MultiLineString(sheet.lines).convex_hull
    ends = shapely.get_parts(shapely.boundary(sheet.lines))
    assert len(ends) == 4
    assert shapely.dwithin(hull.exterior, ends, 0.01).all()
    assert not shapely.dwithin(shapely.MultiPoint(hull.envelope.exterior.coords), ends, 1).any()
