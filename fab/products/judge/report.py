"""The page of `fab judge`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from fab.core.problem import Problem
from fab.core.progress import Progress, stages
from fab.core.wording import _, pgettext
from fab.products.judge import summary
from fab.products.judge.fairness import BEST_FIT, CONFIDENCE, SIMULATOR_ERROR
from fab.products.judge.judgement import Judgement
from fab.products.judge.pictures import draw_at_rest, draw_pose
from fab.render.page import render
from fab.simulation.conditions import table_title, throw_title
from fab.simulation.throw import SURFACES, THROWS

PICTURE_SIZE, _SMALL_PICTURE_SIZE = 260, 180  # pixels
_MANY_POSES = 40  # more get the small pictures


def render_die(judged: Judgement, warnings: Sequence[Problem], progress: Progress) -> str:
    """Return report.html for one die."""
    size = PICTURE_SIZE if len(judged.analysis.pose_ids) <= _MANY_POSES else _SMALL_PICTURE_SIZE
    shown = _describe_die(judged, size, progress)
    return _render("report.html", _("Is this die fair?"), warnings, shown=shown)


def render_set(
    judged: Sequence[Judgement], opening: list[str], warnings: Sequence[Problem], progress: Progress
) -> str:
    """Return report.html for several dice."""
    size, dice = min(PICTURE_SIZE, _SMALL_PICTURE_SIZE), []
    for each, stage in zip(judged, stages(progress, *[1] * len(judged)), strict=True):
        candidate = each.candidate
        overview = {
            "title": candidate.title,
            "copies": len(candidate.names),
            "picture": draw_at_rest(candidate.die, size, candidate.title),
        }
        dice.append(_describe_die(each, size, stage) | overview)
    return _render("set.html", _("Are these dice fair?"), warnings, dice=dice, opening=opening)


def _render(template: str, title: str, warnings: Sequence[Problem], **context: Any) -> str:
    return render(
        f"products/judge/{template}",
        title=title,
        warnings=(),
        after_verdict=warnings,
        surfaces={table_title(name): throw for name, throw in SURFACES.items()},
        throws={throw_title(name): throw for name, throw in THROWS.items()},
        best_fit=BEST_FIT,
        simulator_error=SIMULATOR_ERROR,
        confidence=CONFIDENCE,
        **context,
    )


def _describe_die(judged: Judgement, size: int, progress: Progress) -> dict[str, Any]:
    """Return what the macros of die.html show, with pictures of `size` pixels."""
    die, known, analysis = judged.candidate.die, judged.candidate.known, judged.analysis
    labels = known.sides.labels if known and known.sides else ()
    poses = []
    for place, pose_id in enumerate(analysis.pose_ids):
        progress(_("Drawing the poses"), place / len(analysis.pose_ids))
        name, notes = summary.pose_name(place), []
        if known and known.faces[pose_id] >= 0:
            notes.append(pgettext("of a die", "face {number}", number=known.faces[pose_id] + 1))
        if analysis.side_of[place] < 0:
            notes.append(_("not a side"))
        elif labels:
            notes.append(
                pgettext("of a die", "side {label}", label=labels[analysis.side_of[place]])
            )
        if die.poses.curved[pose_id]:
            notes.append(_("on a curve"))
        caption = _("The die lying in pose {name}", name=name)
        picture = draw_pose(die, die.poses.downs[pose_id], size, caption)
        poses.append((name, picture, analysis.chances[:, place].tolist(), ", ".join(notes)))
    low, high = analysis.poses.bounds
    sides = list(zip(labels, analysis.sides.shares.T.tolist(), strict=True)) if labels else []
    return {
        "lines": judged.lines,
        "die": die,
        "analysis": analysis,
        "poses": poses,
        "by_surface": [(name, chances) for name, picture, chances, notes in poses],
        "sides": sides,
        "noise": float((high - low)[:-1].max() / 2),
        "pooled": analysis.poses.group_count < len(poses),
        "proxy": judged.proxy,
        "extent": np.ptp(die.hull.corners, axis=0).tolist(),
        "offset": float(np.linalg.norm(die.offset)),
    }
