"""CAD solids and STEP files. cadquery takes seconds to import, so it loads on first use."""

import itertools
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from shapely import LinearRing

from fab.core.errors import InputError
from fab.export.solid import messages
from fab.geometry.assembly import Slab
from fab.geometry.flat import as_circle

# A cadquery Shape, which cannot be named without importing cadquery.
Solid = Any


def import_cadquery() -> Any:
    """Import and return cadquery. Raises InputError, saying what to install, if it is broken."""
    try:
        import cadquery
    except ModuleNotFoundError:
        raise  # the product says how to get it
    except (ImportError, OSError) as error:
        raise InputError(messages.CADQUERY_DID_NOT_LOAD(reason=str(error))) from None
    return cadquery


def extrude(slab: Slab) -> Solid:
    """Return the slab as a solid in its place, with true cylinders where its rings are circles."""
    cq = import_cadquery()
    face = cq.Face.makeFromWires(_wire(slab.shape.exterior), list(map(_wire, slab.shape.interiors)))
    solid = cq.Solid.extrudeLinear(face, cq.Vector(0, 0, slab.thickness))
    place = slab.placement
    return solid.moved(cq.Location(cq.Plane(place.origin, place.x, tuple(place.normal))))


def _wire(ring: LinearRing) -> Any:
    cq = import_cadquery()
    if found := as_circle(ring):
        (x, y), radius = found
        return cq.Wire.makeCircle(radius, cq.Vector(x, y, 0), cq.Vector(0, 0, 1))
    return cq.Wire.makePolygon([(x, y, 0) for x, y in ring.simplify(1e-4).coords])


def step_bytes(solids: Sequence[tuple[str, Solid]], name: str) -> bytes:
    """Return a STEP assembly of named solids, in mm. The same solids give the same bytes."""
    assembly = import_cadquery().Assembly(name=_step_name(name))
    for index, (part, solid) in enumerate(solids, 1):
        # No colours: the exporter writes them in an order that changes from run to run.
        assembly.add(solid, name=f"{index} {_step_name(part)}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "assembly.step"
        assembly.export(str(path), "STEP")
        text = path.read_text(encoding="utf-8")
    # The exporter stamps the time, counts on from earlier files, and wraps lines by their length.
    text = re.sub(r"\n +", "", text)
    text = re.sub(r"'\d{4}-\d\d-\d\dT[\d:]+'", "''", text, count=1)
    text = re.sub(r"(STEP translator [\d.]+) [\d.]+", r"\1", text)
    numbers = itertools.count(1)
    usage = "NEXT_ASSEMBLY_USAGE_OCCURRENCE"
    return re.sub(rf"{usage}\('\d+'", lambda _: f"{usage}('{next(numbers)}'", text).encode()


def _step_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", " ", name).strip()[:40]
