"""What a long job would take with the options that save laser time."""

from fab.export.laser.job import Job, yardstick_hours
from fab.products.plates.kit import Kit
from fab.products.plates.spec import PlatesSpec

_LONG_MINUTES = 150


def savings(spec: PlatesSpec, job: Job) -> list[str]:
    """A line for the summary, or none if the job is short or there is nothing left to save."""
    if job.minutes < _LONG_MINUTES or spec.core == "printed" or spec.only:
        return []
    economy = job.minutes * _economy_share(spec, job)
    paired = spec.model_copy(update={"share": 2}).set_count / spec.set_count
    ways = {}
    if not spec.economy:
        ways["`--economy`"] = economy
    if spec.share == 1 and paired < 1:
        ways["`--share 2`"] = job.minutes * paired
    if len(ways) == 2:
        ways["both"] = economy * paired
    told = [f"{minutes / 60:.1f} hours with {way}" for way, minutes in ways.items()]
    return [f"It would take about {', or '.join(told)}."] if told else []


def _economy_share(spec: PlatesSpec, job: Job) -> float:
    if spec.economy:
        return 1
    thrifty = spec.model_copy(update={"economy": True})
    return yardstick_hours(Kit(thrifty).parts, thrifty, shared_cuts=True) / job.yardstick_hours
