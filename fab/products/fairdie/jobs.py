"""What the app offers of the printed die: one with any number of sides, and the universal die."""

from fab.products.app_job import Alternative, Job, OldDefault, Section

_TITLE = "A die with any number of sides"
_SHAPES = (
    Alternative("One of fab’s", ("shape",)),
    Alternative("My own", ("mesh",)),
)
_PRINTING = Section(
    "How it is printed", ("filaments", "round"), "Numerals", ("pips", "groove", "font", "numerals")
)
_HELP = {
    "size": "Across its widest part. Usually 40 mm.",
    "filaments": "2 gives dark numerals. 1 is far quicker; more colour the sides too.",
}

JOBS = (
    Job(
        "any-die",
        _TITLE,
        "Seven sides for the days of the week, or eleven for a team. For a 3D printer.",
        {"sides": "7"},
        (
            Section(
                "The die", ("sides", "size", "labels"), "Pictures and odds", ("pictures", "odds")
            ),
            Section("Its shape", alternatives=_SHAPES),
            _PRINTING,
        ),
        tab="Choose the sides",
        help=_HELP
        | {
            "sides": "A number, or 3-12 for a set. Leave it empty to go by the labels.",
            "labels": "Words or emoji in place of numbers, one for each side.",
            "odds": "Dice to match in one throw, such as 2d6, or a weight for each side, such "
            "as 1,1,2,4. Leave “Sides” empty.",
            "shape": "Automatic is steady up to 20 sides, and symmetric up to 60. Steady is "
            "irregular, and nearly fair on every table. Symmetric is exactly fair, if it prints "
            "true. Classic is irregular, and less fair.",
            "universal": "It is ready to make under “One die for 2 to 12”, at the top.",
        },
        old_default=OldDefault(
            {"shape": "classic"}, unless=("shape", "mesh", "random-shape", "rolls", "universal")
        ),
    ),
    Job(
        "universal-die",
        _TITLE,
        "Its faces run from 1 to 36, and a pocket card reads it as any die from d2 to d12.",
        {"universal": "yes"},
        (Section("The die and its card", ("size", "paper")), _PRINTING),
        shown="tab",
        tab="One die for 2 to 12",
        help=_HELP,
        opens=("universal",),
        exclusive=True,
    ),
)
