"""The lasers, and the programs and services in front of lasers, that fab knows by name.

Beds are from makers' and laser programs' lists of devices; where those differ, the smaller.
"""

from dataclasses import dataclass, replace

from fab.core.errors import InvalidValueError
from fab.core.messages import DID_YOU_MEAN
from fab.core.units import INCH
from fab.core.wording import N_, Remedy, _
from fab.export.laser import messages
from fab.inputs.config.fields import closest_match, normalise_word

RED, BLUE, BLACK = "#ff0000", "#0000ff", "#000000"
HAIRLINE = 0.001 * INCH
DEFAULT_BED = (24 * INCH, 24 * INCH)
# An Epilog cuts every line up to 0.007 in wide, and engraves those from 0.008 in.
_ENGRAVED_LINE = 0.01 * INCH
# Makers' names, and those that users give, are not translated.
_ANY_LASER, _PONOKO_ORDER, _ON_LIGHTBURN, _ON_MEERK40T = _DESCRIPTIONS = (
    N_("laser"),
    N_("Ponoko order"),
    N_("laser run by LightBurn"),
    N_("laser run by MeerK40t"),
)


@dataclass(frozen=True)
class Profile:
    """The bed of a machine, and how sheets must be drawn for it. Lengths are in mm.

    Attributes:
        bed: None for a program, which sets only how the sheets are drawn.
        largest_bed: What some machines of this name reach, if that is more than all of them do.
        cut, score, engrave: The colour of each operation.
        score_width: For a driver that tells a score from a cut by its width, not by its colour.
        watts: The power of the usual tube or diode, which serves only for the rough time.
        joins_cuts: Whether the cuts whose order matters make one path in SVG, as MeerK40t needs.
        advice: What the report says about loading the files, in English.
    """

    name: str = _ANY_LASER
    bed: tuple[float, float] | None = None
    largest_bed: tuple[float, float] = (0, 0)
    cut: str = RED
    score: str = BLUE
    engrave: str = BLACK
    line_width: float = 0.1
    score_width: float | None = None
    formats: tuple[str, ...] = ("svg",)
    watts: float = 40
    joins_cuts: bool = False
    advice: tuple[str, ...] = ()

    @property
    def shown_name(self) -> str:
        return _(self.name) if self.name in _DESCRIPTIONS else self.name

    @property
    def shown_advice(self) -> str:
        return " ".join(map(_, self.advice))


_IN_GLOWFORGE = N_(
    "Upload the SVG. Each colour becomes a step; check that the scores are set to Score, not Cut, "
    "and that the cut is the last step."
)
_SET_EACH_COLOUR = N_(
    "Import the SVG without letting it be scaled, set each colour's process, and put the cut last."
)
_IN_LIGHTBURN = N_(
    "In LightBurn each colour becomes a layer. Set the engraving to Fill and the others to "
    "Line, put the cut layer last, leave its kerf offset at 0, and keep 'Cut inner shapes first' "
    "on. Before you open a DXF, set the unit in LightBurn's import settings to millimetres. "
    "With `--format lbrn2` you get a LightBurn project, whose layers are already set up."
)
_IN_MEERK40T = N_(
    "In MeerK40t these colours are the defaults. A part that lies in a hole of another is joined "
    "to it, since MeerK40t keeps the order of cuts only within a path."
)
_IN_K40_WHISPERER = N_(
    "In K40 Whisperer these colours are the defaults. It needs Inkscape installed to open an SVG. "
    "Turn on 'Cut Inside First', then run Raster Engrave, Vector Engrave and Vector Cut."
)
_ON_EPILOG = N_(
    "Print the PDF at actual size, as a combined job. The driver cuts only hairlines. The scores "
    "are drawn wider, so it engraves them, and needs no colour mapping."
)
_ON_TROTEC = N_(
    "Open the SVG or the PDF at actual size. In the material's settings, give the colour of the "
    "scores low power, and put it before the cut."
)
_LARGER_K40 = N_("If your K40 reaches 325 x 220 mm, say so with `--bed 325x220`.")
_P2_HONEYCOMB = N_("On its honeycomb a P2 reaches less: say so with `--bed 556x280`.")
_AT_PONOKO = N_(
    "Check the size of Ponoko's sheet for your material, and their kerf for it. Give them with "
    "`--bed` and `--kerf`."
)

_GLOWFORGE = Profile(advice=(_IN_GLOWFORGE,))
_BY_COLOUR = Profile(advice=(_SET_EACH_COLOUR,))
_LIGHTBURN = Profile(advice=(_IN_LIGHTBURN,))
_MEERK40T = Profile(joins_cuts=True, advice=(_IN_MEERK40T,))
_HAIRLINES = Profile(line_width=HAIRLINE, formats=("svg", "pdf"))
_EPILOG = replace(_HAIRLINES, score_width=_ENGRAVED_LINE, advice=(_ON_EPILOG,))
_TROTEC = replace(_HAIRLINES, advice=(_ON_TROTEC,))
_K40 = replace(
    _MEERK40T, largest_bed=(325, 220), advice=(_IN_MEERK40T, _IN_K40_WHISPERER, _LARGER_K40)
)
_P2 = Profile(advice=(_SET_EACH_COLOUR, _P2_HONEYCOMB))
_PONOKO = Profile(cut=BLUE, score=RED, line_width=0.01, advice=(_AT_PONOKO,))

