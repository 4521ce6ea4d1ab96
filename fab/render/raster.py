"""Shaded pictures of flat-faced solids. A depth buffer keeps interlocking parts right."""

import base64
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from markupsafe import Markup
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

from fab.geometry.arrays import Floats
from fab.geometry.assembly import Slab
from fab.geometry.flat import polygons, rings
from fab.geometry.mesh import Mesh
from fab.render.colours import channels
from fab.render.view import View

# Each pixel is drawn as this many across, then averaged, to smooth the edges.
_SAMPLES = 2
_BORDER = 8
_CREASE = math.cos(math.radians(35))
_LIGHT = np.array([-0.35, 0.5, 0.79])
_CUT_EDGE_SHADE = 0.78


@dataclass(frozen=True)
class Facet:
    """A flat face: its outline, then its holes, each (n, 3). Lines are drawn between `body`s.

    `paint` is a colour for each further outline with holes, lying in the face.
    """

    rings: Sequence[Floats]
    normal: Floats
    colour: str
    body: int = 0
    paint: Sequence[tuple[Sequence[Floats], str]] = ()
    shade: float = 1.0


@dataclass(frozen=True)
class Picture:
    png: bytes
    width: int
    height: int
    _to_pixels: Floats
    _offset: Floats

    @property
    def uri(self) -> str:
        """For the `src` of an image in a self-contained page."""
        return "data:image/png;base64," + base64.b64encode(self.png).decode()

    def tag(self, label: str) -> Markup:
        """An `<img>`. `label` is what a screen reader says."""
        tag = Markup('<img src="{}" width="{}" height="{}" alt="{}">')
        return tag.format(self.uri, self.width, self.height, label)

    def pixels(self, points: ArrayLike) -> Floats:
        """Where points (n, 3) appear, from the top left corner, to hang labels on them."""
        return np.asarray(np.asarray(points) @ self._to_pixels.T + self._offset)


def draw_slabs(
    slabs: Sequence[Slab], view: View, size: int = 640, meshes: Sequence[tuple[Mesh, str]] = ()
) -> Picture:
    """An assembly, `size` pixels on its longer side, perhaps with meshes and their colours."""
    corners = [s.placement.locate(np.reshape(s.shape.bounds, (2, 2))) for s in slabs]
    detail = 0.12 * float(np.ptp(np.concatenate(corners), axis=0).max()) / size
    eye = view.axes[2]
    facets = [f for body, slab in enumerate(slabs) for f in _facets(slab, body, eye, detail)]
    for body, (mesh, colour) in enumerate(meshes, len(slabs)):
        triangles = zip(mesh.vertices[mesh.triangles], mesh.normals, strict=True)
        facets += [Facet([ring], normal, colour, body) for ring, normal in triangles]
    return draw(facets, view, size)


def _facets(slab: Slab, body: int, eye: Floats, detail: float) -> Iterator[Facet]:
    """The faces of a slab that are turned toward the eye."""
    place, normal = slab.placement, slab.placement.normal
    flat = rings(shapely.orient_polygons(slab.shape.simplify(detail)))
    low = [place.locate(ring) for ring in flat]
    high = [ring + slab.thickness * normal for ring in low]
    if normal @ eye > 0:
        paint = [
            ([place.locate(ring, slab.thickness) for ring in rings(patch)], colour)
            for shape, colour in slab.paint
            for patch in polygons(shape)
        ]
        yield Facet(high, normal, slab.colour, body, paint)
    else:
        yield Facet(low, -normal, slab.colour, body)
    for bottom, top in zip(low, high, strict=True):
        walls = np.stack([bottom, np.roll(bottom, -1, 0), np.roll(top, -1, 0), top], axis=1)
        outward = np.cross(walls[:, 1] - walls[:, 0], normal)
        outward /= np.maximum(np.linalg.norm(outward, axis=1, keepdims=True), 1e-12)
        for index in np.flatnonzero(outward @ eye > 0):
            yield Facet([walls[index]], outward[index], slab.colour, body, (), _CUT_EDGE_SHADE)


def draw(facets: Iterable[Facet], view: View, size: int = 640) -> Picture:
    """Any facets, `size` pixels on the longer side, on white."""
    axes = view.axes
    seen = [facet for facet in facets if facet.normal @ axes[2] > 1e-6]
    to_screen = axes * np.array([[1], [-1], [1]])
    points = np.concatenate([facet.rings[0] for facet in seen]) @ to_screen.T
    extent = np.ptp(points[:, :2], axis=0)
    scale = (size - 2 * _BORDER) / extent.max()
    width, height = (round(side * scale) + 2 * _BORDER for side in extent)
    offset = _BORDER - points.min(axis=0) * scale
    canvas = _Canvas(width * _SAMPLES, height * _SAMPLES)
    for facet in seen:
        canvas.add(facet, to_screen * scale * _SAMPLES, offset * _SAMPLES, axes @ facet.normal)
    image = canvas.image().reduce(_SAMPLES)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return Picture(png.getvalue(), width, height, to_screen[:2] * scale, offset[:2])


