"""A model's parts as flat outlines and triangles in their places, for the browser to draw."""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from manifold3d import triangulate
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from fab.drawing.shading import Facet
from fab.geometry.arrays import Floats
from fab.geometry.assembly import Placement, Slab
from fab.geometry.flat import polygons
from fab.products.model import Model

# Detail finer than this share of the whole does not show on a screen.
_DETAIL = 1 / 3000
# Exploded, parts stand this much farther from the middle. A layer gets room in proportion to its
# width, until all the layers together take this many times the whole.
_SPREAD = 0.3
_ROOM = 0.5
_LAYERS_SPREAD = 1.6


def scene(model: Model) -> dict[str, Any] | None:
    """None for a model that is only a picture. Coordinates are 32-bit floats, in base64."""
    slabs = list(model.slabs) or list(map(_as_slab, model.facets))
    if not slabs:
        return None
    boxes = np.array([slab.box for slab in slabs])
    size = float(np.ptp(boxes.reshape(-1, 3), axis=0).max())
    centres = boxes.mean(axis=1)
    middle = (centres.min(axis=0) + centres.max(axis=0)) / 2
    if model.spinner:  # what spins must stay about its axle
        middle = np.array(slabs[0].placement.origin)
    moves = exploded(slabs, centres - middle, size) if model.slabs else None
    # Copies of a part share their shape, which is then worked out and sent once.
    shapes = {id(s): s for slab in slabs for s in (slab.shape, *(s for s, _ in slab.paint))}
    outlined = {id(slab.shape) for slab in slabs}
    numbers = {key: number for number, key in enumerate(shapes)}
    parts = [
        {
            "shape": numbers[id(slab.shape)],
            "thickness": float(slab.thickness),
            "place": np.array(_axes(slab.placement), dtype=float).tolist(),
            "colour": slab.colour,
            "paint": [[numbers[id(shape)], colour] for shape, colour in slab.paint],
            "move": [0, 0, 0] if moves is None else moves[index].round(2).tolist(),
        }
        for index, slab in enumerate(slabs)
    ]
    return {
        "shapes": [_flat(shape, size * _DETAIL, key in outlined) for key, shape in shapes.items()],
        "parts": parts,
        "explodes": moves is not None and len(slabs) > 1,
    }


def _axes(place: Placement) -> list[Any]:
    return [place.x, place.y, place.normal, place.origin]


def exploded(slabs: Sequence[Slab], centres: Floats, size: float) -> Floats:
    """(n, 3) how far each part moves: outward, and away from those that it is stacked on.

    `centres` are measured from the point that they all move away from.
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


def _flat(shape: BaseGeometry, detail: float, outlined: bool) -> dict[str, Any]:
    """The corners of its triangles and, if it is `outlined`, its rings."""
    filled = polygons(shape.simplify(detail) if outlined else shape)
    found = shapely.get_rings(shapely.orient_polygons(filled)) if filled else []
    ends = np.cumsum(shapely.get_num_coordinates(found))
    rings = [ring[:-1] for ring in np.split(shapely.get_coordinates(found), ends)[:-1]]
    corners = np.concatenate(rings)[triangulate(rings)] if rings else np.empty(0)
    return {"triangles": _packed(corners), "rings": list(map(_packed, rings)) if outlined else []}


def _packed(points: Floats) -> str:
    return base64.b64encode(points.astype("<f4").tobytes()).decode()


def _as_slab(facet: Facet) -> Slab:
    """A face of a solid is drawn as a part with no thickness."""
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
