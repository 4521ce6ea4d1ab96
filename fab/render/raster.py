"""Shaded pictures of solids, as bitmaps.

`rasterise` finds the nearest polygon at each sample, by scan conversion with a depth buffer
(Catmull, 1974). `draw_facets` and `draw_slabs` make whole pictures with it.
"""

from __future__ import annotations

import base64
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from markupsafe import Markup
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw, ImageFilter

from fab.geometry.arrays import Floats, Ints
from fab.geometry.assembly import Slab
from fab.geometry.flat import polygons, rings
from fab.geometry.mesh import Mesh
from fab.render.colours import rgb
from fab.render.view import View

# Each pixel is drawn as this many samples across, then averaged, to smooth the edges.
SAMPLES = 2
_BORDER = 8  # pixels
_Y_DOWN = (1, -1, 1)
# A solid on a table fills this share of its square, and is centred here: the rest is for shadow.
_TABLE_FILL, _TABLE_CENTRE = 0.88, (0.5, 0.47, 0)
_SHADOW_BLUR = 1 / 32  # of the picture's width
_SHADOW_GREY = 170
_SHADOW_SHRINK = 8  # the shadow is blurred this many times smaller, which is quicker

_LAMP = np.array([-0.37, 0.54, 0.755])  # the way to it: right, up and nearer
_AMBIENT, _DIFFUSE = 0.65, 0.41
_CUT_EDGE_SHADE = 0.78
_LINE_COLOUR = (52, 42, 34)
_CREASE_COSINE = math.cos(math.radians(35))
# Each layer of paint stands this many samples nearer than the last, so that it hides it.
_PAINT_THICKNESS = 1e-3
# The depth buffer holds whole numbers: the depth in these steps, above a polygon's number from 1.
_DEPTH_STEPS, _INDEX_BITS = 2**24, 24
_EMPTY = -(2**62)
_STEEPEST = 2**13  # samples of depth to one across, which keeps those numbers within 64 bits


@dataclass(frozen=True, eq=False)
class Camera:
    """An orthographic projection on to a picture.

    Attributes:
        axes: As `View.axes`.
        scale: Pixels to a millimetre.
        origin: (3,) where the origin appears, in pixels from the top left corner, and its depth.
    """

    axes: Floats
    scale: float
    origin: Floats
    width: int
    height: int

    @classmethod
    def cropped_to(cls, points: Floats, view: View, size: int) -> Camera:
        """Return one whose picture just holds the points, `size` pixels on its longer side."""
        low, high = _screen_bounds(points, view)
        extent = (high - low)[:2]
        scale = (size - 2 * _BORDER) / extent.max()
        width, height = (round(side * scale) + 2 * _BORDER for side in extent)
        return cls(view.axes, scale, _BORDER - low * scale, width, height)

    @classmethod
    def over_table(cls, points: Floats, view: View, size: int) -> Camera:
        """Return one whose square picture holds the points, with room for their shadow."""
        low, high = _screen_bounds(points, view)
        scale = size * _TABLE_FILL / (high - low)[:2].max()
        origin = size * np.array(_TABLE_CENTRE) - scale * (low + high) / 2
        return cls(view.axes, scale, origin, size, size)

    @property
    def eye(self) -> Floats:
        """The direction to the viewer."""
        return np.asarray(self.axes[2])

    def project(self, points: ArrayLike) -> Floats:
        """Return (n, 3) each point's place in samples: rightward, downward and nearer."""
        matrix = self.axes.T * _Y_DOWN * self.scale * SAMPLES
        return np.asarray(np.asarray(points) @ matrix + self.origin * SAMPLES)

    def brightness(self, normals: Floats) -> Floats:
        """Return the light on surfaces that face these ways, by Lambert's cosine law."""
        cosines = np.maximum(normals @ (_LAMP @ self.axes), -0.3)
        return np.asarray(np.minimum(_AMBIENT + _DIFFUSE * cosines, 1))


def _screen_bounds(points: Floats, view: View) -> tuple[Floats, Floats]:
    seen = points @ view.axes.T * _Y_DOWN
    return seen.min(axis=0), seen.max(axis=0)


@dataclass(frozen=True, eq=False)
class Picture:
    """A finished image, and the camera that took it."""

    image: Image.Image
    camera: Camera

    @property
    def width(self) -> int:
        return self.image.width

    @property
    def height(self) -> int:
        return self.image.height

    @cached_property
    def png(self) -> bytes:
        return self._encode("png", compress_level=2)

    @property
    def uri(self) -> str:
        """The PNG as the `src` of an image in a self-contained page."""
        return _data_uri(self.png, "png")

    def tag(self, label: str, lossy: bool = False) -> Markup:
        """Return an `<img>`.

        Args:
            label: What a screen reader says.
            lossy: Whether to use JPEG, which keeps a page of many pictures small.
        """
        uri = _data_uri(self._encode("jpeg", quality=85), "jpeg") if lossy else self.uri
        tag = Markup('<img src="{}" width="{}" height="{}" alt="{}">')
        return tag.format(uri, self.width, self.height, label)

    def pixels(self, points: ArrayLike) -> Floats:
        """Return where points (n, 3) appear, from the top left corner, to hang labels on them."""
        return self.camera.project(points)[:, :2] / SAMPLES

    def _encode(self, kind: str, **options: int) -> bytes:
        content = io.BytesIO()
        self.image.save(content, kind, **options)
        return content.getvalue()


