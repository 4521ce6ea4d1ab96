"""What the app offers of simulated rolls."""

from dataclasses import replace

from fab.core.wording import N_
from fab.products.app_job import OldMeaning, plain_job
from fab.products.roll import PRODUCT

_OLD_MEANINGS = (
    OldMeaning(1, {"shape": "classic"}, unless=("shape", "mesh")),
    OldMeaning(2, {"shape": "steady-1"}, unless=("shape", "mesh")),
    OldMeaning(2, {"shape": "steady-1"}, when={"shape": "steady"}),
    OldMeaning(2, {"surface": "wood"}, unless=("surface",)),
)

JOBS = (
    replace(
        plain_job(PRODUCT, N_("Roll a die in the computer")),
        blurb=N_("Simulate rolls of any convex die, and count the faces."),
        help={"shape": N_("One of fab’s dice of 36 faces, in place of `mesh`. Usually `steady`.")},
        old_meanings=_OLD_MEANINGS,
    ),
)
