"""`fab judge`: from a model to the poses of its dice, their chances and a verdict on each."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from fab.core.problem import Problem
from fab.core.progress import Progress, stages
from fab.core.result import Result, make_result
from fab.core.wording import _, labelled
from fab.geometry.mesh import Mesh
from fab.products.judge import summary
from fab.products.judge.candidates import Candidate, find_candidates
from fab.products.judge.fairness import worst_of
from fab.products.judge.spec import JudgeSpec
from fab.products.model import Model

if TYPE_CHECKING:
    from fab.products.judge.judgement import Judgement


@dataclass(frozen=True)
class JudgeModel(Model):
    """The different dice and their poses. They have no odds until `export` has rolled them."""

    spec: JudgeSpec
    candidates: list[Candidate]
    warnings: list[Problem]

    @property
    def count(self) -> int:
        """How many dice there are, copies included."""
        return sum(len(candidate.names) for candidate in self.candidates)

    @property
    def mesh(self) -> Mesh:
        from fab.products.judge.pictures import lay_out

        return lay_out([candidate.die for candidate in self.candidates])

    @property
    def picture(self) -> Markup:
        from fab.products.judge.pictures import draw_dice

        return draw_dice([candidate.die for candidate in self.candidates])


def design(spec: JudgeSpec, progress: Progress) -> JudgeModel:
    """Read the model, and find its dice and their poses."""
    return JudgeModel(spec, *find_candidates(spec, progress))


def export(model: JudgeModel, progress: Progress) -> Result:
    """Roll each die with every throw on every table, and report on them."""
    # numba is slow to load, and a faulty mesh need not wait for it.
    from fab.products.judge.judgement import judge_die
    from fab.products.judge.report import render_die, render_set

    *rolling, drawing = stages(progress, *[17] * len(model.candidates), len(model.candidates))
    judged = [
        judge_die(candidate, model.spec, stage)
        for candidate, stage in zip(model.candidates, rolling, strict=True)
    ]
    if model.count == 1:
        [only] = judged
        warnings = model.warnings + only.warnings
        lines = [*only.lines, *summary.figures(only.candidate.die, only.analysis)]
        page = render_die(only, warnings, drawing)
        return make_result("judge", lines, page, only.data, warnings=warnings)
    warnings = model.warnings + [
        warning.at(each.candidate.title) for each in judged for warning in each.warnings
    ]
    opening = summary.state_set_verdict(
        [each.analysis.verdict for each in judged for place in each.candidate.names]
    )
    lines = [labelled(each.candidate.title, " ".join(each.lines)) for each in judged]
    page = render_set(judged, opening, warnings, drawing)
    return make_result(
        "judge",
        [*opening, *lines, _(summary.SET_CLOSING)],
        page,
        _set_data(judged),
        warnings=warnings,
    )


def _set_data(judged: list[Judgement]) -> dict[str, Any]:
    """Return the keys of report.json for several dice, which are in the file's order."""
    dice = {}
    for each in judged:
        original = next(iter(each.candidate.names.values()))
        for place, name in each.candidate.names.items():
            copy_of = None if name == original else original
            dice[place] = {"name": name, "copy_of": copy_of, **each.data}
    worst = worst_of(each.analysis.verdict for each in judged)
    return {"verdict": worst, "dice": [dice[place] for place in sorted(dice)]}
