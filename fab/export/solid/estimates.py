"""What a solid print takes in plastic, time and filament changes. z is up, from the bed at 0."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from fab.geometry.arrays import Floats, Ints
from fab.geometry.mesh import Mesh

PLA = 1.24e-3  # g/mm³
FIRST_LAYER = 0.2
# Fitted to PrusaSlicer's own times, for the speeds in docs/printing.md.
_SECONDS_PER_MM2 = 0.028
_SECONDS_PER_MM_OF_OUTLINE = 0.108
# Each patch of colour has walls of its own: this many times the outer ones, at one change a layer.
_WALLS_BETWEEN_COLOURS = 1.3
# What an AMS purges at a change, in mm³.
_PURGE = 405
# Both are assumed: a minute to unload and load, and a purge at 12 mm³/s.
_SECONDS_PER_CHANGE = 60 + _PURGE / 12


@dataclass(frozen=True)
class PrintCost:
    """The whole print. `purge` is the part of `grams` that is lost in changing filaments."""

    grams: float
    minutes: float
    changes: int
    purge: float


def mass(mesh: Mesh) -> tuple[float, Floats]:
    """The volume, and the centre of mass."""
    a, b, c = mesh.vertices[mesh.triangles.T]
    volumes = (a * np.cross(b, c)).sum(axis=1) / 6
    return float(volumes.sum()), volumes @ (a + b + c) / (4 * volumes.sum())


def cost(mesh: Mesh, layer: float, extruders: Ints) -> PrintCost:
    """For layers `layer` mm thick, with each triangle in the filament of its extruder."""
    a, b, c = corners = mesh.vertices[mesh.triangles.T]
    low, high = corners[..., 2].min(axis=0), corners[..., 2].max(axis=0)
    levels = np.append(FIRST_LAYER / 2, np.arange(FIRST_LAYER + layer / 2, high.max(), layer))
    walls = np.linalg.norm(np.cross(b - a, c - a)[:, :2], axis=1).sum() / 2
    in_layer = sum(
        np.searchsorted(np.sort(low[extruders == used]), levels)
        > np.searchsorted(np.sort(high[extruders == used]), levels)
        for used in np.unique(extruders)
    )
    # Each layer starts with the filament that the last one ended with.
    changes = int(np.maximum(np.asarray(in_layer) - 1, 0).sum())
    walls *= 1 + _WALLS_BETWEEN_COLOURS * np.sqrt(changes / len(levels))
    volume = mass(mesh)[0]
    seconds = (_SECONDS_PER_MM2 * volume + _SECONDS_PER_MM_OF_OUTLINE * walls) / layer
    seconds += _SECONDS_PER_CHANGE * changes
    purge = PLA * _PURGE * changes
    return PrintCost(PLA * volume + purge, float(seconds) / 60, changes, purge)
