"""The page of `fab judge`."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from fab.core.progress import Progress
from fab.products.judge import wording
from fab.products.judge.die import JudgedDie
from fab.products.judge.findings import HEADLINE_TABLE, Findings
from fab.products.judge.own_dice import OwnDie
from fab.products.judge.pictures import Camera
from fab.products.judge.verdict import CONFIDENCE
from fab.render.page import render
from fab.simulation.mesh_rolls import StandIn
from fab.simulation.throw import SURFACES

_MANY_POSES = 40  # more get smaller pictures


def page(
    die: JudgedDie,
    own: OwnDie | None,
    stand_in: StandIn,
    found: Findings,
    said: Sequence[str],
    warnings: Sequence[str],
    progress: Progress,
) -> str:
    camera = Camera(die, 260 if len(found.basins) <= _MANY_POSES else 180)
    labels = own.sides.labels if own and own.sides else ()
    poses = []
    for place, basin in enumerate(found.basins):
        progress("Drawing the poses", place / len(found.basins))
        name, notes = wording.pose_name(place), []
        if own and own.faces[basin] >= 0:
            notes.append(f"face {own.faces[basin] + 1}")
        if found.side_of[place] < 0:
            notes.append("not a side")
        elif labels:
            notes.append(f"side {labels[found.side_of[place]]}")
        if die.poses.curved[basin]:
            notes.append("on a curve")
        picture = camera.picture(die.poses.downs[basin], f"The die lying in pose {name}")
        poses.append((name, picture, found.chances[:, place].tolist(), ", ".join(notes)))
    low, high = found.poses.bounds
    return render(
        "products/judge/report.html",
        title="Is this die fair?",
        warnings=warnings,
        said=said,
        die=die,
        found=found,
        poses=poses,
        by_table=[(name, chances) for name, _, chances, _ in poses],
        sides=list(zip(labels, found.sides.shares.T.tolist(), strict=True)) if labels else [],
        tables=SURFACES,
        headline_table=HEADLINE_TABLE,
        noise=float((high - low)[:-1].max() / 2),
        pooled=len(set(found.poses.groups.tolist())) < len(poses),
        confidence=CONFIDENCE,
        stand_in=stand_in,
        extent=np.ptp(die.hull.corners, axis=0).tolist(),
        offset=float(np.linalg.norm(die.offset)),
    )
