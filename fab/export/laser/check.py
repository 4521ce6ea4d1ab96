"""Checks parts and sheets for every fault that would ruin a cut, before any file is written."""

from dataclasses import replace

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from fab.core.errors import InputError
from fab.export.laser import messages
from fab.export.laser.common_cuts import DECIMAL_PLACES
from fab.export.laser.kerf import beam_path
from fab.export.laser.parts import Part
from fab.export.laser.rotations import Size, fits
from fab.export.laser.sheet import Sheet, as_line, transform_shape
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
_SIZE_TOLERANCE = 0.005


def check_shape(part: Part) -> None:
    """Refuse cuts that are open, crossing or doubled, and webs or slots that are too narrow."""
    stock = part.stock
    _check_cuts(part, part.shape)
    if stock.router:
        _check_cuts(part, part.finished)
    if _has_thin_web(part.finished, stock.thinnest_web - _ROUNDING):
        thin = messages.THIN_WEB(
            part=part.shown_name, web=stock.thinnest_web, thickness=stock.thickness
        )
        raise InputError(thin, key=part.key)
    if stock.router and not _mill_reaches(part.finished, stock.router.mill):
        narrow = messages.NARROWER_THAN_MILL(part=part.shown_name, mill=stock.router.mill)
        raise InputError(narrow, key=part.key)


def _check_cuts(part: Part, shape: Polygon) -> None:
    if not isinstance(shape, Polygon) or shape.is_empty:
        raise InputError(messages.OPEN_OUTLINE(part=part.shown_name), key=part.key)
    rings = shapely.get_rings(shape)
    for one, other in _close_pairs(rings, _SAME_LINE):
        shared = rings[one].intersection(rings[other].buffer(_SAME_LINE))
        if shared.length > _LONGEST_CROSSING:
            raise InputError(messages.DOUBLE_CUT(part=part.shown_name), key=part.key)
    if not shape.is_valid:
        raise InputError(messages.CROSSING_CUTS(part=part.shown_name), key=part.key)


def _has_thin_web(shape: Polygon, web: float) -> bool:
    """Return whether eroding the shape by half a web splits it, or loses a hole or a limb."""
    if _close_pairs(shapely.get_rings(shape), web):
        return True
    cores = polygons(shape.buffer(-web / 2, quad_segs=4))
    # Eroding a narrow tip can leave specks; they are judged with the tip.
    cores = [core for core in cores if core.area > web * web / 10]
    if len(cores) != 1:
        return True
    shapely.prepare(cores[0])
    corners = shapely.points(shapely.get_coordinates(shape))
    return not shapely.dwithin(cores[0], corners, _TIP_WEBS * web).all()


def _mill_reaches(shape: Polygon, mill: float) -> bool:
    """Return whether an end mill of this diameter gets into every hole and slot."""
    radius = mill / 2 - _ROUNDING
    uncut = shape.buffer(radius).buffer(-radius).difference(shape)
    return bool(uncut.buffer(-mill / 10).is_empty)


def check_path(part: Part, path: Polygon | None, kerf: float, room: Size) -> Polygon:
    """Return the beam's path round a part, or refuse it if it loses an opening or is too large.

    Args:
        path: The result of `beam_path`.
        room: The width and height of the sheet within its margins, in mm.
    """
    if path is None or not path.is_valid:
        raise InputError(
            messages.NARROWER_THAN_KERF(part=part.shown_name, kerf=kerf), key="material.kerf"
        )
    if beam_path(path, _SAME_LINE) is None:
        raise InputError(messages.SLIT_CUT_TWICE(part=part.shown_name), key="material.kerf")
    if not fits(path, room):
        left, bottom, right, top = path.bounds
        too_large = messages.PART_TOO_LARGE(
            part=part.shown_name,
            width=right - left,
            height=top - bottom,
            bed_width=room[0],
            bed_height=room[1],
        )
        raise InputError(too_large, key=part.key if part.stock.router else "bed")
    return path


def check_marks(parts: list[Part]) -> None:
    """Refuse engraving or a score that runs off its part. The parts all have one shape."""
    wood = parts[0].shape.buffer(_OVERRUN, quad_segs=1)
    shapely.prepare(wood)
    for part in parts:
        marks = shapely.get_parts([part.engrave, part.score])
        if not shapely.covers(wood, marks[~shapely.is_empty(marks)]).all():
            raise InputError(messages.MARKS_OFF_PART(part=part.shown_name), key=part.key)


