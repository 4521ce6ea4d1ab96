"""What the app offers of the wheel: a prize wheel, two pickers, and a new face."""

from dataclasses import replace
from functools import partial

from fab.core.wording import N_
from fab.products.app_job import (
    CONFIGS,
    LASER_HELP,
    LASER_SECTION,
    Alternative,
    Job,
    Section,
    read_example,
)
from fab.products.wheel.links import CLASS_LIST_KEYS, answer_target, links_from_wheel, suggest_size

_CLASS_LIST = Alternative(
    N_("From a class list"),
    CLASS_LIST_KEYS,
    fold=N_("Sheet, remarks and accents"),
    more=("sheet", "remarks", "encoding"),
)
_WHEEL = Section(
    N_("The wheel"),
    ("title", "diameter", "mount", "face", "card"),
    N_("Sign, logo, pegs and stand"),
    ("header", "logo", "order", "lettering", "paper", "font", "pegs", "bearing", "stand"),
)
_LASER = replace(LASER_SECTION, unless=({"card": "yes"},))
_LABELS = {"weight-column": N_("Chances")}
_HELP = LASER_HELP | {
    "machine.like": N_("A disc that is larger than its bed is cut in pieces that lock together."),
    "diameter": N_("Across the disc."),
    "remarks": N_(
        "Whether to keep or drop what stands beside a name in its own cell, as in Mia (asthma). "
        "Without this, fab asks."
    ),
    "game.turns": N_("How many turns each player gets."),
    "names": N_(
        "A spreadsheet or text file with a pupil on each row, or a saved Wheel of Names. Only "
        "the names on the wheel and their weights go into what you save."
    ),
}
_PRIZE_WHEEL = read_example("wheel.yaml", "material", "bearing")
_PAGES = {
    "face.pdf": N_("The face, to print"),
    "spinner.pdf": N_("The spinner, to print"),
    "homework.html": N_("Homework"),
    "homework-key.html": N_("Homework key"),
    "lesson-plan.html": N_("Lesson plan"),
    "poster.pdf": N_("Stall poster"),
    "stall.html": N_("Running the stall"),
}
_GAME = Section(
    N_("The game and the stall"),
    ("game.turns", "game.players", "game.ticket", "game.target"),
    N_("More rules"),
    ("game",),
)
_HOMEWORK = Section(N_("For a lesson"), ("variants",))
_wheel_job = partial(
    Job,
    noun="sector",
    pages=_PAGES,
    labels=_LABELS,
    editors={"names": "class-list", "for": "report"},
    links=links_from_wheel,
    answers=answer_target,
    suggestions=suggest_size,
    spins=True,
)
_BUILT_WHEEL = (
    Alternative(N_("One that I designed"), ("for",)),
    Alternative(
        N_("I will measure it"),
        ("diameter", "pegs.count", "mount", "pegs", "bearing"),
        {"diameter": "18 in", "pegs": {"count": "24"}},
        fold=N_("Its mount, dowel and bearings"),
        more=("mount", "pegs", "bearing"),
    ),
)


def _sectors_section(title: str, typing_title: str) -> Section:
    names = {"sectors": [{"label": "Ada"}, {"label": "Ben"}, {"label": "Cara"}]}
    typed = Alternative(typing_title, ("sectors",), names)
    return Section(title, alternatives=(typed, _CLASS_LIST))


JOBS = (
    _wheel_job(
        "prize-wheel",
        N_("Prize wheel"),
        N_("A wheel and its stand for a fair, with the odds and how many prizes to bring."),
        _PRIZE_WHEEL | {"game": _PRIZE_WHEEL["game"] | {"all-last": "yes"}},
        (
            _sectors_section(N_("What is on it"), N_("Type them")),
            _WHEEL,
            _GAME,
            _HOMEWORK,
            _LASER,
        ),
        columns=("count", "stock", "effect"),
        labels=_LABELS | {"game.turns": N_("Turns that a ticket buys")},
        help=_HELP
        | {
            "sectors": N_(
                "Choose the number of sectors yourself, or say how many of each prize you "
                "have, and fab works them out. Open a row for its price."
            ),
            "game.turns": N_("One player gets this many turns for one ticket."),
            "game.ticket": N_(
                "Such as £1 or 50c. It adds a poster, and a page for whoever runs the stall."
            ),
        },
        picture=N_("The finished wheel"),
    ),
    _wheel_job(
        "class-picker",
        N_("Class picker"),
        N_("Whose turn is it? A wheel with every name on your class list."),
        read_example("class-picker.yaml")
        | {"names": CONFIGS / "class-list.csv", "name-picker": "yes"},
        (_sectors_section(N_("Your class"), N_("Type the names")), _WHEEL, _LASER),
        noun="name",
        columns=("weight",),
        labels=_LABELS | {"sectors": N_("Names")},
        help=_HELP
        | {
            "sectors": N_(
                "Untick anyone who is away: Spin leaves them out for today, and they stay "
                "on the wheel. Press Enter for the next name."
            )
        },
        opens=("names", "name-picker"),
        attendance=True,
    ),
    _wheel_job(
        "chore-wheel",
        N_("Chore wheel"),
        N_("Who does the dishes? A small wheel to hang on the kitchen wall."),
        read_example("chores.yaml"),
        (_sectors_section(N_("Who is on it"), N_("Type the names")), _WHEEL, _LASER),
        noun="name",
        columns=("weight",),
        labels=_LABELS | {"sectors": N_("Names or chores")},
        help=_HELP | {"sectors": N_("A weight of 2 comes up twice as often.")},
        attendance=True,
        picture=N_("The finished wheel"),
    ),
    _wheel_job(
        "new-face",
        N_("A new face for my wheel"),
        N_("New names or prizes for a wheel that you have built. Print it, and stick it on."),
        read_example("new-face.yaml") | {"only": ["face"]},
        (
            Section(N_("The wheel that you have"), alternatives=_BUILT_WHEEL),
            _sectors_section(N_("What is on the new face"), N_("Type them")),
            Section(N_("The face"), ("title", "face", "paper"), N_("More"), ("order", "font")),
            Section(
                N_("The game and the stall"), fold=N_("Turns, players and prices"), more=("game",)
            ),
            replace(LASER_SECTION, unless=({"face": "paper"},)),
        ),
        columns=("count", "stock"),
        labels=_LABELS | {"for": N_("The wheel")},
        awaits=(("for", "diameter", "pegs"), N_("Choose the wheel that the face is for.")),
        help=_HELP
        | {
            "for": N_("The face takes its size, pegs, cap and lip from the wheel."),
            "diameter": N_("Across the disc, as it was made."),
            "title": N_("Words to go around the hub."),
            "pegs.count": N_("Count them. Gaps that are left over become free spins."),
            "sectors": N_("Press Enter for the next one, or paste a whole column."),
            "face": N_("Paper is printed at home. The others are cut from wood."),
        },
        opens=("only", "for"),
        exclusive=True,
    ),
)
