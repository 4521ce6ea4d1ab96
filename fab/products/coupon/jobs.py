"""What the app offers of the coupon: cutting it, and entering its readings."""

from dataclasses import replace
from pathlib import Path

from fab.core.wording import N_
from fab.products.app_job import LASER_HELP, LASER_SECTION, Job

_CUT_IT = replace(
    LASER_SECTION,
    title=N_("Cut it"),
    keys=(*LASER_SECTION.keys, "material.name", "pegs.diameter"),
    more=(*LASER_SECTION.more, "bearing"),
)

JOBS = (
    Job(
        "measure-stock",
        N_("Measure my stock"),
        N_(
            "Cut one small test piece, so that everything else fits. Your designs offer the result."
        ),
        {},
        (_CUT_IT,),
        labels={"material.thickness": N_("Thickness as sold")},
        help=LASER_HELP
        | {"machine.like": "", "material.thickness": N_("You will measure it below.")},
        readings=Path(__file__).parent / "templates" / "fits.js",
        picture="sheet-01",
    ),
)
