"""Turns a model's parts into outlines and triangles, for the page to draw in 3D."""

import base64
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from manifold3d import triangulate
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from fab.geometry.arrays import Floats
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import polygons
from fab.geometry.mesh import Mesh
from fab.products.model import Model
from fab.render.raster import Facet

# Detail finer than this share of the whole does not show on a screen.
_DETAIL = 1 / 3000
# Exploded, parts stand this much farther from the middle. A layer gets room in proportion to its
# width, until all the layers together take this many times the whole.
_SPREAD = 0.3
_ROOM = 0.5
_LAYERS_SPREAD = 2.0
# A finer mesh takes too long to send, and is shown as its picture.
_MOST_TRIANGLES = 100_000
_CREASE = math.cos(math.radians(20))
_MESH_COLOUR = "#b9cde8"


def build_scene(model: Model) -> dict[str, Any] | None:
    """Return None for a model that is only a picture. Coordinates are 32-bit floats, in base64."""
    if model.mesh is not None:
        return _mesh_scene(model.mesh)
    slabs = list(model.slabs) or list(map(_as_slab, model.facets))
    if not slabs:
        return None
    boxes = np.array([slab.box for slab in slabs])
    size = float(np.ptp(boxes.reshape(-1, 3), axis=0).max())
    centres = boxes.mean(axis=1)
    middle = (centres.min(axis=0) + centres.max(axis=0)) / 2
    if model.turning:  # what spins must stay about its axle
        middle = np.array(slabs[0].placement.origin)
    moves = _explosion_offsets(slabs, centres - middle, size)
    # Copies of a part share their shape, which is then worked out and sent once.
    shapes = {id(s): s for slab in slabs for s in (slab.shape, *(s for s, _ in slab.paint))}
    outlined = {id(slab.shape) for slab in slabs}
    numbers = {key: number for number, key in enumerate(shapes)}
    parts = [
        _describe_part(numbers[id(slab.shape)], slab.thickness, slab.placement, slab.colour)
        | {"paint": [[numbers[id(shape)], colour] for shape, colour in slab.paint], "move": move}
        for slab, move in zip(slabs, moves.round(2).tolist(), strict=True)
    ]
    return {
        "shapes": [
            _triangulate(shape, size * _DETAIL, key in outlined) for key, shape in shapes.items()
        ],
        "parts": parts,
        "explodes": len(model.slabs) > 1,
        "turning": model.turning,
    }


def _mesh_scene(mesh: Mesh) -> dict[str, Any] | None:
    if len(mesh.triangles) > _MOST_TRIANGLES:
        return None
    # In a closed mesh each side of a triangle is there twice, so sorting brings the two together.
    sides = np.sort(mesh.triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), axis=1)
    order = np.lexsort(sides.T)
    sides, normals = sides[order], mesh.normals[order // 3]
    shared = (sides[1:] == sides[:-1]).all(axis=1)
    creased = shared & ((normals[1:] * normals[:-1]).sum(axis=1) < _CREASE)
    points = mesh.vertices - mesh.vertices.mean(axis=0)
    shape = {
        "mesh": _encode(points[mesh.triangles]),
        "creases": _encode(points[sides[1:][creased]]),
    }
    part = _describe_part(0, 1, Placement(), _MESH_COLOUR)
    return {"shapes": [shape], "parts": [part], "explodes": False, "turning": 0}


def _describe_part(shape: int, thickness: float, place: Placement, colour: str) -> dict[str, Any]:
    axes = np.array([place.x, place.y, place.normal, place.origin], dtype=float)
    placed = {"shape": shape, "thickness": float(thickness), "place": axes.tolist()}
    return placed | {"colour": colour, "paint": [], "move": [0, 0, 0]}


def _explosion_offsets(slabs: Sequence[Slab], centres: Floats, size: float) -> Floats:
    """Return how far each part moves, (n, 3): outward, and away from those it is stacked on.

    Args:
        slabs: The parts.
        centres: (n, 3) their centres in mm, from the point that they all move away from.
        size: The longest side of the whole, in mm.
    """
    moves: Floats = _SPREAD * centres
    facing = np.abs([slab.placement.normal for slab in slabs]).argmax(axis=1)
    widths = np.sqrt([slab.shape.envelope.area for slab in slabs])
    for axis in range(3):
        stacked = facing == axis
        levels, level = np.unique(centres[stacked, axis].round(1), return_inverse=True)
        if len(levels) > 1:
            # A wide part hides more than a washer does, so it gets more room on each side.
            room = np.zeros(len(levels))
            np.maximum.at(room, level, widths[stacked])
            along = np.cumsum(room) - room / 2 - room.sum() / 2
            moves[stacked, axis] += along[level] * min(_ROOM, _LAYERS_SPREAD * size / room.sum())
    return moves


# A change leaves most shapes as they were. This holds those of the largest wheel.
@lru_cache(maxsize=600)
def _triangulate(shape: BaseGeometry, detail: float, outlined: bool) -> dict[str, Any]:
    """Return a shape's triangles and, if it is `outlined`, its rings to within `detail` mm."""
    filled = polygons(shape.simplify(detail) if outlined else shape)
    found = shapely.get_rings(shapely.orient_polygons(filled)) if filled else []
    ends = np.cumsum(shapely.get_num_coordinates(found))
    rings = [ring[:-1] for ring in np.split(shapely.get_coordinates(found), ends)[:-1]]
    corners = np.concatenate(rings)[triangulate(rings)] if rings else np.empty(0)
    return {"triangles": _encode(corners), "rings": list(map(_encode, rings)) if outlined else []}


def _encode(points: Floats) -> str:
    return base64.b64encode(points.astype("<f4").tobytes()).decode()


def _as_slab(facet: Facet) -> Slab:
    """Return a solid's face as a part with no thickness."""
    origin = facet.rings[0][0]
    spokes = facet.rings[0] - origin
    x = spokes[np.linalg.norm(spokes, axis=1).argmax()]
    x = x / np.linalg.norm(x)
    y = np.cross(facet.normal, x)

    def flat(rings: Sequence[Floats]) -> Polygon:
        outline, *holes = ((ring - origin) @ np.column_stack([x, y]) for ring in rings)
        return Polygon(outline, holes)

    paint = tuple((flat(rings), colour) for rings, colour in facet.paint)
    place = Placement(tuple(origin), tuple(x), tuple(y))
    return Slab("face", flat(facet.rings), 0, place, facet.colour, paint)
