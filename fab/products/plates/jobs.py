"""What the app offers of the plate dice: a kit for a class."""

from dataclasses import replace

from fab.core.wording import N_
from fab.products.app_job import LASER_HELP, LASER_SECTION, Alternative, Job, Section, read_example
from fab.teaching import LESSON_PAGES

_STUDENTS_CHOOSE = Alternative(
    N_("Students choose the faces"),
    ("sum", "puzzle"),
    fold=N_("The puzzle on the student sheet"),
    more=("puzzle",),
)
_I_CHOOSE = Alternative(
    N_("I choose them"), ("dice",), {"dice": read_example("nrich.yaml")["dice"]}
)

JOBS = (
    Job(
        "class-dice",
        N_("A class’s dice"),
        N_("Students choose their own faces and play them off. With boards and a lesson."),
        # Two sets and a board. A larger class is asked for the thickness of its own plywood.
        read_example("plates-class.yaml", "material", "machine", "tray") | {"students": "4"},
        (
            Section(N_("Your class"), ("students", "share")),
            Section(
                N_("The dice"),
                fold=N_("Limits on the faces, and the board"),
                more=("min-face", "max-face", "squares"),
                alternatives=(_STUDENTS_CHOOSE, _I_CHOOSE),
            ),
            Section(
                N_("How they are made"),
                ("core", "style", "economy"),
                N_("Size, marks, pictures and trays"),
                ("plate-size", "stickers", "paper", "wooden-plates", "marks", "tray", "pictures"),
            ),
            replace(
                LASER_SECTION, unless=({"core": "paper"}, {"core": "printed", "wooden-plates": ""})
            ),
        ),
        pages={
            "kit.pdf": N_("The dice and boards, to print"),
            "stickers.pdf": N_("Stickers"),
            "boards.pdf": N_("Boards, to print"),
        }
        | LESSON_PAGES,
        labels={"core": N_("Made with"), "style": N_("Numbers as")},
        help=LASER_HELP
        | {
            "sum": N_(
                "Every die’s faces add up to this. From 14 up, dice can beat each other in a "
                "circle."
            ),
            "material.thickness": N_(
                "Measure it with calipers: 3 mm plywood runs from 2.7 to 3.3 "
                "mm. More than two sets need this."
            ),
            "dice": N_("Six faces each. A die that is named for a colour is drawn in it."),
            "stickers": N_(
                "For paper dice: also print the faces as stickers, for bought blank dice "
                "of this size, such as 16 mm."
            ),
            "pictures": N_("An SVG, PNG, JPEG or WebP to show on a plate in place of its number."),
        },
    ),
)
