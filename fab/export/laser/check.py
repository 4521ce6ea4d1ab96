"""The check before writing: every fault that would ruin a sheet, by part and by key."""

from dataclasses import replace

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.units import mm
from fab.core.wording import quoted
from fab.export.laser.common_cuts import PLACES
from fab.export.laser.kerf import beam_path
from fab.export.laser.parts import Part
from fab.export.laser.rotations import Size, fits
from fab.export.laser.sheet import Sheet, placed, traced
from fab.geometry.flat import polygons

# Cuts nearer than this burn the same wood twice.
_SAME_LINE = 0.02
# Cuts that stay that near for longer than this run along each other; others just cross.
_LONGEST_CROSSING = 1.0
# What chords and rounding may take from a length that was drawn exactly at a limit.
_ROUNDING = 0.02
# A sharp tip is harmless; a finger that stays too thin for this many webs is not.
_TIP_WEBS = 4
# A mark may run this far past an edge, into the kerf or the gap.
_OVERRUN = 0.3
# How far, on average, the cuts round a part may lie from where they belong.
_TRUE_SIZE = 0.005


def fault(part: Part, message: str, key: str | None = None) -> InputError:
    return InputError(f"the part {quoted(part.name)} {message}", key=key or part.key)


def check_shape(part: Part) -> None:
    """Cuts that are open, crossing or doubled, and webs that are too thin."""
    for shape in (part.shape, part.finished):
        _check_cuts(part, shape)
    web = part.stock.thinnest_web
    if not _sturdy(part.finished, web - _ROUNDING):
        raise fault(
            part,
            f"has a web under {mm(web)} wide, which would char or snap in "
            f"{mm(part.stock.thickness)} stock: change this setting to leave more wood, or use "
            "thinner stock",
        )
    if part.stock.router:
        _check_reach(part, part.stock.router.mill)


def _check_cuts(part: Part, shape: Polygon) -> None:
    if not isinstance(shape, Polygon) or shape.is_empty:
        raise fault(part, "is not one piece with a closed outline: change this setting")
    rings = shapely.get_rings(shape)
    for one, other in _near(rings, _SAME_LINE):
        shared = rings[one].intersection(rings[other].buffer(_SAME_LINE))
        if shared.length > _LONGEST_CROSSING:
            raise fault(part, "would be cut twice along one line: change this setting")
    if not shape.is_valid:
        raise fault(part, "has cuts that cross: change this setting to make room for them")


def _sturdy(shape: Polygon, web: float) -> bool:
    """Whether paring half a web from every edge leaves one piece, with all its holes and limbs."""
    if _near(shapely.get_rings(shape), web):
        return False
    cores = polygons(shape.buffer(-web / 2, quad_segs=4))
    # Paring a narrow tip can leave specks; they are judged with the tip.
    cores = [core for core in cores if core.area > web * web / 10]
    if len(cores) != 1:
        return False
    shapely.prepare(cores[0])
    corners = shapely.points(shapely.get_coordinates(shape))
    return bool(shapely.dwithin(cores[0], corners, _TIP_WEBS * web).all())


def _check_reach(part: Part, mill: float) -> None:
    """The mill must get into every hole and slot."""
    radius = mill / 2 - _ROUNDING
    left = part.finished.buffer(radius).buffer(-radius).difference(part.finished)
    if not left.buffer(-mill / 10).is_empty:
        raise fault(
            part, f"has a hole or slot too narrow for a {mm(mill)} end mill: use a smaller mill"
        )


def check_path(part: Part, path: Polygon | None, kerf: float, room: Size) -> Polygon:
    """The beam's path, if it follows the part and fits on the bed."""
    if path is None or not path.is_valid:
        message = f"has a hole or slot narrower than the {mm(kerf)} kerf: measure the kerf again"
        raise fault(part, f"{message} with `fab coupon`", "material.kerf")
    if beam_path(path, _SAME_LINE) is None:
        message = "has a slit so near the width of the kerf that it would be cut twice"
        raise fault(part, f"{message}: measure the kerf again with `fab coupon`", "material.kerf")
    if not fits(path, room):
        left, bottom, right, top = path.bounds
        raise fault(
            part,
            f"is {right - left:.0f} x {top - bottom:.0f} mm, and the bed takes "
            f"{room[0]:.0f} x {room[1]:.0f} mm within its margins: make the part smaller, or use "
            "a larger bed",
            None if part.stock.router else "bed",
        )
    return path


