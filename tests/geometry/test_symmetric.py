"""The dice that are fair by symmetry, judged from their corners alone."""

import hashlib
from functools import cache

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist

from fab.core.sources import Upload
from fab.geometry.mesh import Mesh, stl_bytes
from fab.geometry.symmetric_dice import SYMMETRIC_SIDES, symmetric_die, symmetric_name
from fab.inputs.meshes.convex import load_shape

# People's roll files name these. They must never change.
FINGERPRINTS = """
6-061cf5380c94 6-4843700ea7df 8-0b3a8e5781dd 10-083ce3ee418e 6-061cf5380c94 14-c4f2537d98b8
8-b3a63a994aad 18-c9a091b27e4e 10-0083cf954ab5 22-befed5ea6994 12-92bfdd5923c5 26-6cf639a41de0
14-34caa346c375 30-08f5a098a2f6 16-5da40d092b18 34-942488cfd69b 18-55fb6630fb6d 38-117bf690483f
20-50ba85c58f18 42-6ac0919e8fd8 22-b96d20cc97ea 46-655f27f0f04a 24-7bba412cb1e7 50-eeb0a94a4733
26-b0c72b3272c2 54-a86e8e3f9976 28-4e1a9ea56a87 58-c4e0e70e1119 30-8992cf9c7525 62-3ef27bef4ed0
32-83e015f00528 66-6efd18cc811c 34-cfd45f0edd06 70-b8b535ba8db6 36-ff4ab137c61a 74-5c84f1c74724
38-849ac5b3addc 78-e6aefbaac1e7 40-ff43648e4eb1 82-7230a3b61445 42-8dc97de1927e 86-726d8c834a4d
44-535b2242577c 90-8085dd732e7f 46-13f492befb01 94-89b2af064a38 48-e8f83e6ee7c0 98-fceb7a1c7659
50-490a41fb330c 102-4c2429b177ca 52-74869dcd9d5a 106-fe170815ccbc 54-2832857b1bbb
110-da779f0e861a 56-12ad11c0928a 114-fecb46f65c91 58-71997d393c5f 118-7becbe3d46c4
60-c005b2ed820d
"""
CORNERS_DIGEST = "ef7c67029f109f833965a7d3c30e4f4c1d7aab45f5c645afa32305ba32f7046a"

die = cache(symmetric_die)
every_die = pytest.mark.parametrize("sides", SYMMETRIC_SIDES)


def numbers(sides):
    shape, regions = die(sides)
    shown = np.zeros(shape.face_count, int)
    for side, faces in enumerate(regions):
        shown[list(faces)] = side + 1
    return shown


@pytest.mark.slow
def test_the_dice_never_change():
    shapes = [die(sides)[0] for sides in SYMMETRIC_SIDES]
    assert [shape.fingerprint for shape in shapes] == FINGERPRINTS.split()
    corners = b"".join(shape.vertices[shape.triangles].astype("<f8").tobytes() for shape in shapes)
    assert hashlib.sha256(corners).hexdigest() == CORNERS_DIGEST


def is_isohedral(shape):
    """Whether, for every face, some turn or reflection of the solid puts the first face there."""

    def laid_on(ring):
        turn = np.linalg.solve(first, shape.vertices[ring[:3]] - shape.centre)
        rigid = np.abs(turn @ turn.T - np.eye(3)).max() < 1e-5
        return rigid and cdist(shape.corners @ turn, shape.corners).min(axis=1).max() < 1e-4

    first = shape.vertices[list(shape.polygons[0][:3])] - shape.centre
    return all(
        any(laid_on(np.roll(ring[::way], n)) for n in range(len(ring)) for way in (1, -1))
        for ring in shape.polygons
    )


@every_die
def test_every_face_is_like_every_other(sides):
    shape, _ = die(sides)
    assert is_isohedral(shape)
    assert shape.read == "top" and shape.stable.all()
    assert shape.size == pytest.approx(40)


def test_a_stretched_solid_is_not_isohedral():
    shape, _ = die(7)
    assert not is_isohedral(shape.moved(shape.vertices * (1.001, 1, 1)))


@every_die
def test_numbers_are_equally_many_and_face_their_partners(sides):
    shape, regions = die(sides)
    shown = numbers(sides)
    assert len(regions) == sides and len(set(map(len, regions))) == 1
    assert (shown == np.arange(shape.face_count) % sides + 1).all()
    partners = shown if shape.face_count == 2 * sides else sides + 1 - shown
    assert (shown[shape.shown] == partners).all()


@pytest.mark.parametrize("sides", SYMMETRIC_SIDES[8:])
def test_high_and_low_numbers_are_mixed(sides):
    shape, shown = die(sides)[0], numbers(sides)
    excess = shown - shown.mean()
    # A die that is heavy on one side still rolls its average,
    assert np.linalg.norm(excess @ shape.normals) < 0.08 * np.abs(excess).sum()
    # and a high number tends to have low ones beside it.
    assert (excess[shape.neighbours].prod(axis=1)).mean() < 0


@every_die
def test_a_die_survives_its_stl_file(sides):
    shape, _ = die(sides)
    back = load_shape(Upload("shape.stl", stl_bytes(Mesh(shape.vertices, shape.triangles))))
    assert back.matches(shape.fingerprint)
    assert np.allclose(back.normals, shape.normals, atol=1e-4)


@pytest.mark.parametrize("size", [10, 200])
@pytest.mark.parametrize("sides", [6, 59])
def test_size_only_scales_it(sides, size):
    shape, _ = symmetric_die(sides, size)
    assert shape.size == pytest.approx(size)
    assert np.allclose(shape.normals, die(sides)[0].normals)


def test_known_solids():
    assert die(6)[0].volume == pytest.approx((40 / 3**0.5) ** 3)
    angles = {4: 109.47, 12: 116.57, 20: 138.19, 24: 138.12, 30: 144, 48: 155.08, 60: 154.12}
    for sides, inside in angles.items():
        assert 180 - die(sides)[0].dihedrals == pytest.approx(inside, abs=0.01)
    assert symmetric_name(7) == "a trapezohedron of 14 kites"
    assert symmetric_name(16) == "a bipyramid of 16 triangles"


@pytest.mark.parametrize("sides", [1, 61])
def test_other_counts_are_refused(sides):
    with pytest.raises(ValueError, match="2 to 60 sides"):
        symmetric_die(sides)


@pytest.mark.slow
@pytest.mark.parametrize("sides", [7, 16, 24])
def test_simulated_rolls_are_even(sides):
    from fab.simulation.simulator import roll

    rolled = roll(die(sides)[0], 8000, seed=sides, jobs=1)
    assert rolled.unsettled < 8
    assert stats.chisquare(rolled.counts).pvalue > 0.001
