"""Pictures of the true mesh lying on a table, with its numerals inked so that they can be read."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from markupsafe import Markup
from scipy import ndimage

from fab.core.wording import _
from fab.geometry.arrays import Floats
from fab.geometry.mesh import Mesh, concatenate
from fab.geometry.vectors import normalise
from fab.products.judge.die import JudgedDie
from fab.render.raster import Camera, Raster, rasterise_mesh
from fab.render.view import View

_VIEW = View(turn=20, tilt=62)
_RADIUS = 0.46  # of the die, as a share of the picture
_SHADOW_SLANT = np.array([-0.1, -0.07, 1])  # a steep light keeps the shadow in the picture
_SHADOW_SIZE = 0.85  # of the die
_BODY_COLOUR, _TOP_COLOUR, _INK = np.array([(214, 219, 226), (255, 214, 130), (34, 38, 43)])
_LEVEL_COSINE = np.cos(np.radians(2))
# The widest hollow that is inked, as a share of the picture, and how dark its ink is.
_MARKS, _CREASES = (0.2, 0.85), (0.06, 0.55)
_FULL_INK = 0.008  # the depth that takes all of that, as a share of the picture
_PREVIEW_SIZE = 400  # pixels


def lay_out(dice: Sequence[JudgedDie]) -> Mesh:
    """Return the dice side by side, in rows."""
    columns, step = math.ceil(math.sqrt(len(dice))), 2.2 * max(die.hull.radius for die in dice)
    meshes = []
    for place, die in enumerate(dice):
        row, column = divmod(place, columns)
        shift = step * np.array([column, -row, 0])
        meshes.append(Mesh(die.mesh.vertices + shift, die.mesh.triangles))
    return concatenate(meshes)


def draw_dice(dice: Sequence[JudgedDie]) -> Markup:
    """Return an `<img>` of one die, or an `<svg>` of several in rows."""
    if len(dice) == 1:
        return draw_at_rest(dice[0], _PREVIEW_SIZE, _("The die, lying on a table"))
    columns = math.ceil(math.sqrt(len(dice)))
    size, rows = 2 * _PREVIEW_SIZE // columns, math.ceil(len(dice) / columns)
    cell = Markup('<foreignObject x="{}" y="{}" width="{size}" height="{size}">{}</foreignObject>')
    cells = Markup().join(
        cell.format(n % columns * size, n // columns * size, draw_at_rest(die, size, ""), size=size)
        for n, die in enumerate(dice)
    )
    frame = Markup('<svg viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>')
    return frame.format(columns * size, rows * size, _("The dice"), cells)


def draw_at_rest(die: JudgedDie, size: int, label: str) -> Markup:
    """Return an `<img>` of the die in its firmest pose."""
    return draw_pose(die, die.poses.downs[die.poses.barrier_shares.argmax()], size, label)


def draw_pose(die: JudgedDie, down: Floats, size: int, label: str) -> Markup:
    """Return an `<img>` of the die, with a level top picked out. All poses have one scale.

    Args:
        down: The direction of the table, on the die's own axes.
        size: The side of the square picture, in pixels.
        label: What a screen reader says.
    """
    room, hull = _room_axes(down), die.hull
    centre = np.array([size / 2, size / 2, 0])
    camera = Camera(_VIEW.axes @ room, _RADIUS * size / hull.radius, centre, size, size)
    raster = rasterise_mesh(camera, die.mesh, die.normals)
    colours = np.where((die.normals @ down < -_LEVEL_COSINE)[:, None], _TOP_COLOUR, _BODY_COLOUR)
    samples = raster.fill(colours * camera.brightness(die.normals)[:, None])

    solid = raster.nearest >= 0
    ink = _ink(raster, rasterise_mesh(camera, Mesh(hull.corners, hull.facets), hull.normals))
    samples[solid, :3] = samples[solid, :3] * (1 - ink[:, None]) + _INK * ink[:, None]

    heights = (hull.corners @ down).max() - _SHADOW_SIZE * hull.corners @ down
    shadow = _SHADOW_SIZE * hull.corners - np.outer(heights, _SHADOW_SLANT @ room)
    return raster.finish(samples, shadow).tag(label, lossy=True)


def _ink(die: Raster, hull: Raster) -> Floats:
    """Return how much darker each sample of the die is, for lying in a narrow hollow.

    The hollows are found by the top-hat transform (Meyer, 1979) of the depth below the hull.
    """
    solid, width = die.nearest >= 0, len(die.nearest)
    sunk, widest, darkest = np.where(solid, (hull.depth - die.depth) / width, 1), *_MARKS
    if (sunk[solid] < _FULL_INK / 4).mean() < 1 / 3:
        # A figure lies mostly below its hull, so only its own creases say anything.
        sunk, widest, darkest = -die.depth / width, *_CREASES
    marks = ndimage.white_tophat(sunk, round(widest * width))[solid]
    return np.asarray(darkest * np.clip(marks / _FULL_INK - 0.2, 0, 1))


def _room_axes(down: Floats) -> Floats:
    """Return as rows the room's x, y and z, on the die's own axes."""
    x = np.eye(3)[np.abs(down).round(3).argmin()]
    x = normalise(x - (x @ down) * down)
    return np.array([x, np.cross(x, down), -down])
