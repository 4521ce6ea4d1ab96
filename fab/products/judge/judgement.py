"""Rolls one die, and holds what the summary, the page and report.json say of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from fab.core.problem import Problem
from fab.core.progress import Progress, stages
from fab.core.wording import _
from fab.products.judge import summary
from fab.products.judge.analysis import RollAnalysis, analyse_rolls
from fab.products.judge.candidates import Candidate
from fab.products.judge.fairness import BEST_FIT
from fab.products.judge.recognition import RecognisedDie
from fab.products.judge.spec import JudgeSpec
from fab.simulation.mesh_rolls import SimplifiedBody

_PLACES = 6
# The sides of fab's irregular dice have no symmetry to pool their rolls by. So each gets this many
# in every condition, if that takes no more than so many times as long as usual.
_ROLLS_OF_A_SIDE, _MOST_LONGER = 3000, 3


@dataclass(frozen=True)
class Judgement:
    """A die that has been rolled. `lines` are the verdict and then the remarks on it."""

    candidate: Candidate
    proxy: SimplifiedBody
    analysis: RollAnalysis
    lines: list[str]

    @property
    def warnings(self) -> list[Problem]:
        return summary.warnings(self.candidate.die, self.analysis, self.proxy.error)

    @property
    def data(self) -> dict[str, Any]:
        """Its keys in report.json."""
        analysis = self.analysis
        return {
            "poses": _pose_records(self.candidate, analysis),
            "verdict": analysis.verdict,
            "bias": _round(analysis.sides.bias) if analysis.compared else None,
            "simulated_bias": _round(analysis.sides.simulated_bias) if analysis.compared else None,
            "offset": _round(self.candidate.die.offset),
            "rolls": analysis.rolls,
            "hull_error": _round(self.proxy.error),
        }


def judge_die(candidate: Candidate, spec: JudgeSpec, progress: Progress) -> Judgement:
    """Roll the die with every throw on every table."""
    die, known = candidate.die, candidate.known
    preparing, rolling = stages(progress, 1, 16)
    preparing(_("Simplifying the hull"), 0)
    proxy = SimplifiedBody.of(die.poses, die.imbalance)
    preparing(_("Trying a few rolls"), 0.5)
    count = spec.count or _choose_count(proxy, known)
    counts = proxy.survey(count, spec.seed, rolling)
    odds = np.array(spec.odds.chances, dtype=float) if spec.odds else None
    analysis = analyse_rolls(die, counts, count, candidate.sides, known, odds)
    lines = [*summary.state_verdict(analysis, known), *summary.remarks(die, analysis, known)]
    if spec.odds and analysis.compared:
        lines.append(_(summary.ODDS_BY_RANK))
    if spec.regions and not known:
        lines.append(_(summary.SYMMETRIC_FACES))
    return Judgement(candidate, proxy, analysis, lines)


def _choose_count(proxy: SimplifiedBody, known: RecognisedDie | None) -> int:
    usual = proxy.usual_count()
    wanted = _ROLLS_OF_A_SIDE * len(known.sides.regions) if known and known.sides else 0
    return min(max(usual, wanted), _MOST_LONGER * usual)


def _pose_records(candidate: Candidate, analysis: RollAnalysis) -> list[dict[str, Any]]:
    """Return the `poses` of report.json."""
    poses = []
    rows = zip(analysis.pose_ids, analysis.chances.T, analysis.side_of, strict=True)
    for pose_id, chances, side in rows:
        pose = {
            "down": _round(candidate.die.poses.downs[pose_id], 9),
            "chance": _round(chances[BEST_FIT], 9),
            "range": _round((chances.min(), chances.max()), 9),
            "side": side + 1 if analysis.compared and side >= 0 else None,
        }
        if candidate.known and candidate.known.faces[pose_id] >= 0:
            pose["face"] = candidate.known.faces[pose_id] + 1
        poses.append(pose)
    return poses


def _round(numbers: Any, places: int = _PLACES) -> Any:
    """Return rounded numbers as JSON holds them, with no negative zero."""
    return (np.round(numbers, places) + 0.0).tolist()
