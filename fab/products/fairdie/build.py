"""`fab fairdie`: from a spec to a die, or a set of dice, ready to print."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from fab.errors import InputError
from fab.geometry.random_shape import random_shape
from fab.geometry.shape import Shape
from fab.products.fairdie.printed import check_printable
from fab.products.fairdie.spec import FairDieSpec
from fab.products.model import Model
from fab.progress import Progress, stages
from fab.reading.meshes import load_shape
from fab.reading.rolls import read_rolls
from fab.result import Result

if TYPE_CHECKING:
    from fab.drawing.shading import Facet
    from fab.products.fairdie.die import FairDie


@dataclass(frozen=True)
class FairDieModel(Model):
    """One die, or a set on one shape, as grouped. `export` judges them, and tunes if asked to."""

    dice: list[FairDie]

    @property
    def odds(self) -> Mapping[str, float]:
        """Each side's share of the rolls that the first die was grouped on."""
        die = self.dice[0]
        counts = die.evidence.rolls.counts
        shares = dict.fromkeys(die.labels, 0.0)
        for label, faces in zip(die.labels, die.grouping.regions, strict=True):
            shares[label] += float(counts[list(faces)].sum() / counts.sum())
        return shares

    @property
    def odds_note(self) -> str:
        return (
            "Each side's share of the rolls that the faces were grouped on. A real die is less "
            "even than this: the report says by how much."
        )

    @property
    def facets(self) -> list[Facet]:
        from fab.products.fairdie import pictures

        return pictures.painted_faces(self.dice[0].printed)

    @property
    def picture(self) -> Markup:
        from fab.products.fairdie import pictures

        return pictures.portrait(self.dice[0].printed).tag("The die, as a player sees it")


def design(spec: FairDieSpec, progress: Progress) -> FairDieModel:
    new = spec.random_shape
    shape = random_shape(new.seed, new.size) if new else load_shape(spec.mesh)
    rolls = read_rolls(spec.rolls, shape) if spec.rolls else None
    _check(spec, shape)

    # These take a second to load, which a faulty file need not wait for.
    from fab.products.fairdie.die import grouped
    from fab.products.fairdie.evidence import gather

    rolling, *searching = stages(progress, 0 if rolls else 3, *[1] * len(spec.side_counts))
    evidence = gather(spec, shape, rolls, rolling)
    each = zip(spec.side_counts, searching, strict=True)
    return FairDieModel([grouped(spec, evidence, sides, stage) for sides, stage in each])


def export(model: FairDieModel, progress: Progress) -> Result:
    from fab.products.fairdie.die import tuned
    from fab.products.fairdie.evidence import with_fresh_rolls
    from fab.products.fairdie.results import result_of

    spec = model.dice[0].spec
    rolling, tuning, writing = stages(progress, 2, 60 * spec.tune, len(model.dice))
    evidence = with_fresh_rolls(spec, model.dice[0].evidence, rolling)
    dice = [replace(die, evidence=evidence) for die in model.dice]
    return result_of([tuned(die, tuning) for die in dice] if spec.tune else dice, writing)


def _check(spec: FairDieSpec, shape: Shape) -> None:
    """Refuse what cannot be built, before any long work."""
    sides, resting = spec.side_counts[-1], int(shape.stable.sum())
    if sides > resting:
        raise InputError(
            f"this shape has {resting} faces to rest on, too few for {sides} sides: "
            f"choose {resting} or fewer `sides`",
            key="sides",
        )
    check_printable(spec, shape, spec.labels_for(sides), spec.pictures)
    if spec.tune:
        from fab.chance.grouping.tuning import check_tunable

        check_tunable(shape, sides)
