"""The sectors as a user lists them, and the wedges that they make around the wheel."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import PurePath
from typing import Annotated, Literal, Self

from pydantic import model_validator

from fab.core.errors import InvalidValueError
from fab.core.language import typed_words
from fab.core.sources import Source
from fab.inputs.config import fields, weights
from fab.inputs.config.fields import choice, whole
from fab.inputs.config.money import Money, money
from fab.inputs.config.spec import Spec, key
from fab.probability.wheel import messages

FEWEST_SECTORS = 2
MOST_SECTORS = 100
MOST_MONEY = 1_000_000
MOST_STOCK = 1_000_000

Effect = Literal["prize", "nothing", "spin-again", "free-spin", "lose-turn"]

# How many turns one spin uses up.
TURNS_USED: dict[Effect, int] = {
    "prize": 1,
    "nothing": 1,
    "spin-again": 1,
    "free-spin": 0,
    "lose-turn": 2,
}

# Labels that say what they do, in every language.
_EFFECT_LABELS: dict[Effect, tuple[str, ...]] = {
    "spin-again": typed_words("Spin Again"),
    "free-spin": typed_words("Free Spin"),
    "lose-turn": typed_words("Lose a Spin | Lose a Turn"),
    "nothing": typed_words("No Prize | No Luck"),
}


def _bare_letters(label: str) -> str:
    """Return a label without its case, spaces, punctuation and accents."""
    return fields.normalise_word(unicodedata.normalize("NFD", label))


# The schema hands these to the app's form.
LABEL_EFFECTS = {
    _bare_letters(label): effect for effect, labels in _EFFECT_LABELS.items() for label in labels
}

_effect = choice(*TURNS_USED)
_effect = replace(_effect, schema=_effect.schema | {"x-label-effects": LABEL_EFFECTS})


class Sector(Spec):
    """One entry of `sectors`. A bare label will do."""

    shorthand = "label"

    label: Annotated[str | None, fields.label] = key(
        None,
        "Label",
        "The words on the sector. Sectors with the same label are one result. A sector with a "
        "picture needs none: its result is then named after the picture's file.",
        basic=True,
    )
    count: Annotated[int, whole(1, MOST_SECTORS)] = key(
        1, "Number of sectors", "How many such sectors there are.", basic=True
    )
    weight: Annotated[Fraction, weights.weight] = key(
        1,
        "Weight",
        "Its width beside the others: weight 2 is twice as wide, and twice as likely. `10%` is a "
        "tenth of the wheel, and the sectors without a percentage share the rest.",
        basic=True,
    )
    effect: Annotated[Effect | None, _effect] = key(
        None,
        "What it does",
        "What landing here does. `prize` wins it; `nothing` and `spin-again` use the turn; "
        "`free-spin` uses no turn; `lose-turn` uses this turn and the next. Default: "
        "`prize`, but the labels Spin Again, Free Spin, Lose a Spin, Lose a Turn, No Prize and No "
        "Luck do what they say, in any of fab's languages, unless they have a `stock` or a "
        "`price`.",
        basic=True,
    )
    colour: Annotated[str | None, fields.colour] = key(
        None,
        "Colour",
        "Its colour in the pictures and the painting guide. Default: one for each label.",
        basic=True,
    )
    picture: Annotated[Source | None, fields.input_file] = key(
        None, "Picture", "An SVG, PNG, JPEG or WebP to show on the sector.", basic=True
    )
    price: Annotated[Money | None, money(MOST_MONEY)] = key(
        None, "Price", "What one of this prize costs you, such as 2, £6, 50p, $1.50 or 1,50 €."
    )
    stock: Annotated[int | None, whole(1, MOST_STOCK)] = key(
        None,
        "How many I have",
        "How many of this prize you have. Give every prize one, and `game.players`: fab then "
        "chooses the widths and adds the losing sectors, so that each lasts on 95% of days.",
        basic=True,
    )

    @property
    def name(self) -> str:
        """What its result is called."""
        return self.label or str(fields.label.read(PurePath(str(self.picture)).stem))

    @property
    def applied_effect(self) -> Effect:
        """Its `effect`, or else what its label says. What has a stock or a price is a prize."""
        if self.effect:
            return self.effect
        if self.stock is not None or self.price is not None:
            return "prize"
        return LABEL_EFFECTS.get(_bare_letters(self.name), "prize")

    @model_validator(mode="after")
    def _check_name(self) -> Self:
        if not self.label and not self.picture:
            raise InvalidValueError(messages.MISSING_LABEL(), "label")
        try:
            _ = self.name
        except ValueError:
            raise InvalidValueError(messages.BAD_PICTURE_NAME(), "picture") from None
        return self

    def wedge(self, share: Fraction) -> "Wedge":
        """Return a wedge of it, with no place yet, and no colour unless one was given."""
        paint, picture_only = self.colour or "", self.label is None
        effect = self.applied_effect
        return Wedge(self.name, effect, paint, Fraction(0), share, self.picture, picture_only)


@dataclass(frozen=True)
class Wedge:
    """A sector in place. `start` and `share` are parts of a turn, clockwise from the top.

    `label` names its result. It is drawn on the sector unless `picture_only`. A prize that is
    `twice` is won only by landing on its label again with the next spin.
    """

    label: str
    effect: Effect
    colour: str
    start: Fraction
    share: Fraction
    picture: Source | None = None
    picture_only: bool = False
    twice: bool = False

    @property
    def degrees(self) -> float:
        return float(self.share * 360)

    @property
    def span(self) -> tuple[float, float]:
        """Where it starts and ends, in degrees clockwise from the top."""
        return float(360 * self.start), float(360 * (self.start + self.share))

    @property
    def middle(self) -> float:
        """Where its middle is, in degrees clockwise from the top."""
        return 360 * float(self.start + self.share / 2)


def match_prizes_by_label(sectors: Sequence[Sector]) -> tuple[Sector, ...]:
    """Make a prize of each sector that has no `effect` and shares its label with a prize."""
    prizes = {sector.name for sector in sectors if sector.applied_effect == "prize"}
    return tuple(
        sector.model_copy(update={"effect": "prize"})
        if sector.name in prizes and not sector.effect
        else sector
        for sector in sectors
    )


def shares(wedges: Sequence[Wedge]) -> dict[str, Fraction]:
    """Return each label's chance on one spin."""
    found: dict[str, Fraction] = {}
    for wedge in wedges:
        found[wedge.label] = found.get(wedge.label, 0) + wedge.share
    return found


def sum_weights(sectors: Sequence[Sector]) -> tuple[Fraction, Fraction]:
    """Return the part of the wheel that percentages claim, and the sum of the other weights."""
    claimed = others = Fraction(0)
    for sector in sectors:
        if isinstance(sector.weight, weights.Percentage):
            claimed += sector.count * sector.weight
        else:
            others += sector.count * sector.weight
    return claimed, others


def wedges_by_weight(sectors: Sequence[Sector]) -> list[Wedge]:
    """Return a wedge for each sector, counts included, as wide as its weight says.

    Percentages that are alone, or that leave nothing for the rest, count as plain weights.
    """
    claimed, others = sum_weights(sectors)

    def share(weight: Fraction) -> Fraction:
        if not others or claimed >= 1:
            return weight / (claimed + others)
        if isinstance(weight, weights.Percentage):
            return Fraction(weight)
        return weight / others * (1 - claimed)

    return [sector.wedge(share(sector.weight)) for sector in sectors for _ in range(sector.count)]
