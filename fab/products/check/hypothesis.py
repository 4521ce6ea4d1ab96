"""Reads the rolls, and finds the chances that they are tested against."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from fab.core.errors import InputError, InvalidValueError
from fab.core.language import current_language, languages, use_language
from fab.core.wording import Remedy, _
from fab.geometry.arrays import Floats, Ints
from fab.inputs.config.loading import Override
from fab.inputs.roll_files import fingerprint_in
from fab.inputs.stored_dice import StoredDie, known_shapes
from fab.inputs.tallies.die_names import POOLED, stated_sides
from fab.inputs.tallies.formulas import Formula
from fab.inputs.tallies.messages import TOO_MANY_FORMULAS
from fab.inputs.tallies.outcomes import Outcomes
from fab.inputs.tallies.reader import Tally, read_tally
from fab.probability.dice.notation import is_notation
from fab.probability.dice.odds import DieOdds, chances_by_label, read_odds
from fab.probability.statistics.chi_square import LEVEL
from fab.probability.statistics.goodness_of_fit import FEWEST_EXPECTED, chi_squared_test
from fab.probability.wheel.sectors import shares
from fab.products import PRODUCTS
from fab.products.check import messages
from fab.products.check.spec import MOST_DICE, MOST_SIDES, CheckSpec

# Size, the print and even the simulator's step each shift a face's chance by a few per cent, as
# luck does in this many rolls. Trusted any further, a simulation would fail every long tally.
_TRUSTED_ROLLS = 20_000


@dataclass(frozen=True)
class Hypothesis:
    """The null hypothesis: the chance that each result of a die or a wheel should have.

    Attributes:
        unknown_shape: The file counts the faces of a shape that is not one of fab's.
        surface: The one that the chances were simulated on, if they were.
    """

    outcomes: Outcomes
    chances: Mapping[str, Fraction]
    unknown_shape: bool = False
    surface: str | None = None

    @property
    def is_wheel(self) -> bool:
        return self.outcomes.kind == "sector"

    @property
    def chance_array(self) -> Floats:
        """The chances as an array."""
        return np.array(list(self.chances.values()), dtype=float)

    @property
    def fewest_rolls(self) -> int:
        """The fewest rolls for the chi-squared curve. Fewer show only a gross bias."""
        return math.ceil(FEWEST_EXPECTED / min(self.chances.values()))

    def roll_weight(self, rolls: int) -> float:
        """Return how much each roll counts for: less than 1 against simulated chances."""
        return _TRUSTED_ROLLS / (_TRUSTED_ROLLS + rolls) if self.surface else 1.0


class _Formulas:
    """The hypothesis of each formula in a log. Those with the same odds take the first's name."""

    def __init__(self) -> None:
        self.hypotheses: dict[str, Hypothesis] = {}

    def parse(self, text: str) -> Formula | None:
        try:
            odds = read_odds(text) if is_notation(text) else None
        except InvalidValueError:
            return None
        if not odds or odds.sides > MOST_SIDES:
            return None
        hypothesis = _die_hypothesis((), odds)
        name = next((name for name, other in self.hypotheses.items() if other == hypothesis), text)
        self.hypotheses[name] = hypothesis
        return Formula(name, hypothesis.outcomes)


def read_hypotheses_and_rolls(spec: CheckSpec) -> tuple[list[Hypothesis], Tally]:
    """Return the rolls, and for each die the hypothesis that the spec or its formula states."""
    stated = stated_hypothesis(spec)
    try:
        return _read_rolls(spec, stated)
    except InputError:
        for hypothesis in _wheel_in_other_languages(spec):
            with suppress(InputError):
                return _read_rolls(spec, hypothesis)
        raise


def _read_rolls(spec: CheckSpec, hypothesis: Hypothesis | None) -> tuple[list[Hypothesis], Tally]:
    formulas = _Formulas()
    is_numbered = spec.sides and not (spec.odds or spec.labels)
    fingerprint = fingerprint_in(spec.tally, spec.settings) if is_numbered else None
    faces = int(fingerprint.split("-")[0][:9]) if fingerprint else None
    outcomes = hypothesis.outcomes if hypothesis else None
    parse = None if spec.wheel or spec.labels else formulas.parse
    try:
        tally = read_tally(spec.tally, outcomes, spec.settings, parse_formula=parse)
    except InputError:
        if faces is None or faces == spec.sides:
            raise
        remedy = Remedy("sides", str(faces)) if 2 <= faces <= MOST_SIDES else None
        problem = messages.FACES_NOT_SIDES(faces=faces, sides=spec.sides, remedy=remedy)
        raise InputError(problem, file=spec.tally) from None
    if tally.total is None:
        needed = messages.SPINS_NEEDED if spec.wheel else messages.ROLLS_NEEDED
        raise InputError(needed(), file=spec.tally)
    if tally.dice[0].formula or not hypothesis:
        if len(tally.dice) > MOST_DICE:
            raise InputError(TOO_MANY_FORMULAS(most=MOST_DICE), file=spec.tally)
        return [formulas.hypotheses[die.formula] for die in tally.dice], tally
    _refuse_other_dice(tally, hypothesis, spec)
    if fingerprint and faces == spec.sides:
        hypothesis = _shape_hypothesis(hypothesis, tally, fingerprint)
    if tally.dice[1:] and (spec.by or "").casefold() == POOLED:
        tally = _pool_dice(tally)
    elif len(tally.dice) > MOST_DICE:
        many = messages.TOO_MANY_DICE(count=len(tally.dice), most=MOST_DICE)
        tally = replace(_pool_dice(tally), warnings=(*tally.warnings, many))
    return [hypothesis] * len(tally.dice), tally


