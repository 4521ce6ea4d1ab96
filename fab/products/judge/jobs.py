"""What the app offers of the judge: testing a die by its 3D model."""

from pathlib import Path

from fab.core.wording import N_
from fab.products.app_job import Job, Section

JOBS = (
    Job(
        "fair-shape",
        N_("Is my die fair?"),
        N_("Test a die or a wheel by what came up, or a die by its shape."),
        {"mesh": Path(__file__).parent / "gallery" / "long-die.obj", "count": "3000"},
        (
            Section(
                N_("The model"),
                ("mesh", "size", "sides", "count"),
                N_("If the chances should be unequal"),
                ("odds",),
            ),
        ),
        report="verdict",
        shown="tab",
        tab=N_("I have its 3D model"),
        help={
            "mesh": N_(
                "One die or a set, as STL, 3MF, OBJ, GLB, PLY, OFF, DAE or a zip of them, of "
                "up to {megabytes} MB. The example is a cube that is 1 mm too long."
            )
        },
    ),
)
