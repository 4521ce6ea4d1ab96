"""The loads that the stand is designed for, and what is assumed of plywood, in N and mm."""

from fab.products.wheel.spec import WheelSpec

# A firm level pull at the axle. A wheel under _FULL_SIZE is spun more gently, in proportion.
FIRM_PULL = 20.0
_FULL_SIZE = 450.0
BALLAST_KG = 4.0
MOST_STRESS = 10.0
MOST_SWAY = 3.0

# The low end of hobby plywood, which breaks at 30 to 60 MPa along the grain. Its crossed layers
# make it ten times softer in shear.
MODULUS = 5000.0
SHEAR_MODULUS = 500.0

# A washer that rocks on a plate acts as two opposite forces, a washer apart. Under each, the plate
# carries about this share of the force as a bending moment per unit of width.
_PLATE_BENDING = 0.27


def design_pull(spec: WheelSpec) -> float:
    """Return the level pull at the axle that this wheel must bear, in newtons."""
    return FIRM_PULL * min(1.0, spec.diameter / _FULL_SIZE)


def washer_stress(moment: float, washer: float, thickness: float) -> float:
    """Return the bending stress, in MPa, in a narrow plate with a bolt clamped through it.

    Args:
        moment: That on the bolt, in N·mm.
        washer: The washers' outside diameter, in mm.
        thickness: The plate's, in mm.
    """
    return 6 * _PLATE_BENDING * moment / washer / thickness**2