def check_marks(family: list[Part]) -> None:
    """Engraving or a score that strays off these parts of one shape would land on a neighbour."""
    wood = family[0].shape.buffer(_OVERRUN, quad_segs=1)
    shapely.prepare(wood)
    for part in family:
        marks = shapely.get_parts([part.engrave, part.score])
        if not shapely.covers(wood, marks[~shapely.is_empty(marks)]).all():
            raise fault(part, "has lettering or a line that runs off it: change this setting")


def check_sheet(sheet: Sheet, gap: float, kerf: float) -> None:
    """Parts that leave the bed, overlap or crowd each other, as they lie with the kerf applied."""
    paths = np.array(sheet.paths)
    bounds = shapely.bounds(paths)
    outside = (bounds[:, :2] < 0).any(axis=1) | (bounds[:, 2:] > sheet.size).any(axis=1)
    problems: list[Problem] = []
    for index in np.flatnonzero(outside):
        message = f"leaves the bed on {sheet.name}: change the size of the bed"
        problems += fault(sheet.pieces[index].part, message, "bed").problems
    for one, other in _near(paths, gap - _ROUNDING):
        if sheet.pieces[one].cutout.shared and sheet.pieces[other].cutout.shared:
            continue
        how = "would share a cut with"
        if paths[one].intersection(paths[other]).area > _SAME_LINE:
            how = "overlaps"
        message = f"{how} {quoted(sheet.pieces[other].part.name)} on {sheet.name}"
        problems += fault(
            sheet.pieces[one].part, f"{message}: try another bed size", "bed"
        ).problems
    if problems:
        raise InputError.of(problems)
    if sheet.shares_cuts:
        _check_once(sheet)
        _check_freed(replace(sheet, tab=0.0) if sheet.tab else sheet, kerf)


def _written(sheet: Sheet) -> NDArray[np.object_]:
    """The cuts, rounded as a file has them."""
    lines = np.array([traced(cut) for cut in sheet.toolpaths.cuts])
    return np.asarray(shapely.transform(lines, lambda points: points.round(PLACES)))


def _check_once(sheet: Sheet) -> None:
    """No stretch of a cut lies on another, or runs along beside it."""
    lines = _written(sheet)
    points, owners = shapely.get_coordinates(lines, return_index=True)
    steps = shapely.linestrings(np.stack([points[:-1], points[1:]], 1)[owners[:-1] == owners[1:]])
    long = steps[shapely.length(steps) > _LONGEST_CROSSING]
    one, other = np.array(_near(long, _SAME_LINE), dtype=int).reshape(-1, 2).T
    bands = shapely.buffer(long, _SAME_LINE, cap_style="flat")
    alongside = shapely.length(shapely.intersection(long[one], bands[other]))
    doubled = shapely.length(lines).sum() - shapely.union_all(lines).length
    if doubled > _SAME_LINE or (alongside > _LONGEST_CROSSING).any():
        message = f"a line on {sheet.name} would be burnt twice: try another bed size"
        raise InputError(message, key="bed")


def _check_freed(sheet: Sheet, kerf: float) -> None:
    """The cuts close round each part, half a kerf from it, and none runs into it."""
    lines = shapely.get_parts(shapely.union_all(_written(sheet)))
    faces = shapely.get_parts(shapely.polygonize(lines))
    paths = np.array(sheet.paths)
    pieces, around = shapely.STRtree(faces).query(shapely.point_on_surface(paths), "within")
    strays = shapely.area(shapely.symmetric_difference(paths[pieces], faces[around]))
    freed = np.zeros(len(paths), dtype=bool)
    freed[pieces] = strays < _TRUE_SIZE * shapely.length(paths[pieces])
    wood = [placed(piece.part.finished, piece.spot) for piece in sheet.pieces]
    wood = shapely.buffer(wood, kerf / 2 - _ROUNDING, quad_segs=1)
    freed[shapely.STRtree(lines).query(wood, "intersects")[0]] = False
    if not freed.all():
        message = f"would not come free of {sheet.name} at its true size: try another bed size"
        raise fault(sheet.pieces[int(freed.argmin())].part, message, "bed")


def _near(shapes: NDArray[np.object_], distance: float) -> list[list[int]]:
    """The pairs of shapes that come within `distance` of each other."""
    if len(shapes) < 2:
        return []
    boxes = shapely.box(*(shapely.bounds(shapes) + np.array([-1, -1, 1, 1]) * distance).T)
    pairs = shapely.STRtree(shapes).query(boxes)
    pairs = pairs[:, pairs[0] < pairs[1]]
    shapely.prepare(shapes[pairs[0]])
    return list(pairs.T[shapely.dwithin(shapes[pairs[0]], shapes[pairs[1]], distance)].tolist())