# The name in a config: the name in a report, the bed in mm, watts, and what drives it.
_MODELS: dict[str, tuple[str, tuple[float, float], float, Profile]] = {
    "atomstack-a10": ("Atomstack A10", (400, 365), 10, _LIGHTBURN),
    "atomstack-a20": ("Atomstack A20", (400, 365), 20, _LIGHTBURN),
    "bambu-h2d": ("Bambu H2D", (310, 250), 10, _BY_COLOUR),
    "creality-falcon": ("Creality Falcon", (400, 415), 10, _LIGHTBURN),
    "creality-falcon2": ("Creality Falcon2", (400, 415), 22, _LIGHTBURN),
    "epilog-helix": ("Epilog Helix", (610, 457), 40, _EPILOG),
    "epilog-mini": ("Epilog Mini 24", (600, 300), 40, _EPILOG),
    "flux-beamo": ("Flux beamo", (300, 210), 30, _BY_COLOUR),
    "glowforge": ("Glowforge", (495, 279), 40, _GLOWFORGE),
    "glowforge-aura": ("Glowforge Aura", (304, 292), 6, _GLOWFORGE),
    "glowforge-spark": ("Glowforge Spark", (279, 216), 6, _GLOWFORGE),
    "k40": ("K40", (300, 200), 40, _K40),
    "omtech-polar": ("OMTech Polar", (500, 300), 50, _LIGHTBURN),
    "ortur-lm3": ("Ortur LM3", (400, 380), 10, _LIGHTBURN),
    "ponoko": (_PONOKO_ORDER, (790, 384), 40, _PONOKO),
    "sculpfun-s30": ("Sculpfun S30", (400, 400), 10, _LIGHTBURN),
    "trotec-speedy-100": ("Trotec Speedy 100", (600, 300), 40, _TROTEC),
    "trotec-speedy-300": ("Trotec Speedy 300", (700, 400), 60, _TROTEC),
    "xtool-d1-pro": ("xTool D1 Pro", (430, 390), 10, _BY_COLOUR),
    "xtool-m1": ("xTool M1", (385, 300), 10, _BY_COLOUR),
    "xtool-p2": ("xTool P2", (600, 308), 55, _P2),
    "xtool-s1": ("xTool S1", (498, 319), 20, _BY_COLOUR),
}

BEDS = {key: bed for key, (_, bed, _, _) in _MODELS.items()}
PROFILES = {
    key: replace(driver, name=name, bed=bed, watts=watts)
    for key, (name, bed, watts, driver) in _MODELS.items()
} | {
    "lightburn": replace(_LIGHTBURN, name=_ON_LIGHTBURN),
    "meerk40t": replace(_MEERK40T, name=_ON_MEERK40T),
}

_ALIASES = {
    "xtool": "xtool-s1",
    "epilog-mini-24": "epilog-mini",
    "helix": "epilog-helix",
    "glowforge-basic": "glowforge",
    "glowforge-plus": "glowforge",
    "glowforge-pro": "glowforge",
}

_SPELLINGS = {normalise_word(name): name for name in (*PROFILES, *_ALIASES)}


def profile_of(name: str) -> Profile:
    return PROFILES[_ALIASES.get(name, name)]


def models_of(name: str) -> list[str]:
    """Return the machines of the brand with which `name` begins."""
    return [model for model in BEDS if normalise_word(name).startswith(model.split("-")[0])]


def parse_machine_name(text: str) -> str:
    """Return a machine's name as fab spells it, whatever its case, spaces and dashes."""
    if normalise_word(text) in _SPELLINGS:
        return _SPELLINGS[normalise_word(text)]
    # Models of one brand differ by a letter and have different beds, so none is suggested.
    if models := models_of(text):
        listed = ["{} ({:g} x {:g} mm)".format(model, *BEDS[model]) for model in models]
        problem = messages.UNKNOWN_MODEL(text=text, models=listed)
    else:
        problem = messages.UNKNOWN_MACHINE(text=text, machines=list(PROFILES))
        if meant := _guess_machine(normalise_word(text)):
            problem = problem.then(DID_YOU_MEAN(meant=[Remedy("", meant)]))
    raise InvalidValueError(problem.then(messages.OTHER_LASER()))


def _guess_machine(spelling: str) -> str | None:
    """Return the model that is named without its brand, or else the name spelt most like this."""
    models = (name for name in BEDS if spelling == normalise_word(name.partition("-")[2] or name))
    return next(models, None) or _SPELLINGS.get(closest_match(spelling, _SPELLINGS) or "")


def keeps_bed(text: str) -> bool:
    """Return whether this names a program or a service, which leaves a config's `bed` alone."""
    name = _SPELLINGS.get(normalise_word(text))
    return name is not None and (name == "ponoko" or not profile_of(name).bed)
