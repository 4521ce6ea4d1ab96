"""Where each face's numeral goes, and how large it can be."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from fab.drawing.lettering import Typeface, scaled
from fab.drawing.picture import load_picture
from fab.drawing.scripts import lone_emoji
from fab.geometry.arrays import Floats
from fab.geometry.assembly import Placement
from fab.geometry.flat import NOTHING
from fab.geometry.shape import Shape
from fab.making.solid.engrave import Mark
from fab.products.fairdie.print_keys import Numerals, PrintKeys
from fab.sources import Source

# The plastic left between a numeral and an edge, beyond what the numeral's depth needs: a share
# of the way to the face's middle, and two of them are at least a nozzle wide.
WALL_SHARE = 0.15
THINNEST_WALL = 0.25
# A smaller numeral would print as a pit, so its face stays blank.
SMALLEST = 0.8
# About a nozzle wide.
NARROWEST_GROOVE = 0.35
_MOST_LISTED = 12
_SPECK = 0.1
_OUTLINE_ERROR = 0.01


@dataclass(frozen=True)
class Numeral(Mark):
    """A mark whose capitals are `size` mm high, or 0 on a face with no room."""

    size: float


@dataclass(frozen=True)
class Inscription:
    """What a side shows: the ways to set it, at size 1, and what to tell the user about it."""

    forms: list[BaseGeometry]
    is_picture: bool = False
    warnings: Sequence[str] = ()


def written(texts: Sequence[str], keys: PrintKeys) -> list[Inscription]:
    """An emoji by itself is a picture."""
    typeface, found = Typeface(keys.font, tabular=True), []
    for text in texts:
        words, _ = lone_emoji(text)
        found.append(Inscription(typeface.forms(text, key="labels"), not words, typeface.warnings))
    return found


def inscriptions(
    keys: PrintKeys, labels: Sequence[str], pictures: Sequence[Source] = ()
) -> list[Inscription]:
    """Each side's picture, or else its label."""
    loaded = (load_picture(file, f"pictures.{side}") for side, file in enumerate(pictures))
    drawn = [Inscription([picture.engrave], True, picture.warnings) for picture in loaded]
    return drawn or written(labels, keys)


def number_faces(shape: Shape, shown: Sequence[Inscription], settings: Numerals) -> list[Numeral]:
    """What each face shows, in its middle, upright on whichever edge lets it be largest."""
    # Below the surface the faces close in on each other, the more so at a sharp edge.
    insets = settings.depth * np.tan(np.radians(shape.dihedrals) / 2)
    margins = dict(zip(map(frozenset, shape.edges.tolist()), insets.tolist(), strict=True))
    numerals = []
    for face, inscription in enumerate(shown):
        fits = _fits(shape, face, inscription.forms, margins)
        size, form, placement = max(fits, key=lambda fit: round(fit[0], 3))
        size = min(size, settings.size or size)
        if size < SMALLEST:
            numerals.append(Numeral(NOTHING, placement, 0.0))
        else:
            mark = _printable(form, size) if inscription.is_picture else scaled(form, size)
            numerals.append(Numeral(mark.simplify(_OUTLINE_ERROR), placement, size))
    return numerals


def _printable(picture: BaseGeometry, size: float) -> BaseGeometry:
    """The picture in the same room, with its lines widened so that a slicer keeps them."""
    mean_width = 2 * size * picture.area / picture.length
    growth = max(0.0, NARROWEST_GROOVE - mean_width) / 2
    smaller = scaled(picture, max(size - 2 * growth, size / 2))
    # Wider lines leave specks of plastic between them, too small to print.
    closed = smaller.buffer(growth + _SPECK / 2, quad_segs=4)
    return closed.buffer(-_SPECK / 2, quad_segs=4)


def middle(corners: Floats) -> Floats:
    """A triangle's incentre, which has the most room around it, or another polygon's centroid."""
    if len(corners) == 3:
        facing = np.linalg.norm(np.roll(corners, 1, 0) - np.roll(corners, 2, 0), axis=1)
        return np.asarray(facing @ corners / facing.sum())
    fan = np.stack([np.broadcast_to(corners[0], corners[2:].shape), corners[1:-1], corners[2:]])
    areas = np.linalg.norm(np.cross(fan[1] - fan[0], fan[2] - fan[0]), axis=1)
    return np.asarray(areas @ fan.mean(axis=0) / areas.sum())


def _fits(
    shape: Shape, face: int, forms: list[BaseGeometry], margins: dict[frozenset[int], float]
) -> Iterator[tuple[float, BaseGeometry, Placement]]:
    """The largest size of each form, standing on each edge."""
    ring = list(shape.polygons[face])
    corners = shape.vertices[ring]
    centre = middle(corners)
    along = np.roll(corners, -1, axis=0) - corners
    along /= np.linalg.norm(along, axis=1, keepdims=True)
    inward = np.cross(shape.normals[face], along)
    room = ((centre - corners) * inward).sum(axis=1)
    room -= max(THINNEST_WALL, WALL_SHARE * room.min())
    room -= [margins[frozenset(edge)] for edge in zip(ring, ring[1:] + ring[:1], strict=True)]
    for form in forms:
        hull = shapely.get_coordinates(form.convex_hull)
        for x, y in zip(along, inward, strict=True):
            reach = (hull @ np.array([x, y]) @ -inward.T).max(axis=0)
            size = float((room / np.maximum(reach, 1e-9)).min())
            yield (
                size,
                form,
                Placement(tuple(centre.tolist()), tuple(x.tolist()), tuple(y.tolist())),
            )


def faces_named(faces: Iterable[int]) -> str:
    """`face 3`, `faces 3, 8`, counted from 1."""
    numbers = [str(face + 1) for face in faces]
    more = f" and {len(numbers) - _MOST_LISTED} more" if len(numbers) > _MOST_LISTED else ""
    return f"face{'s' * (len(numbers) > 1)} {', '.join(numbers[:_MOST_LISTED])}{more}"
