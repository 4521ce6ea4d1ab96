"""A die in light and shade. It is convex, so it can be drawn from the inside out."""

from __future__ import annotations

import io
from collections.abc import Sequence

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter

from fab.geometry.arrays import Floats
from fab.render.raster import Picture
from fab.render.view import View

# Each pixel is drawn as this many across, then averaged, to smooth the edges.
_SAMPLES = 2
# Toward a lamp above and left of the eye: right, up and nearer.
_LAMP = np.array([-0.42, 0.66, 0.62])
_AMBIENT, _DIRECT = 0.64, 0.4
# The solid's share of the picture, and its place, which leave room for the shadow.
_FILL, _MIDDLE = 0.88, (0.5, 0.47)
_SHADOW_SCALE = 8


class Scene:
    """A square picture of a solid on a table. What is drawn later hides the earlier."""

    def __init__(self, vertices: Floats, view: View, size: int) -> None:
        self.axes, self.size = view.axes, size
        self.eye = self.axes[2]
        flat = self.axes[:2] * [[1], [-1]]
        seen = vertices @ flat.T
        low, high = seen.min(axis=0), seen.max(axis=0)
        scale = size * _FILL / (high - low).max()
        self._to_pixels = flat * scale
        self._offset = size * np.array(_MIDDLE) - scale * (low + high) / 2
        self._image = Image.new("RGB", (size * _SAMPLES,) * 2, "white")
        self._image.paste(self._shadow(vertices))
        self._pen = ImageDraw.Draw(self._image)

    def lit(self, colours: Floats, normals: Floats) -> Floats:
        """Colours (n, 3), from 0 to 255, on surfaces that face these ways."""
        light = _AMBIENT + _DIRECT * np.maximum(normals @ self.axes.T @ _LAMP, -0.3)
        return np.asarray(np.minimum(colours * light[..., None], 255))

    def fill(self, outlines: Sequence[Floats], colours: Floats) -> None:
        """Polygons, each (n, 3), in their colours."""
        flat = self._samples(np.concatenate(outlines)).ravel().tolist()
        start = 0
        for outline, colour in zip(outlines, colours.astype(int).tolist(), strict=True):
            end = start + 2 * len(outline)
            self._pen.polygon(flat[start:end], tuple(colour))
            start = end

    def outline(self, ring: Floats, colour: Floats) -> None:
        self._pen.line(
            self._samples(np.vstack([ring, ring[0]])).ravel().tolist(),
            tuple(colour.astype(int).tolist()),
            2,
        )

    def picture(self) -> Picture:
        png = io.BytesIO()
        self._image.reduce(_SAMPLES).save(png, "PNG", compress_level=2)
        return Picture(png.getvalue(), self.size, self.size, self._to_pixels, self._offset)

    def _samples(self, points: Floats) -> Floats:
        return np.asarray((points @ self._to_pixels.T + self._offset) * _SAMPLES)

    def _shadow(self, vertices: Floats) -> Image.Image:
        """The table, with a soft shadow under the solid."""
        middle = (vertices.min(axis=0) + vertices.max(axis=0)) / 2
        ground = middle + 0.7 * (vertices - middle)
        ground[:, 2] = vertices[:, 2].min()
        hull = shapely.linestrings(self._samples(ground) / _SHADOW_SCALE).convex_hull
        small = Image.new("L", (self._image.width // _SHADOW_SCALE,) * 2, 255)
        ImageDraw.Draw(small).polygon(shapely.get_coordinates(hull).ravel().tolist(), 170)
        soft = small.filter(ImageFilter.GaussianBlur(small.width / 32))
        return soft.resize(self._image.size, Image.Resampling.BILINEAR)
