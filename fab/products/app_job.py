"""How a product declares what the app offers: `JOBS`, a tuple of `Job`, in its `jobs.py`.

A job's picture and example files lie in its product's `gallery/` folder. A key that a job's form
does not place is still there, folded away under "Everything else".

Jobs are made once and serve every language, so their words are marked with `N_`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from fab.core.wording import N_, Remedy
from fab.inputs.config.yaml_document import read_document
from fab.inputs.files import examples_folder
from fab.products.product import Product

CONFIGS = examples_folder() / "configs"
# In bytes. static/api.js has it too.
LARGEST_UPLOAD = 50_000_000
# The name of a file whose content was typed into the form. static/form/schema.js has it too.
TYPED_FILE = "typed.txt"

Editor = Literal["class-list", "design", "report", "tally"]


@dataclass(frozen=True)
class Alternative:
    """One of several ways to give a setting, such as typed names or a class list.

    Attributes:
        start: What its keys hold when it is first chosen.
        more: Those of its keys that are folded away, under the title `fold`.
    """

    title: str
    keys: tuple[str, ...]
    start: Mapping[str, Any] = field(default_factory=dict)
    fold: str = ""
    more: tuple[str, ...] = ()


@dataclass(frozen=True)
class Section:
    """A card of the form. A group's name stands for those of its keys that are not yet placed.

    Attributes:
        more: The keys that are folded away, under the title `fold`.
        unless: Groups of settings, of which any one hides the card. An empty value is for unset.
    """

    title: str
    keys: tuple[str, ...] = ()
    fold: str = ""
    more: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    unless: tuple[Mapping[str, str], ...] = ()


@dataclass(frozen=True)
class OldMeaning:
    """The settings that keep the meaning of a design which a browser stored up to format `until`.

    They apply to a design that has all of `when`, and sets none of `unless`.
    """

    until: int
    settings: Mapping[str, str]
    when: Mapping[str, str] = field(default_factory=dict)
    unless: tuple[str, ...] = ()


@dataclass(frozen=True)
class Link:
    """A new design that the one in view leads to. It starts from the example of its `job`.

    Attributes:
        title: The words on its button.
        name: What the new design is called, with `{name}` for the name of the one in view.
        settings: Top-level keys in place of the example's. None takes one away.
        copied: Top-level keys to take from the design in view, as they were typed there.
        report_key: The key that takes the `report.json` of the design in view.
        if_older: The link for a design that an earlier version may have made, with other parts.
        values: What fills any other placeholders in `title` and `name`.
    """

    title: str
    job: str
    name: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    copied: tuple[str, ...] = ()
    report_key: str | None = None
    if_older: "Link | None" = None
    values: Mapping[str, Any] = field(default_factory=dict)


def _nothing(_: object) -> tuple[()]:
    """A default that, unlike a lambda, can be sent to a worker."""
    return ()


@dataclass(frozen=True)
class Job:
    """One thing that a user may want to do in the app: a working example, and a form for it.

    Attributes:
        name: Its name in the address, and that of its picture, `gallery/NAME.webp`.
        example: A config. A file in it is a Path, or `{"text": ..., "name": TYPED_FILE}`.
        shown: Whether the gallery has a `card` or a `line` for it, or it is only a `tab`.
        tab: The words on its tab. Jobs of one title are tabs of one screen.
        noun: What a row is, in a list whose items have several keys.
        columns: The keys that such a row shows without being opened.
        labels: Titles in place of the spec's, by dotted key, without a list's positions.
        help: Help in place of the spec's, likewise. `{megabytes}` is the largest upload.
        editors: Keys whose file gets more than a button. A `design` is of a wheel, and a
            `report` of a design that links to this job.
        awaits: Top-level keys, and what the preview says in place of an error until one is set.
        results: For a `tally`, gives the results that a spec's die or wheel can show.
        links: Gives the links from a model.
        answers: Gives, from a model, each dotted key that asks a question with its answer.
            It runs in the app's language, so it must leave no words in the model.
        suggestions: Gives, from `report.json`, changes that its summary recommends.
        spins: Whether its designs can be spun on the screen.
        attendance: Whether each row has a tick for being here today.
        report: What `report.html` is.
        pages: The pages to offer beside the manual, as each one's name by its file. Those that a
            design does not make are left out.
        opens: Keys that bring an opened design here, of all its product's jobs.
        exclusive: Whether an opened design that has none of them belongs in another job.
        readings: For a gauge, the script whose `settingsFrom` turns readings into settings.
        picture: The label of a picture in the report, where that suits the gallery better than
            the model's own.
    """

    name: str
    title: str
    blurb: str
    example: Mapping[str, Any]
    sections: tuple[Section, ...]
    shown: Literal["card", "line", "tab"] = "card"
    tab: str = ""
    noun: Literal["sector", "name"] = "sector"
    columns: tuple[str, ...] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    help: Mapping[str, str] = field(default_factory=dict)
    editors: Mapping[str, Editor] = field(default_factory=dict)
    awaits: tuple[tuple[str, ...], str] | None = None
    results: Callable[[Any], Sequence[str]] = _nothing
    links: Callable[[Any], Sequence[Link]] = _nothing
    answers: Callable[[Any], Sequence[tuple[str, str]]] = _nothing
    suggestions: Callable[[Any], Sequence[Remedy]] = _nothing
    spins: bool = False
    attendance: bool = False
    report: Literal["manual", "report", "verdict"] = "manual"
    pages: Mapping[str, str] = field(default_factory=dict)
    opens: tuple[str, ...] = ()
    exclusive: bool = False
    readings: Path | None = None
    picture: str | None = None
    old_meanings: tuple[OldMeaning, ...] = ()


LASER_SECTION = Section(
    N_("Your laser and stock"),
    ("machine.like", "bed", "material.thickness"),
    N_("Kerf, fits and file formats"),
    ("format", "tabs", "material", "machine"),
)
LASER_HELP = {
    "machine.like": N_("The sheets are laid out for its bed."),
    "bed": N_("Width x height, if not the whole bed. With no model, it is 24 x 24 in."),
}


def read_example(name: str, *without: str) -> dict[str, Any]:
    """Return a config from `configs/`, less the keys in `without`."""
    config = read_document(CONFIGS / name, "utf-8").data
    return {key: value for key, value in config.items() if key not in without}


def plain_job(product: Product, title: str) -> Job:
    """Return a job that shows a product's basic keys, and starts from its defaults."""
    keys = product.spec.model_json_schema()["properties"]
    basic = tuple(k.replace("_", "-") for k, key in keys.items() if key["x-level"] == "basic")
    blurb = product.about.partition("\n")[0]
    return Job(
        product.name,
        title,
        blurb,
        {},
        (Section(N_("Settings"), basic),),
        shown="line",
        report="report",
    )
