"""The callback through which a build reports its progress."""

import itertools
from collections.abc import Callable

# Long work calls this with what it is doing and the share of its own work that is done, 0 to 1.
Progress = Callable[[str, float], None]


def silent(task: str, done: float) -> None:
    """Ignore progress."""


def stages(progress: Progress, *weights: float) -> list[Progress]:
    """Split a Progress into one for each stage. `weights` say roughly how long each takes."""
    ends = [end / sum(weights) for end in itertools.accumulate(weights, initial=0)]

    def stage(start: float, end: float) -> Progress:
        return lambda task, done: progress(task, start + done * (end - start))

    return [stage(start, end) for start, end in itertools.pairwise(ends)]


def forward_only(progress: Progress) -> Progress:
    """Wrap a Progress so that the share never falls, even when a search starts over."""
    farthest = 0.0

    def report(task: str, done: float) -> None:
        nonlocal farthest
        farthest = min(1.0, max(farthest, done))
        progress(task, farthest)

    return report