class _Canvas:
    """Each pixel holds the depth and the number of the nearest patch of colour."""

    def __init__(self, width: int, height: int) -> None:
        self.depth = np.full((height, width), -1e9, np.float32)
        self.patch = np.zeros((height, width), np.int32)
        self.colours = [np.full(3, 255.0)]
        self.normals = [np.zeros(3)]
        self.bodies = [-1]

    def add(self, facet: Facet, to_screen: Floats, offset: Floats, normal: Floats) -> None:
        outline = [ring @ to_screen.T + offset for ring in facet.rings]
        low, high = outline[0].min(axis=0), outline[0].max(axis=0)
        left, top, right, bottom = int(low[0]), int(low[1]), int(high[0]) + 1, int(high[1]) + 1
        x, y, z = outline[0][0]
        across = z - (np.arange(left, right) + 0.5 - x) * normal[0] / normal[2]
        down = (np.arange(top, bottom) + 0.5 - y) * normal[1] / normal[2]
        depth = across.astype(np.float32) + down.astype(np.float32)[:, None]
        # A face seen nearly edge on would shoot out of its range within one pixel.
        np.clip(depth, np.float32(low[2]), np.float32(high[2]), out=depth)
        window = np.s_[top:bottom, left:right]
        visible = _mask(outline, left, top, depth.shape) & (depth > self.depth[window])
        np.copyto(self.depth[window], depth, where=visible)
        np.copyto(self.patch[window], self._new_patch(facet, facet.colour, normal), where=visible)
        for paint, colour in facet.paint:
            marks = [ring @ to_screen.T + offset for ring in paint]
            x0, y0 = np.maximum(marks[0].min(axis=0)[:2].astype(int), (left, top))
            x1, y1 = np.minimum(marks[0].max(axis=0)[:2].astype(int) + 1, (right, bottom))
            if x1 > x0 and y1 > y0:
                shown = visible[y0 - top : y1 - top, x0 - left : x1 - left]
                painted = _mask(marks, x0, y0, shown.shape) & shown
                self.patch[y0:y1, x0:x1][painted] = self._new_patch(facet, colour, normal)

    def _new_patch(self, facet: Facet, colour: str, normal: Floats) -> int:
        light = facet.shade * min(1.0, 0.66 + 0.42 * max(0.0, normal @ _LIGHT))
        self.colours.append(channels(colour) * light)
        self.normals.append(normal)
        self.bodies.append(facet.body)
        return len(self.bodies) - 1

    def image(self) -> Image.Image:
        colours = np.array([*self.colours, (52, 42, 34)]).round().astype(np.uint8)
        packed = np.column_stack([colours, np.zeros(len(colours), np.uint8)]).view(np.uint32)
        patch = self.patch.ravel()
        pixels = packed.ravel().take(patch)
        height, width = self.patch.shape
        for step in (1, width):
            pixels[self._edges(step)] = packed[-1, 0]
        return Image.frombytes("RGB", (width, height), pixels.tobytes(), "raw", "RGBX")

    def _edges(self, step: int) -> NDArray[np.intp]:
        """Pixels that differ from the one `step` on by body, by a crease or by a drop."""
        patch, depth = self.patch.ravel(), self.depth.ravel()
        at = np.flatnonzero(patch[:-step] != patch[step:])
        here, there = patch[at], patch[at + step]
        bodies, normals = np.array(self.bodies), np.array(self.normals)
        creased = (normals[here] * normals[there]).sum(axis=1) < _CREASE
        slope = 1 / np.maximum(np.minimum(normals[here, 2], normals[there, 2]), 0.02)
        dropped = np.abs(depth[at] - depth[at + step]) > 4 * slope
        return np.asarray(at[(bodies[here] != bodies[there]) | creased | dropped])


def _mask(
    outline: Sequence[Floats], left: int, top: int, shape: tuple[int, ...]
) -> NDArray[np.bool_]:
    image = Image.new("L", (shape[1], shape[0]))
    pen = ImageDraw.Draw(image)
    for index, ring in enumerate(outline):
        pen.polygon((ring[:, :2] - (left, top)).ravel().tolist(), fill=0 if index else 1)
    return np.asarray(image).view(np.bool_)
