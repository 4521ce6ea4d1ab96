"""A second opinion on the stand's stress and sway, by finite elements in scikit-fem.

Each part of the stand is meshed from its outline as a plate that stretches and bends. Parts are
joined only where a tab is in a mortise or a bolt in a hole, so no glued edge counts. A part that is
cut in pieces is taken whole.
"""

import itertools

import numpy as np
import shapely
from scipy import sparse
from scipy.sparse.linalg import splu
from skfem import Basis, BilinearForm, ElementTriMorley, ElementTriP2, ElementVector, MeshTri
from skfem.helpers import dd, sym_grad

from fab.geometry.assembly import mass_and_centre
from fab.products.wheel.assembly import assemble, lay_out_wheel
from fab.products.wheel.spec import WheelSpec

MODULUS, SHEAR_MODULUS = 5000, 500
MESH = 7.0
JOINT_STIFFNESS = 1e6
STRUCTURE = ("front", "back", "side", "heel", "arm", "beam", "floor", "foot")


def wheel_of(inches, thickness, **keys):
    """Assemble a wheel of ten sectors, with its diameter in inches and its stock in mm."""
    keys |= {"diameter": f"{inches} in", "material": {"thickness": thickness}}
    return assemble(lay_out_wheel(WheelSpec.model_validate({"sectors": [*"ABCDEFGHIJ"], **keys})))


def pull_on(wheel):
    """Return the design pull, in newtons."""
    return 20 * min(1, wheel.spec.diameter / 450)


def energy(one, other):
    """Return the energy product of two strains, in plywood whose layers run both ways."""
    stretch = one[0, 0] * other[0, 0] + one[1, 1] * other[1, 1]
    return MODULUS * stretch + 4 * SHEAR_MODULUS * one[0, 1] * other[0, 1]


def grid(shape, axis):
    """Return mesh lines along a shape's straight edges, with as many between them as it needs."""
    points = shapely.get_coordinates(shape)
    steps = np.abs(np.diff(points, axis=0))
    straight = points[1:][(steps[:, axis] < 1e-6) & (steps[:, 1 - axis] > 2), axis]
    edges = np.unique([*straight, *shape.bounds[axis::2]])
    edges = edges[np.diff(edges, prepend=-np.inf) > 1.2]
    spans = (np.linspace(a, b, int((b - a) / MESH) + 2) for a, b in itertools.pairwise(edges))
    return np.unique(np.concatenate(list(spans)))


class Plate:
    """The layers of one part, glued together, and perhaps pads on it."""

    def __init__(self, layers, pads=()):
        self.name, self.shape, self.place = layers[0].name, layers[0].shape, layers[0].placement
        self.box = np.array([layers[0].box[0], layers[-1].box[1]])
        self.axes = np.array([self.place.x, self.place.y, self.place.normal])
        full = MeshTri.init_tensor(grid(self.shape, 0), grid(self.shape, 1))
        self.mesh = full.restrict(lambda x: shapely.contains_xy(self.shape, *x))
        self.middles = self.mesh.p[:, self.mesh.t].mean(axis=1)
        self.thickness = np.full(self.mesh.nelements, sum(layer.thickness for layer in layers))
        for pad in pads:
            self.thickness += pad.thickness * shapely.contains_xy(pad.shape, *self.middles)
        self.flat = Basis(self.mesh, ElementVector(ElementTriP2()), intorder=2)
        self.bent = Basis(self.mesh, ElementTriMorley(), intorder=2)
        thickness = self.thickness[:, None]
        stretching = BilinearForm(lambda u, v, _: thickness * energy(sym_grad(u), sym_grad(v)))
        bending = BilinearForm(lambda u, v, _: thickness**3 / 12 * energy(dd(u), dd(v)))
        blocks = stretching.assemble(self.flat), bending.assemble(self.bent)
        self.stiffness = sparse.block_diag(blocks)

    def drawn(self, point):
        return (self.axes @ np.subtract(point, self.place.origin))[:2]

    def motion(self, point, reach):
        """Return (3, n) how a point moves, from the mesh near it. Transposed, it is a load."""
        offsets = self.mesh.p.T - self.drawn(point)
        distances = np.hypot(*offsets.T)
        near = np.flatnonzero(distances <= max(reach, np.sort(distances)[7]))
        weights = np.linalg.pinv(np.column_stack([np.ones(len(near)), offsets[near]]))[0]
        rows = sparse.lil_array((3, self.stiffness.shape[0]))
        for row, dofs in enumerate([*self.flat.nodal_dofs, self.flat.N + self.bent.nodal_dofs[0]]):
            rows[row, dofs[near]] = weights
        return sparse.csr_array(self.axes.T) @ rows.tocsr()

    def stresses(self, motion):
        """Return the stresses (face, direction, element) along both ways of the grain."""
        stretch = sym_grad(self.flat.interpolate(motion[: self.flat.N])).mean(axis=-1)
        bend = dd(self.bent.interpolate(motion[self.flat.N :])).mean(axis=-1) * self.thickness / 2
        return MODULUS * np.array([(stretch + side * bend)[[0, 1], [0, 1]] for side in (-1, 1)])