def _data_uri(content: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


@dataclass(frozen=True, eq=False)
class Raster:
    """What a camera sees at each sample. Arrays are (rows, columns)."""

    camera: Camera
    _buffer: Ints

    @cached_property
    def nearest(self) -> Ints:
        """The index of the polygon that is seen, or -1."""
        return (self._buffer & (1 << _INDEX_BITS) - 1) - 1

    @cached_property
    def depth(self) -> Floats:
        """How near that polygon is, in samples."""
        return (self._buffer >> _INDEX_BITS) / _DEPTH_STEPS

    def fill(self, colours: Floats) -> NDArray[np.uint8]:
        """Return RGBA samples, given each polygon's colour (n, 3). The rest are clear."""
        palette = np.zeros((len(colours) + 1, 4), np.uint8)
        palette[:-1, :3], palette[:-1, 3] = colours.round(), 255
        return palette.view(np.uint32).take(self.nearest)[..., None].view(np.uint8)

    def finish(self, samples: NDArray[np.uint8], shadow: Floats | None = None) -> Picture:
        """Return the picture of RGBA samples, on white.

        Args:
            shadow: Points (n, 3) on the table, if their convex hull is in shadow.
        """
        # A clear sample is all zeros, so the colours are already multiplied by their opacity.
        size = samples.shape[1::-1]
        solid = Image.frombytes("RGBa", size, samples.tobytes()).reduce(SAMPLES)
        image = Image.new("RGB", solid.size, "white")
        if shadow is not None:
            image.paste(self._blur_shadow(shadow).resize(solid.size, Image.Resampling.BILINEAR))
        image.paste(solid, mask=solid)
        return Picture(image, self.camera)

    def _blur_shadow(self, points: Floats) -> Image.Image:
        outline = shapely.linestrings(self.camera.project(points)[:, :2] / _SHADOW_SHRINK)
        height, width = (side // _SHADOW_SHRINK for side in self._buffer.shape)
        small = Image.new("L", (width, height), 255)
        corners = shapely.get_coordinates(outline.convex_hull).ravel().tolist()
        ImageDraw.Draw(small).polygon(corners, _SHADOW_GREY)
        return small.filter(ImageFilter.GaussianBlur(_SHADOW_BLUR * width))


def rasterise(camera: Camera, points: Floats, starts: Ints, ends: Ints, owners: Ints) -> Raster:
    """Find the nearest flat polygon at each sample. Polygons may have holes, by the even-odd rule.

    Args:
        points: (n, 3) from `camera.project`. All must lie within the picture.
        starts, ends: (e,) the two points of each edge of each polygon.
        owners: (e,) the polygon that each edge belongs to.
    """
    height, width = camera.height * SAMPLES, camera.width * SAMPLES
    x, y, z = np.ascontiguousarray((points - (0.5, 0.5, 0)).T)  # samples at whole numbers
    next_row = np.ceil(y).astype(np.int64)
    # Taken from the top, an edge is the same for both its polygons, so no crack opens.
    rows_down = next_row[ends] - next_row[starts]
    tops, bottoms = np.where(rows_down > 0, starts, ends), np.where(rows_down > 0, ends, starts)
    edge = np.repeat(np.arange(len(tops)), np.abs(rows_down))
    row = _expand_ranges(next_row[tops], np.abs(rows_down))
    top, bottom = tops[edge], bottoms[edge]
    share = (row - y[top]) / (y[bottom] - y[top])
    x, z = (values[top] + share * (values[bottom] - values[top]) for values in (x, z))

    # Along a row, a polygon's crossings pair up into spans.
    column = np.ceil(x).astype(np.int64)
    sample = row * width + column
    order = np.argsort(owners[edge] * (height * width) + sample, kind="stable")
    left, right = order[::2], order[1::2]
    wide = column[right] > column[left]
    left, right = left[wide], right[wide]
    slope = ((z[right] - z[left]) / (x[right] - x[left])).clip(-_STEEPEST, _STEEPEST)
    first_depth = z[left] + (column[left] - x[left]) * slope

    firsts, steps = (np.array([first_depth, slope]) * _DEPTH_STEPS).astype(np.int64) << _INDEX_BITS
    lengths = column[right] - column[left]
    entries = _expand_ranges(firsts + owners[edge[left]] + 1, lengths, steps)
    buffer = np.full(height * width, _EMPTY)
    np.maximum.at(buffer, _expand_ranges(sample[left], lengths), entries)
    return Raster(camera, buffer.reshape(height, width))


def _expand_ranges(firsts: Ints, counts: Ints, steps: Ints | int = 1) -> Ints:
    """Return ranges of whole numbers, laid end to end."""
    used = counts > 0
    firsts, counts, steps = firsts[used], counts[used], np.broadcast_to(steps, used.shape)[used]
    changes = np.repeat(steps, counts)
    lasts = firsts + steps * (counts - 1)
    changes[np.cumsum(counts) - counts] = firsts - np.append(0, lasts)[:-1]
    return np.cumsum(changes, out=changes)


def rasterise_mesh(camera: Camera, mesh: Mesh, normals: Floats) -> Raster:
    """Find the nearest triangle at each sample. `normals` are the triangles' own."""
    facing = np.flatnonzero(normals @ camera.eye > 0)
    corners = mesh.triangles[facing]
    starts, ends = corners.ravel(), np.roll(corners, -1, axis=1).ravel()
    return rasterise(camera, camera.project(mesh.vertices), starts, ends, np.repeat(facing, 3))


@dataclass(frozen=True)
class Facet:
    """A flat face of a solid.

    Attributes:
        rings: Its outline and then its holes, each (n, 3).
        body: Lines are drawn between facets whose bodies differ.
        paint: Further outlines with holes that lie in the face, and their colours, lowest first.
        shade: The share of the light that it gives back.
    """

    rings: Sequence[Floats]
    normal: Floats
    colour: str
    body: int = 0
    paint: Sequence[tuple[Sequence[Floats], str]] = ()
    shade: float = 1.0


def draw_facets(
    facets: Iterable[Facet], camera: Camera, line_shade: float = 0, shadow: Floats | None = None
) -> Picture:
    """Draw facets, with lines between bodies, along creases and where one hides another.

    Args:
        line_shade: If not 0, a line is the colour under it times this, in place of dark brown.
        shadow: As for `Raster.finish`.
    """
    layers = [
        (facet, layer, outline, colour)
        for facet in facets
        if facet.normal @ camera.eye > 1e-6
        for layer, (outline, colour) in enumerate([(facet.rings, facet.colour), *facet.paint])
    ]
    seen, levels, outlines, colours = zip(*layers, strict=True)
    lengths = np.array([len(ring) for outline in outlines for ring in outline])
    owners = np.repeat(np.repeat(np.arange(len(seen)), list(map(len, outlines))), lengths)
    points = camera.project(np.concatenate([ring for outline in outlines for ring in outline]))
    points[:, :2] = points[:, :2].clip(0, (camera.width * SAMPLES - 1, camera.height * SAMPLES - 1))
    points[:, 2] += _PAINT_THICKNESS * np.array(levels)[owners]
    starts = np.arange(len(points))
    ends = starts + 1
    ends[np.cumsum(lengths) - 1] -= lengths
    raster = rasterise(camera, points, starts, ends, owners)

    normals = np.array([facet.normal for facet in seen])
    light = camera.brightness(normals) * [facet.shade for facet in seen]
    samples = raster.fill(np.array(list(map(rgb, colours))) * light[:, None])
    lines = _find_lines(raster, normals, np.array([facet.body for facet in seen]))
    flat = samples.reshape(-1, 4)
    if line_shade:
        flat[lines, :3] = flat[lines, :3] * line_shade
    else:
        flat[lines] = (*_LINE_COLOUR, 255)
    return raster.finish(samples, shadow)


def _find_lines(raster: Raster, normals: Floats, bodies: Ints) -> Ints:
    """Return the samples that differ from the next across or down, by body, crease or depth."""
    nearest, depth = raster.nearest.ravel(), raster.depth.ravel()
    # The last of each is the background's.
    normals, bodies = np.vstack([normals, np.zeros(3)]), np.append(bodies, -1)
    facing = normals @ raster.camera.eye
    found = []
    for step in (1, raster.nearest.shape[1]):
        at = np.flatnonzero(nearest[:-step] != nearest[step:])
        here, there = nearest[at], nearest[at + step]
        creased = (normals[here] * normals[there]).sum(axis=1) < _CREASE_COSINE
        slope = 1 / np.maximum(np.minimum(facing[here], facing[there]), 0.02)
        dropped = np.abs(depth[at] - depth[at + step]) > 4 * slope
        found.append(at[(bodies[here] != bodies[there]) | creased | dropped])
    return np.concatenate(found)


def draw_slabs(slabs: Sequence[Slab], view: View, size: int = 640) -> Picture:
    """Draw an assembly of flat parts, `size` pixels on its longer side."""
    corners = [s.placement.locate(np.reshape(s.shape.bounds, (2, 2))) for s in slabs]
    detail = 0.12 * float(np.ptp(np.concatenate(corners), axis=0).max()) / size
    eye = view.axes[2]
    facets = [f for body, slab in enumerate(slabs) for f in _slab_facets(slab, body, eye, detail)]
    points = np.concatenate([facet.rings[0] for facet in facets])
    return draw_facets(facets, Camera.cropped_to(points, view, size))


def _slab_facets(slab: Slab, body: int, eye: Floats, detail: float) -> Iterator[Facet]:
    """Yield the faces of a slab that are turned toward the eye, simplified by `detail` mm."""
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