def check_sheet(sheet: Sheet, gap: float, kerf: float) -> None:
    """Refuse parts that leave the bed, overlap, or lie less than `gap` mm apart."""
    paths = np.array(sheet.paths)
    bounds = shapely.bounds(paths)
    outside = (bounds[:, :2] < 0).any(axis=1) | (bounds[:, 2:] > sheet.size).any(axis=1)
    names = [piece.part.shown_name for piece in sheet.pieces]
    problems = [
        messages.PART_OFF_BED(part=names[index], sheet=sheet.name)
        for index in np.flatnonzero(outside)
    ]
    for one, other in _close_pairs(paths, gap - _ROUNDING):
        if not (sheet.pieces[one].cutout.shared and sheet.pieces[other].cutout.shared):
            overlap = paths[one].intersection(paths[other]).area > _SAME_LINE
            message = messages.PARTS_OVERLAP if overlap else messages.PARTS_TOO_CLOSE
            problems.append(message(part=names[one], other=names[other], sheet=sheet.name))
    if problems:
        raise InputError.of(problem.at(key="bed") for problem in problems)
    if sheet.shares_cuts:
        _check_cut_once(sheet)
        _check_freed(replace(sheet, tab=0.0) if sheet.tab else sheet, kerf)


def _rounded_cuts(sheet: Sheet) -> NDArray[np.object_]:
    """Return the sheet's cuts as LineStrings, rounded as they are in a file."""
    lines = np.array([as_line(cut) for cut in sheet.toolpaths.cuts])
    return np.asarray(shapely.transform(lines, lambda points: points.round(DECIMAL_PLACES)))


def _check_cut_once(sheet: Sheet) -> None:
    """Refuse a cut that lies on another, or runs along beside it."""
    lines = _rounded_cuts(sheet)
    points, owners = shapely.get_coordinates(lines, return_index=True)
    steps = shapely.linestrings(np.stack([points[:-1], points[1:]], 1)[owners[:-1] == owners[1:]])
    long = steps[shapely.length(steps) > _LONGEST_CROSSING]
    one, other = np.array(_close_pairs(long, _SAME_LINE), dtype=int).reshape(-1, 2).T
    bands = shapely.buffer(long, _SAME_LINE, cap_style="flat")
    alongside = shapely.length(shapely.intersection(long[one], bands[other]))
    doubled = shapely.length(lines).sum() - shapely.union_all(lines).length
    if doubled > _SAME_LINE or (alongside > _LONGEST_CROSSING).any():
        raise InputError(messages.LINE_CUT_TWICE(sheet=sheet.name), key="bed")


def _check_freed(sheet: Sheet, kerf: float) -> None:
    """Refuse cuts that do not close round each part at half a kerf, or that run into one."""
    lines = shapely.get_parts(shapely.union_all(_rounded_cuts(sheet)))
    faces = shapely.get_parts(shapely.polygonize(lines))
    paths = np.array(sheet.paths)
    pieces, around = shapely.STRtree(faces).query(shapely.point_on_surface(paths), "within")
    strays = shapely.area(shapely.symmetric_difference(paths[pieces], faces[around]))
    freed = np.zeros(len(paths), dtype=bool)
    freed[pieces] = strays < _SIZE_TOLERANCE * shapely.length(paths[pieces])
    wood = [transform_shape(piece.part.finished, piece.spot) for piece in sheet.pieces]
    wood = shapely.buffer(wood, kerf / 2 - _ROUNDING, quad_segs=1)
    freed[shapely.STRtree(lines).query(wood, "intersects")[0]] = False
    if not freed.all():
        part = sheet.pieces[int(freed.argmin())].part
        raise InputError(messages.PART_NOT_FREED(part=part.shown_name, sheet=sheet.name), key="bed")


def _close_pairs(shapes: NDArray[np.object_], distance: float) -> list[list[int]]:
    """Return the pairs of indices of shapes that come within `distance` of each other."""
    if len(shapes) < 2:
        return []
    boxes = shapely.box(*(shapely.bounds(shapes) + np.array([-1, -1, 1, 1]) * distance).T)
    pairs = shapely.STRtree(shapes).query(boxes)
    pairs = pairs[:, pairs[0] < pairs[1]]
    shapely.prepare(shapes[pairs[0]])
    return list(pairs.T[shapely.dwithin(shapes[pairs[0]], shapes[pairs[1]], distance)].tolist())
