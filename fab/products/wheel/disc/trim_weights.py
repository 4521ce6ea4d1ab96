"""Trim weights: strips to glue on the back of the disc, where the plywood is light."""

import math
from dataclasses import dataclass

from fab.export.laser.parts import Part
from fab.export.laser.split import fit_label
from fab.geometry.assembly import WOOD, Slab
from fab.geometry.flat import rectangle
from fab.products.wheel.disc.pegs import PegRing
from fab.products.wheel.part_titles import with_titles
from fab.products.wheel.spec import WheelSpec

# Together they make up for one half of the disc being this much denser than the other.
DENSITY_DIFFERENCE = 0.05
# Side by side they do not all pull one way, and some lie further in.
_SPARE = 1.1
_MOST_WEIGHTS = 3
# In grams: a finer step than this is lost in the bearings' drag.
_FINEST = 0.5
_FROM_EDGE = 6.0


@dataclass(frozen=True)
class TrimWeights:
    """The trim weights. Each is twice the one before, and is marked 1, 2 or 4.

    Attributes:
        radius: Where on the disc they are glued, in mm.
    """

    parts: tuple[Part, ...]
    radius: float
    grams: tuple[float, ...]


def make_trim_weights(spec: WheelSpec, pegs: PegRing, rim_inner: float) -> TrimWeights:
    """Make the trim weights for a disc whose rim begins at the radius `rim_inner`."""
    stock, outer = spec.material.stock, spec.radius
    # The first moment of half a disc is 2/3 of its radius cubed.
    half = 2 / 3 * (outer**3 + pegs.rim_layers * (outer**3 - rim_inner**3))
    moment = _SPARE * DENSITY_DIFFERENCE * half
    grams_per_area = Slab("", rectangle(1, 1), stock.thickness, substance=WOOD).grams
    narrowest = max(7.0, 2 * stock.thinnest_web)
    least = max(_FINEST / grams_per_area, 2 * narrowest**2)
    count = min(_MOST_WEIGHTS, max(1, int(math.log2(moment / outer / least + 1))))
    units = 2**count - 1
    width = math.sqrt(2 * max(least, moment / outer / units))
    radius = outer - _FROM_EDGE - width / 2
    step = max(moment / radius / units / width, narrowest)
    parts = []
    for size in (2**index for index in range(count)):
        shape = rectangle(size * step, width, corner=1)
        parts.append(
            Part(f"trim weight {size}", shape, stock, fit_label(str(size), shape), key="diameter")
        )
    return TrimWeights(
        tuple(with_titles(parts)), radius, tuple(part.shape.area * grams_per_area for part in parts)
    )
