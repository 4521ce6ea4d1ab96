"""Generated dice of many kinds, to fit the predictor and to judge it."""

from __future__ import annotations

import numpy as np
from scipy.optimize import approx_fprime

from fab.core.errors import InputError
from fab.geometry.arrays import Floats
from fab.geometry.random_shape import (
    DEFAULT_SIZE,
    LEAST_DIHEDRAL,
    PAIRS,
    hull,
    random_shape,
    spread_points,
)
from fab.geometry.shape import Shape

Random = np.random.Generator
# The poles' height, and the rings' radius and height, where the equator's radius is 1:
DRUM_EVEN = np.array([0.886, 0.601, 0.586])  # for faces of equal chance,
DRUM_WIDE = np.array([1.013, 0.694, 0.665])  # and for the widest angles, 29 degrees


def playable(random: Random) -> Floats:
    """36 triangles in parallel pairs, all stable, like the classic die."""
    return random_shape(int(random.integers(2**32))).corners


def wide(random: Random) -> Floats:
    """36 triangles in parallel pairs, at wide angles, like the steady dice.

    Only one way to join ten pairs of corners gives each five or six edges, and so allows wide
    angles: two poles, a ring of six round each, and six round the equator. This bends that.
    """
    while True:
        pole, radius, height = DRUM_EVEN + random.uniform(-0.05, 0.6) * (DRUM_WIDE - DRUM_EVEN)
        ring, equator = prism(6, 2 * height)[::2] * (radius, radius, 1), prism(12, 0)[2:12:4]
        start = np.vstack([(0, 0, pole), ring, equator])
        drum = hull(np.vstack([start, -start]))

        def heights(flat: Floats, drum: Shape = drum) -> Floats:
            return np.log(drum.moved(np.concatenate([flat, -flat]).reshape(-1, 3)).heights)

        # Chances follow the faces' heights steeply, so bring those back to near where they were.
        slips = random.normal(0, random.uniform(0.002, 0.014), drum.face_count)
        wanted = np.log(drum.heights) + (slips + slips[drum.shown]) / 2
        flat = start.ravel() + random.normal(0, random.uniform(0.01, 0.08), start.size)
        for _ in range(3):
            slopes = approx_fprime(flat, heights)
            flat = flat + np.linalg.lstsq(slopes, wanted - heights(flat), rcond=0.03)[0]
        bent = drum.moved(np.concatenate([flat, -flat]).reshape(-1, 3))
        if bent.dihedrals.min() > LEAST_DIHEDRAL and bent.stable.all():
            return bent.vertices


def paired(random: Random) -> Floats:
    """36 triangles in parallel pairs, some of which may not stand."""
    points = _shaken(spread_points(PAIRS, random, True, random.integers(10, 60)), random)
    return np.concatenate([points, -points])


def lopsided(random: Random) -> Floats:
    """36 triangles, none parallel."""
    return _shaken(spread_points(2 * PAIRS, random, False, random.integers(20, 150)), random)


def rough(random: Random) -> Floats:
    """4 to about 100 triangles, stretched, often with faces that cannot stand."""
    count = round(np.exp(random.uniform(np.log(4), np.log(52))))
    points = spread_points(count, random, False, random.choice([2, 5, 20, 60]))
    return _shaken(points, random) * np.exp(random.normal(0, random.uniform(0, 0.15), 3))


def polygonal(random: Random) -> Floats:
    """A prism, or a solid of 6 to 32 polygons."""
    if random.random() < 0.5:
        return prism(random.integers(3, 9), np.exp(random.normal(0.1, 0.4)))
    dual = hull(spread_points(random.integers(6, 33), random, False, random.integers(10, 60)))
    return dual.normals / dual.heights[:, None]


KINDS = {wide: 0.55, playable: 0.13, paired: 0.07, lopsided: 0.09, rough: 0.1, polygonal: 0.06}


def prism(sides: int, length: float) -> Floats:
    """The corners of a regular prism of radius 1."""
    angles = 2 * np.pi * np.arange(sides) / sides
    return np.array([(np.cos(a), np.sin(a), z) for a in angles for z in (-length / 2, length / 2)])


def any_die(seed: int, kind=None) -> Shape:
    """A die about 40 mm across, of the given kind or of one drawn at random."""
    random = np.random.default_rng(seed)
    kind = kind or random.choice(list(KINDS), p=list(KINDS.values()))
    while True:
        try:
            points = kind(random)
            return hull(points * DEFAULT_SIZE / 2 / np.linalg.norm(points, axis=1).max())
        except InputError:  # two corners all but coincide
            continue


def _shaken(points: Floats, random: Random) -> Floats:
    along = points + random.normal(0, random.uniform(0, 0.06), points.shape)
    radii = random.normal(1, random.uniform(0, 0.02), (len(points), 1))
    return along / np.linalg.norm(along, axis=1)[:, None] * radii
