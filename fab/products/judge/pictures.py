"""Pictures of the true mesh lying on a table, with its numerals inked so that they can be read.

`fab.render.raster` draws a face at a time, which a million triangles would not allow.
"""

from __future__ import annotations

import base64
import io

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from fab.core.jit import compiled
from fab.geometry.arrays import Floats, Ints
from fab.products.judge.die import JudgedDie
from fab.render.view import View

_VIEW = View(turn=20, tilt=62)
_SAMPLES = 2  # across each pixel
_LIGHT = np.array([-0.45, -0.3, 0.84])  # in the room
_SHADOW = np.array([-0.1, -0.07, 1])  # a steeper light keeps the shadow in the picture
_BODY, _TOP, _INK = np.array([(214, 219, 226), (255, 214, 130), (34, 38, 43)], np.float32)
_LEVEL = np.cos(np.radians(2))
# The widest hollow that is inked, as a share of the picture, and how dark its ink is.
_MARKS, _CREASES = (0.2, 0.85), (0.06, 0.55)
_FULL_INK = 0.008  # the depth that takes all of that, as a share of the picture
_NOTHING = -1e9


class Camera:
    """Takes square pictures of one die, `size` pixels across, all to the same scale."""

    def __init__(self, die: JudgedDie, size: int) -> None:
        self._die, self._size = die, size
        self._normals = die.mesh.normals
        self._pixels = size * _SAMPLES
        self._scale = 0.46 * self._pixels / die.hull.radius

    def picture(self, down: Floats, label: str) -> Markup:
        """An `<img>` of the die with `down` toward the table. A level top is picked out."""
        colours = np.clip(self.colours(down), 0, 255).astype(np.uint8)
        content = io.BytesIO()
        Image.fromarray(colours).reduce(_SAMPLES).save(content, "JPEG", quality=85)
        data = base64.b64encode(content.getvalue()).decode()
        tag = Markup('<img src="data:image/jpeg;base64,{0}" width="{1}" height="{1}" alt="{2}">')
        return tag.format(data, self._size, label)

    def colours(self, down: Floats) -> NDArray[np.float32]:
        """(pixels, pixels, 3) from 0 to 255."""
        mesh, hull, room = self._die.mesh, self._die.hull, _room(down)
        points = mesh.vertices @ room.T
        depth, seen = self._draw(points, mesh.triangles)
        wrapped, _ = self._draw(hull.corners @ room.T, hull.facets)
        solid = seen >= 0
        normals = self._normals[seen[solid]] @ room.T

        ink = self._ink(depth, wrapped, solid)[:, None]
        paint = np.where(normals[:, 2:] > _LEVEL, _TOP, _BODY)
        lit = paint * (0.55 + 0.52 * np.clip(normals @ _LIGHT, 0, 1))[:, None]

        above = points[:, 2:] - points[:, 2].min()
        _, shadow = self._draw(points - above * _SHADOW, mesh.triangles)
        table = 255 - 60 * ndimage.uniform_filter((shadow >= 0).astype(np.float32), 9)
        colours = np.repeat(table[:, :, None], 3, axis=2)
        colours[solid] = lit * (1 - ink) + _INK * ink
        return np.asarray(colours, np.float32)

    def _ink(self, depth: Floats, wrapped: Floats, solid: NDArray[np.bool_]) -> Floats:
        """For each pixel of the die, how much darker it is for lying in a narrow hollow."""
        sunk, widest, darkest = np.where(solid, (wrapped - depth) / self._pixels, 1), *_MARKS
        if (sunk[solid] < _FULL_INK / 4).mean() < 1 / 3:
            # A figure lies mostly below its hull, so only its own creases say anything.
            sunk, widest, darkest = -depth / self._pixels, *_CREASES
        marks = ndimage.white_tophat(sunk, round(widest * self._pixels))[solid]
        return np.asarray(darkest * np.clip(marks / _FULL_INK - 0.2, 0, 1))

    def _draw(self, points: Floats, triangles: Ints) -> tuple[Floats, Ints]:
        screen = points @ _VIEW.axes.T * (self._scale, -self._scale, self._scale) + self._pixels / 2
        depth = np.full((self._pixels, self._pixels), _NOTHING)
        seen = np.full(depth.shape, -1, np.int64)
        _rasterise(screen, np.ascontiguousarray(triangles, np.int64), depth, seen)
        return depth, seen


def _room(down: Floats) -> Floats:
    """Rows: the room's x, y and z, as the die sees them."""
    x = np.eye(3)[np.abs(down).round(3).argmin()]
    x = x - (x @ down) * down
    x /= np.linalg.norm(x)
    return np.array([x, np.cross(x, down), -down])


@compiled
def _rasterise(points: Floats, triangles: Ints, depth: Floats, seen: Ints) -> None:
    """Keep, in each pixel, the nearest triangle that faces the eye, and how near it is."""
    for index in range(len(triangles)):
        a, b, c = triangles[index, 0], triangles[index, 1], triangles[index, 2]
        x, y, z = points[a, 0], points[a, 1], points[a, 2]
        bx, by, bz = points[b, 0] - x, points[b, 1] - y, points[b, 2] - z
        cx, cy, cz = points[c, 0] - x, points[c, 1] - y, points[c, 2] - z
        area = bx * cy - by * cx
        if area >= 0:
            continue
        left = max(int(np.ceil(x + min(0.0, bx, cx))), 0)
        right = min(int(x + max(0.0, bx, cx)), depth.shape[1] - 1)
        top = max(int(np.ceil(y + min(0.0, by, cy))), 0)
        bottom = min(int(y + max(0.0, by, cy)), depth.shape[0] - 1)
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                to_b = ((column - x) * cy - (row - y) * cx) / area
                to_c = (bx * (row - y) - by * (column - x)) / area
                if min(to_b, to_c, 1 - to_b - to_c) >= -1e-9:
                    near = z + to_b * bz + to_c * cz
                    if near > depth[row, column]:
                        depth[row, column], seen[row, column] = near, index
