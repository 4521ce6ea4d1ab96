"""Estimates how long a long cutting job would take with the options that save laser time."""

from fab.export.laser.job import Job, reference_hours
from fab.products.plates.kit import Kit
from fab.products.plates.spec import PlatesSpec

_LONG_MINUTES = 150


def describe_savings(spec: PlatesSpec, job: Job) -> list[str]:
    """Return lines for the summary, or none if the job is short or nothing is left to save."""
    if job.minutes < _LONG_MINUTES or spec.only:
        return []
    lines, hours, economy = [], job.minutes / 60, 1.0
    if not spec.economy:
        quicker = spec.model_copy(update={"economy": True})
        economy = (
            reference_hours(Kit(quicker).parts, quicker, shared_cuts=True) / job.reference_hours
        )
        lines.append(f"It would take about {hours * economy:.1f} hours with `--economy`.")
    shared = spec.model_copy(update={"share": 2}).set_count / spec.set_count
    if spec.share == 1 and shared < 1:
        lines.append(f"It would take about {hours * shared:.1f} hours with `--share 2`.")
    if len(lines) == 2:
        lines.append(f"It would take about {hours * economy * shared:.1f} hours with both.")
    return lines