class Stand:
    """The plates of an upright wheel's stand, tied together and clamped to the table."""

    def __init__(self, wheel):
        self.wheel, self.plates, self.ties = wheel, [], []
        parts = {split.whole.name: split.whole.slabs() for split in wheel.stand}
        for name, slabs in parts.items():
            if name.split()[-1] in STRUCTURE:
                glued = {"arm": len(slabs), "foot": len(slabs) // 2}.get(name, 1)
                pads = parts.get("axle pad", ()) if name == "front" else ()
                self.plates += [
                    Plate(slabs[n : n + glued], pads) for n in range(0, len(slabs), glued)
                ]
        self.starts = np.cumsum([0, *(plate.stiffness.shape[0] for plate in self.plates)])
        self._fit_tabs()
        self._bolt_and_clamp()
        ties = sparse.vstack(self.ties)
        plates = sparse.block_diag([plate.stiffness for plate in self.plates])
        self.solve = splu(
            sparse.csc_array(plates + JOINT_STIFFNESS * ties.T @ ties),
            permc_spec="MMD_AT_PLUS_A",
            diag_pivot_thresh=0,
        ).solve

    def named(self, name):
        return [plate for plate in self.plates if plate.name.endswith(name)]

    def holding(self, point):
        return [p for p in self.plates if ((p.box[0] <= point) & (point <= p.box[1])).all()]

    def motion(self, plate, point, reach=MESH):
        rows = plate.motion(point, reach).tocoo()
        columns = rows.col + self.starts[self.plates.index(plate)]
        return sparse.csr_array((rows.data, (rows.row, columns)), (3, self.starts[-1]))

    def _fit_tabs(self):
        for host in self.plates:
            for ring in (ring for ring in host.shape.interiors if len(ring.coords) == 5):
                low, high = np.reshape(ring.bounds, (2, 2))
                along = (high - low) * (high - low == (high - low).max()) / 3
                ends = [(low + high) / 2 + way * along for way in (-1, 1)]
                for point in host.place.locate(ends, self.wheel.dims.ply / 2):
                    for tab in self.holding(point):
                        if tab.shape.contains(shapely.Point(tab.drawn(point))):
                            tie = self.motion(host, point) - self.motion(tab, point)
                            # Nothing stops a dry tab from being drawn out.
                            dry = "floor" in host.name or "floor" in tab.name
                            self.ties.append(sparse.csr_array(host.axes[: 3 - dry]) @ tie)

    def _bolt_and_clamp(self):
        dims, base = self.wheel.dims, self.wheel.tower.base
        for bolt in (slab for slab in base.bolts if slab.name == "base bolt"):
            # The washers clamp two plates together, all round the bolt.
            for spot in dims.bolt.washer / 2 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]):
                layers = (bolt.placement.locate([spot], n * dims.ply + 2)[0] for n in (0.4, 1.4))
                one, other = (self.motion(*self.holding(at), at) for at in layers)
                self.ties.append(one - other)
        for foot, y in itertools.product(self.named("foot"), base.toes_at):
            x = foot.box[0, 0]
            held = [0, 1, 2] if y == base.toes_at[0] else [0, 2]
            self.ties.append(self.motion(foot, (x, y, 0), 12)[held])
            self.ties.append(self.motion(foot, (x, y, base.toe_height), 12)[[0]])

    def at_the_axle(self, force):
        """Return the load of a force on the disc, which rocks the washers and pushes them."""
        dims, (front,) = self.wheel.dims, self.named("front")
        washer, size = dims.hub.thread.washer, np.hypot(force[0], force[2])
        centre = np.array([0, dims.front, dims.axle_height])
        load = self.motion(front, centre, washer / 2).T @ force
        overhang = (dims.axle.front + dims.axle.back + dims.hub.thickness) / 2
        for side in (-1, 1) if size else ():
            edge = centre + side * washer / 2 * np.array(force) / size
            load += self.motion(front, edge).T @ (0, side * size * overhang / washer, 0)
        return load

    def solve_loads(self):
        """Return each part's greatest stress, and the pointer's sway sideways and outward."""
        wheel, pull = self.wheel, pull_on(self.wheel)
        weight = self.at_the_axle((0, 0, -9.81e-3 * mass_and_centre(wheel.rotor)[0]))
        for bottle in wheel.tower.base.bottles[::3]:
            under = np.array([*bottle.centre[:2], wheel.dims.floor - 1])
            weight += self.motion(*self.holding(under), under, 50).T @ (0, 0, -2 * 9.81)
        loads = weight, self.at_the_axle((pull, 0, 0)), self.at_the_axle((0, pull, 0))
        motions = [self.solve(load) for load in loads]
        pointer = self.motion(*self.named("arm"), (0, -wheel.pegs.seat, wheel.dims.holder.middle))
        stresses = {}
        for plate, start, end in zip(self.plates, self.starts, self.starts[1:], strict=False):
            dead, sideways, outward = (plate.stresses(motion[start:end]) for motion in motions)
            worst = (np.abs(dead) + np.hypot(sideways, outward)).max()
            stresses[plate.name] = max(worst, stresses.get(plate.name, 0))
        return stresses, *(np.linalg.norm(pointer @ motion) for motion in motions[1:])
