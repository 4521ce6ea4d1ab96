"""Estimates how long a long job would take with the options that save time."""

from fab.core.wording import _
from fab.export.laser.job import Job, reference_hours
from fab.products.plates.kit import Kit
from fab.products.plates.spec import PlatesSpec

_LONG_MINUTES = 150
_LONG_PRINTER_HOURS = 10


def describe_laser_savings(spec: PlatesSpec, job: Job) -> list[str]:
    """Return lines for the summary, or none if the job is short or nothing is left to save."""
    if job.minutes < _LONG_MINUTES or spec.only:
        return []
    lines, hours, economy = [], job.minutes / 60, 1.0
    if not spec.economy:
        quicker = spec.model_copy(update={"economy": True})
        economy = (
            reference_hours(Kit(quicker).parts, quicker, shared_cuts=True) / job.reference_hours
        )
        lines.append(
            _("It would take about {hours:.1f} hours with `--economy`.", hours=hours * economy)
        )
    if (shared := _share_left_by_pairs(spec)) < 1:
        lines.append(
            _("It would take about {hours:.1f} hours with `--share 2`.", hours=hours * shared)
        )
    if len(lines) == 2:
        lines.append(
            _("It would take about {hours:.1f} hours with both.", hours=hours * economy * shared)
        )
    return lines


def describe_printer_savings(spec: PlatesSpec, hours: float) -> list[str]:
    """Return a line for the summary, or none if the job is short or the sets are shared."""
    shared = _share_left_by_pairs(spec)
    if hours < _LONG_PRINTER_HOURS or shared == 1:
        return []
    return [
        _("It would take about {hours:,.0f} printer hours with `--share 2`.", hours=hours * shared)
    ]


def _share_left_by_pairs(spec: PlatesSpec) -> float:
    """Return the share of the sets that are still needed if at least two students use each."""
    return spec.model_copy(update={"share": max(2, spec.share)}).set_count / spec.set_count
