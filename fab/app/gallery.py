"""The jobs that the app offers: for each, a working example and the keys to show first.

Every other key of the product is still in the form, folded away under "Everything else".
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from fab.app.cache import LARGEST_UPLOAD
from fab.inputs.config.yaml_document import read_document
from fab.inputs.files import examples
from fab.products import PRODUCTS

_CONFIGS = examples() / "configs"
_OWN_EXAMPLES = Path(__file__).parent / "examples"


@dataclass(frozen=True)
class Way:
    """One of several ways to say a thing, such as typed names or a class list.

    start: what its keys hold when it is first chosen.
    more: those of its keys that are folded away, under the title `fold`.
    """

    title: str
    keys: tuple[str, ...]
    start: Mapping[str, Any] = field(default_factory=dict)
    fold: str = ""
    more: tuple[str, ...] = ()


@dataclass(frozen=True)
class FormSection:
    """A card of the form. A group's name stands for those of its keys that are not yet placed.

    more: the keys that are folded away, under the title `fold`.
    unless: values of which any makes the card needless.
    """

    title: str
    keys: tuple[str, ...] = ()
    fold: str = ""
    more: tuple[str, ...] = ()
    ways: tuple[Way, ...] = ()
    unless: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class GalleryJob:
    """One thing that a user may want to do.

    name: in the address, and of its picture in static/pictures.
    shown: as a `card`, as a `line` under the cards, or only as another job's `tab`.
    noun, columns: what a sector is called, and the keys that its row shows.
    labels, help: this job's own words for a key.
    opens: keys that bring an opened design here, of all its product's jobs.
    exclusive: whether an opened design that has none of them belongs in another job.
    readings: whether the user reads measurements off the thing that it makes.
    """

    name: str
    title: str
    blurb: str
    product: str
    example: Mapping[str, Any]
    sections: tuple[FormSection, ...]
    shown: str = "card"
    tabs: tuple[tuple[str, str], ...] = ()
    noun: str = "sector"
    columns: tuple[str, ...] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    help: Mapping[str, str] = field(default_factory=dict)
    opens: tuple[str, ...] = ()
    exclusive: bool = False
    readings: bool = False


def jobs() -> list[dict[str, Any]]:
    """As the page takes them. A product that no job uses gets a plain one, so none is missed."""
    listed = [*_wheel_jobs(), *_dice_jobs(), *_printed_jobs(), *_testing_jobs(), *_lesser_jobs()]
    used = {job.product for job in listed}
    rest = [_plain_job(name) for name in PRODUCTS if name not in used]
    return [asdict(job) for job in listed + rest]


def _example(name: str, *without: str) -> dict[str, Any]:
    config = read_document(_CONFIGS / name, "utf-8").data
    return {key: value for key, value in config.items() if key not in without}


_LASER = FormSection(
    "Your laser and stock",
    ("machine.like", "bed", "material.thickness"),
    "Kerf, fits and file formats",
    ("format", "tabs", "material", "machine"),
)
_LASER_WORDS = {
    "machine.like": "The sheets are laid out for its bed.",
    "bed": "Width x height, if not the whole bed. With no model, it is 24 x 24 in.",
}
_CLASS_LIST = Way(
    "From a class list",
    ("names", "name-columns", "weight-column", "skip", "encoding"),
    fold="If accents come out wrong",
    more=("encoding",),
)


def _wheel_jobs() -> list[GalleryJob]:
    def on_it(title: str, typed: str) -> FormSection:
        names = {"sectors": [{"label": "Ada"}, {"label": "Ben"}, {"label": "Cara"}]}
        return FormSection(title, ways=(Way(typed, ("sectors",), names), _CLASS_LIST))

    wheel = FormSection(
        "The wheel",
        ("title", "diameter", "mount", "face", "card"),
        "Sign, logo, pegs and stand",
        ("header", "logo", "order", "lettering", "paper", "font", "pegs", "bearing", "stand"),
    )
    laser = replace(_LASER, unless={"card": "yes"})
    words = _LASER_WORDS | {
        "machine.like": "A disc that is larger than its bed is cut in pieces that lock together.",
        "diameter": "Across the disc.",
        "game.turns": "How many turns each player gets.",
        "names": "A CSV, Excel or text file, with a pupil on each row. It stays on this computer, "
        "and only the names on the wheel and their weights go into what you save.",
    }
    return [
        GalleryJob(
            "prize-wheel",
            "Prize wheel",
            "A wheel and its stand for a fair, with the odds and how many prizes to bring.",
            "wheel",
            _example("wheel.yaml", "material", "bearing", "pegs"),
            (
                on_it("What is on it", "Type them"),
                wheel,
                FormSection("The game", ("game.turns", "game.players"), "More rules", ("game",)),
                laser,
            ),
            columns=("count", "effect"),
            help=words | {"sectors": "Open a row for its width, its price or the prizes in hand."},
        ),
        GalleryJob(
            "class-picker",
            "Class picker",
            "Whose turn is it? A wheel with every name on your class list.",
            "wheel",
            _example("class-picker.yaml")
            | {"names": _CONFIGS / "class-list.csv", "name-picker": "yes"},
            (on_it("Your class", "Type the names"), wheel, laser),
            noun="name",
            columns=("weight",),
            labels={"sectors": "Names"},
            help=words | {"sectors": "Press Enter for the next name, or paste a whole column."},
            opens=("names", "name-picker"),
        ),
        GalleryJob(
            "chore-wheel",
            "Chore wheel",
            "Who does the dishes? A small wheel to hang on the kitchen wall.",
            "wheel",
            _example("chores.yaml"),
            (on_it("Who is on it", "Type the names"), wheel, laser),
            noun="name",
            columns=("weight",),
            labels={"sectors": "Names or chores"},
            help=words | {"sectors": "A weight of 2 comes up twice as often."},
        ),
        GalleryJob(
            "new-face",
            "A new face for my wheel",
            "New names or prizes for a wheel that you have built. Print it, and stick it on.",
            "wheel",
            _example("new-face.yaml") | {"only": ["face"]},
            (
                FormSection(
                    "The wheel that you have",
                    ("diameter", "pegs.count"),
                    "Its mount, dowel and bearings",
                    ("mount", "pegs", "bearing"),
                ),
                on_it("What is on the new face", "Type them"),
                FormSection("The face", ("title", "face", "paper"), "More", ("order", "font")),
                replace(_LASER, unless={"face": "paper"}),
            ),
            columns=("count",),
            help=words
            | {
                "diameter": "Across the disc, as it was made.",
                "title": "Words to go around the hub.",
                "pegs.count": "Count them. Gaps that are left over become free spins.",
                "sectors": "Press Enter for the next one, or paste a whole column.",
                "face": "Paper is printed at home. The others are cut from wood.",
            },
            opens=("only",),
            exclusive=True,
        ),
    ]


def _dice_jobs() -> list[GalleryJob]:
    own = {"dice": _example("nrich.yaml")["dice"]}
    return [
        GalleryJob(
            "class-dice",
            "A class’s dice",
            "Students choose their own faces and play them off. With boards and a lesson.",
            "plates",
            _example("plates-class.yaml", "material", "machine", "tray"),
            (
                FormSection("Your class", ("students", "share")),
                FormSection(
                    "The dice",
                    fold="Limits on the faces, and the board",
                    more=("min-face", "max-face", "squares"),
                    ways=(
                        Way(
                            "Students choose the faces",
                            ("sum", "puzzle"),
                            fold="The puzzle on the student sheet",
                            more=("puzzle",),
                        ),
                        Way("I choose them", ("dice",), own),
                    ),
                ),
                FormSection(
                    "How they are made",
                    ("core", "style", "economy"),
                    "Size, marks, pictures and trays",
                    ("plate-size", "stickers", "paper", "marks", "tray", "pictures"),
                ),
                replace(_LASER, unless={"core": "paper"}),
            ),
            labels={"core": "Made with", "style": "Numbers as"},
            help=_LASER_WORDS
            | {
                "sum": "Every die’s faces add up to this. From 14 up, dice can beat each other in "
                "a circle.",
                "dice": "Six faces each. A die that is named for a colour is drawn in it.",
            },
        ),
        GalleryJob(
            "winning-dice",
            "Dice that beat each other",
            "Red beats blue, blue beats green, and green beats red. Compare dice, or find a set.",
            "dice",
            own,
            (
                FormSection(
                    "The dice",
                    ways=(
                        Way("Compare my dice", ("dice", "times"), own),
                        Way("Find me a set", ("find", "faces", "ties"), {"find": "3"}),
                    ),
                    fold="Limits on the faces",
                    more=("sum", "min-face", "max-face"),
                ),
            ),
            labels={"find": "How many dice"},
            help={
                "dice": "List the faces, or write 2d6 + 1. A die that is named for a colour is "
                "drawn in it.",
                "faces": "How many faces each die has.",
                "ties": "Whether two dice may share a number.",
            },
        ),
    ]


def _printed_jobs() -> list[GalleryJob]:
    title, blurb = (
        "A die with any number of sides",
        "Seven sides for the days of the week, or eleven for a team. For a 3D printer.",
    )
    tabs = (("any-die", "Choose the sides"), ("universal-die", "One die for 2 to 12"))
    steady = {"shape": "steady"}
    shapes = (Way("One of fab’s", ("shape",), steady), Way("My own", ("mesh",)))
    printing = FormSection(
        "How it is printed",
        ("filaments", "round"),
        "Numerals",
        ("pips", "groove", "font", "numerals"),
    )
    words = {
        "size": "Across its widest part. Usually 40 mm.",
        "filaments": "2 gives dark numerals. 1 is far quicker; more colour the sides too.",
    }
    return [
        GalleryJob(
            "any-die",
            title,
            blurb,
            "fairdie",
            {"sides": "7"} | steady,
            (
                FormSection(
                    "The die",
                    ("sides", "size", "labels"),
                    "Pictures and odds",
                    ("pictures", "odds"),
                ),
                FormSection("Its shape", ways=shapes),
                printing,
            ),
            tabs=tabs,
            help=words
            | {
                "sides": "A number, or 3-12 for a set. Leave it empty to go by the labels.",
                "labels": "Words or emoji in place of numbers, one for each side.",
                "odds": "Dice to match in one throw, such as 2d6, or a weight for each side, such "
                "as 1,1,2,4. Leave “Sides” empty.",
                "shape": "Steady is irregular, and nearly fair on every table. Symmetric is the "
                "fairest, and goes up to 60 sides. Classic is irregular too, and less fair.",
                "universal": "It is ready to make under “One die for 2 to 12”, at the top.",
            },
        ),
        GalleryJob(
            "universal-die",
            title,
            "Its faces run from 1 to 36, and a pocket card reads it as any die from d2 to d12.",
            "fairdie",
            {"universal": "yes"},
            (FormSection("The die and its card", ("size", "paper")), printing),
            shown="tab",
            tabs=tabs,
            help=words,
            opens=("universal",),
            exclusive=True,
        ),
    ]


def _testing_jobs() -> list[GalleryJob]:
    title, blurb = (
        "Is my die fair?",
        "Test a die or a wheel by what came up, or a die by its shape.",
    )
    tabs = (("fair-rolls", "I have rolled it"), ("fair-shape", "I have its 3D model"))
    rolls = (_OWN_EXAMPLES / "rolls.txt").read_text(encoding="utf-8")
    return [
        GalleryJob(
            "fair-rolls",
            title,
            blurb,
            "check",
            {"tally": {"text": rolls, "name": "typed.txt"}, "sides": "6"},
            (
                FormSection(
                    "What you played",
                    fold="If the chances should be unequal",
                    more=("odds",),
                    ways=(
                        Way("A numbered die", ("sides",), {"sides": "6"}),
                        Way("A die with labels", ("labels",), {"labels": ["Heads", "Tails"]}),
                        Way("A wheel", ("wheel",)),
                    ),
                ),
                FormSection("What came up", ("tally",), "About the file", ("by", "encoding")),
            ),
            tabs=tabs,
            help={
                "sides": "How many it has.",
                "labels": "What its sides show.",
                "wheel": "One that you have designed here, or its saved settings.",
                "tally": "Every result, as it came up; or each result with its count, one to a "
                "line. Cells from a spreadsheet paste straight in.",
            },
        ),
        GalleryJob(
            "fair-shape",
            title,
            blurb,
            "judge",
            {"mesh": _OWN_EXAMPLES / "long-die.obj", "count": "10000"},
            (FormSection("The model", ("mesh", "size", "sides", "count")),),
            shown="tab",
            tabs=tabs,
            help={
                "mesh": f"STL, OBJ or 3MF, of up to {LARGEST_UPLOAD // 10**6} MB. The example is "
                "a cube that is 1 mm too long."
            },
        ),
        GalleryJob(
            "measure-stock",
            "Measure my stock",
            "Cut one small test piece, so that everything else fits. fab remembers the result.",
            "coupon",
            {},
            (
                replace(
                    _LASER,
                    title="Cut it",
                    keys=(*_LASER.keys, "material.name", "pegs.diameter"),
                    more=(*_LASER.more, "bearing"),
                ),
            ),
            labels={"material.thickness": "Thickness as sold"},
            help=_LASER_WORDS
            | {"machine.like": "", "material.thickness": "You will measure it below."},
            readings=True,
        ),
    ]


def _lesser_jobs() -> list[GalleryJob]:
    two = dict(list(_example("nrich.yaml")["dice"].items())[:2])
    ways = (Way("By a chance", ("chance",)), Way("By two dice", ("dice",), {"dice": two}))
    return [
        GalleryJob(
            "board",
            "A tug-of-war board",
            "The board for the dice game alone, with how long a game lasts and who wins.",
            "board",
            {},
            (FormSection("The game", ("squares",), ways=ways), _LASER),
            shown="line",
            help=_LASER_WORDS | {"dice": "Player 1’s die, and then player 2’s."},
        ),
        replace(_plain_job("roll"), title="Roll a die in the computer"),
    ]


def _plain_job(name: str) -> GalleryJob:
    product = PRODUCTS[name]
    keys = product.spec.model_json_schema()["properties"]
    basic = tuple(k.replace("_", "-") for k, key in keys.items() if key["x-level"] == "basic")
    about = product.about.partition("\n")[0]
    sections = (FormSection("Settings", basic),)
    return GalleryJob(name, name.capitalize(), about, name, {}, sections, shown="line")
