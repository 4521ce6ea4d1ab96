"""The page of `fab judge`."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from fab.core.problem import Problem
from fab.core.progress import Progress
from fab.products.judge import summary
from fab.products.judge.analysis import HEADLINE_SURFACE, RollAnalysis
from fab.products.judge.die import JudgedDie
from fab.products.judge.fairness import CONFIDENCE
from fab.products.judge.pictures import draw_pose
from fab.products.judge.recognition import RecognisedDie
from fab.render.page import render
from fab.simulation.mesh_rolls import SimplifiedBody
from fab.simulation.throw import SURFACES

PICTURE_SIZE, _SMALL_PICTURE_SIZE = 260, 180  # pixels
_MANY_POSES = 40  # more get the small pictures


def render_page(
    die: JudgedDie,
    known: RecognisedDie | None,
    proxy: SimplifiedBody,
    analysis: RollAnalysis,
    lines: Sequence[str],
    warnings: Sequence[Problem],
    progress: Progress,
) -> str:
    """Return report.html. `lines` are the verdict and then the remarks on it."""
    size = PICTURE_SIZE if len(analysis.pose_ids) <= _MANY_POSES else _SMALL_PICTURE_SIZE
    labels = known.sides.labels if known and known.sides else ()
    poses = []
    for place, pose_id in enumerate(analysis.pose_ids):
        progress("Drawing the poses", place / len(analysis.pose_ids))
        name, notes = summary.pose_name(place), []
        if known and known.faces[pose_id] >= 0:
            notes.append(f"face {known.faces[pose_id] + 1}")
        if analysis.side_of[place] < 0:
            notes.append("not a side")
        elif labels:
            notes.append(f"side {labels[analysis.side_of[place]]}")
        if die.poses.curved[pose_id]:
            notes.append("on a curve")
        picture = draw_pose(die, die.poses.downs[pose_id], size, f"The die lying in pose {name}")
        poses.append((name, picture, analysis.chances[:, place].tolist(), ", ".join(notes)))
    low, high = analysis.poses.bounds
    return render(
        "products/judge/report.html",
        title="Is this die fair?",
        warnings=warnings,
        lines=lines,
        die=die,
        analysis=analysis,
        poses=poses,
        by_surface=[(name, chances) for name, _, chances, _ in poses],
        sides=list(zip(labels, analysis.sides.shares.T.tolist(), strict=True)) if labels else [],
        surfaces=SURFACES,
        headline_surface=HEADLINE_SURFACE,
        noise=float((high - low)[:-1].max() / 2),
        pooled=analysis.poses.group_count < len(poses),
        confidence=CONFIDENCE,
        proxy=proxy,
        extent=np.ptp(die.hull.corners, axis=0).tolist(),
        offset=float(np.linalg.norm(die.offset)),
    )