def stated_hypothesis(spec: CheckSpec) -> Hypothesis | None:
    """Return the chances that the spec gives, or None if it leaves them to a log's formulas."""
    if spec.wheel:
        return _wheel_hypothesis(_read_wheel(spec))
    if spec.labels or spec.odds or spec.sides:
        return _die_hypothesis(spec.labels, spec.odds, spec.sides or 0)
    return None


def _die_hypothesis(given: Sequence[str], odds: DieOdds | None, sides: int = 0) -> Hypothesis:
    numbers = tuple(str(side + 1) for side in range(sides))
    chances = chances_by_label(given or (() if odds else numbers), odds)
    labels = list(chances)
    if not given and labels == [str(side + 1) for side in range(len(labels))]:
        outcomes = Outcomes("side", len(labels))
    elif not given and odds and is_notation(odds.text):
        outcomes = Outcomes("total", len(labels), labels, of_totals=True)
    else:
        outcomes = Outcomes("side", len(labels), labels)
    return Hypothesis(outcomes, chances)


def _read_wheel(spec: CheckSpec, language: str | None = None) -> Any:
    """Return the wheel's spec, read in `language` or else in its own."""
    overrides = [Override("--language", "language", language)] if language else []
    wheel = PRODUCTS["wheel"].read(spec.wheel, overrides)[0]
    # A config that names no language is read in the check's, which its errors need.
    if not language and wheel.language != current_language():
        return _read_wheel(spec, wheel.language)
    return wheel


def _wheel_in_other_languages(spec: CheckSpec) -> Iterator[Hypothesis]:
    """Yield the wheel as `--language` may have built it, if fab adds sectors of its own."""
    wheel = _read_wheel(spec) if spec.wheel else None
    if wheel and set(_wheel_hypothesis(wheel).chances) - {each.name for each in wheel.entries}:
        for language in languages():
            if language != wheel.language:
                yield _wheel_hypothesis(_read_wheel(spec, language))


def _wheel_hypothesis(wheel: Any) -> Hypothesis:
    with use_language(wheel.language):
        chances = shares(wheel.wedges)
    if len(chances) < 2:
        raise InputError(messages.ONE_LABEL(), key="wheel")
    return Hypothesis(Outcomes("sector", len(chances), list(chances)), chances)


def _shape_hypothesis(hypothesis: Hypothesis, tally: Tally, fingerprint: str) -> Hypothesis:
    """Return the hypothesis for a count of a shape's faces. A symmetric die's is unchanged."""
    known = next(known_shapes(fingerprint), None)
    if not (known and known.stored):
        return replace(hypothesis, unknown_shape=not known)
    return _simulated_hypothesis(hypothesis, known.stored, tally)


def _simulated_hypothesis(hypothesis: Hypothesis, stored: StoredDie, tally: Tally) -> Hypothesis:
    """Return a stored die's chances, on the surface that fits the rolls best."""
    from fab.simulation.throw import SURFACES

    candidates = []
    for surface, counts in zip(SURFACES, np.maximum(stored.counts, 1).tolist(), strict=False):
        chances = (Fraction(count, sum(counts)) for count in counts)
        by_face = dict(zip(hypothesis.chances, chances, strict=True))
        candidates.append(replace(hypothesis, chances=by_face, surface=surface))
    seen = np.array(tally.counts)
    return max(candidates, key=lambda candidate: _fit_score(seen, candidate))


def _fit_score(seen: Ints, hypothesis: Hypothesis) -> tuple[float, float]:
    fit = chi_squared_test(seen, hypothesis.chance_array, hypothesis.roll_weight(int(seen.sum())))
    return fit.p_value, -fit.statistic


def _refuse_other_dice(tally: Tally, hypothesis: Hypothesis, spec: CheckSpec) -> None:
    """Refuse a d6 among d20s, or totals of two dice: they would pass for a gross bias."""
    if hypothesis.outcomes.labels:
        return
    sides, chances = hypothesis.outcomes.size, hypothesis.chance_array
    for die in tally.dice:
        own, rolls = stated_sides(die.name) or sides, sum(die.counts)
        if own < sides and not any(die.counts[own:]) and chances[:own].sum() ** rolls < LEVEL:
            problem = messages.SMALLER_DIE(name=die.name, highest=own, sides=sides)
            raise InputError(problem, file=spec.tally)
    if tally.says_totals and not tally.counts[0] and (1 - chances[0]) ** sum(tally.counts) < LEVEL:
        raise InputError(messages.TOTALS_OF_DICE(), file=spec.tally)


def _pool_dice(tally: Tally) -> Tally:
    """Return the tally with all its rolls as one die's."""
    pooling = _("All were taken for one die's.")
    return replace(tally.pooled(), reading=f"{tally.reading} {pooling}")
