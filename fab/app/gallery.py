"""Gathers the jobs that the products declare, for the app's first screen."""

import math
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from fab.core.language import ENGLISH, current_language
from fab.core.units import parse_length
from fab.core.wording import _
from fab.products import PRODUCTS
from fab.products.app_job import Alternative, Job, Section, plain_job
from fab.products.examples import translate_example

# The page gets these with the form's keys, or has no use for them.
_NOT_DESCRIBED = ("labels", "help", "picture")
_METRIC_STEP = 50


@cache
def jobs_of(product: str) -> tuple[Job, ...]:
    """Return a product's jobs. One that has no `jobs.py` gets a plain job."""
    module = f"fab.products.{product}.jobs"
    if not find_spec(module):
        return (plain_job(PRODUCTS[product], product.capitalize()),)
    return tuple(import_module(module).JOBS)


def all_jobs() -> list[tuple[str, Job]]:
    """Return every job, after the name of its product."""
    return [(product, job) for product in PRODUCTS for job in jobs_of(product)]


def describe_jobs() -> list[dict[str, Any]]:
    """Return the jobs as the page takes them: each with its `product` and its screen's `tabs`."""
    tabs = [job for _product, job in all_jobs() if job.tab]
    tabs.sort(key=lambda job: job.shown == "tab")  # the one that the gallery leads to comes first
    return [
        _describe_job(job)
        | {
            "product": product,
            "tabs": [(tab.name, _(tab.tab)) for tab in tabs if tab.title == job.title],
        }
        for product, job in all_jobs()
    ]


def _describe_job(job: Job) -> dict[str, Any]:
    return {
        name: value
        for name, value in asdict(job).items()
        if not callable(value) and name not in _NOT_DESCRIBED
    } | {
        "title": _(job.title),
        "blurb": _(job.blurb),
        "tab": _(job.tab),
        "example": _localise_example(job.example),
        "sections": list(map(_describe_section, job.sections)),
        "awaits": job.awaits and (job.awaits[0], _(job.awaits[1])),
        "pages": {file: _(name) for file, name in job.pages.items()},
        "readings": job.readings is not None,
    }


def _describe_section(section: Section) -> dict[str, Any]:
    return asdict(section) | {
        "title": _(section.title),
        "fold": _(section.fold),
        "alternatives": list(map(_describe_alternative, section.alternatives)),
    }


def _describe_alternative(alternative: Alternative) -> dict[str, Any]:
    """A stored design knows it by its `name`, which is the same in every language."""
    return asdict(alternative) | {
        "name": alternative.title,
        "title": _(alternative.title),
        "fold": _(alternative.fold),
        "start": _localise_example(alternative.start),
    }


def picture_path(product: str, job: Job, language: str = ENGLISH) -> Path:
    name = f"{job.name}.webp" if language == ENGLISH else f"{job.name}.{language}.webp"
    return Path(str(files(f"fab.products.{product}")), "gallery", name)


def _shown_picture(product: str, job: Job) -> Path:
    """Only a picture with words in it is drawn in each language."""
    translated = picture_path(product, job, current_language())
    return translated if translated.is_file() else picture_path(product, job)


def _localise_example(config: Mapping[str, Any]) -> dict[str, Any]:
    """Outside English a wheel starts at a metric size, so that its shopping list is metric too."""
    example = translate_example(config)
    if "diameter" in example and current_language() != ENGLISH:
        steps = round(parse_length(example["diameter"], 0, math.inf) / _METRIC_STEP)
        example["diameter"] = f"{steps * _METRIC_STEP} mm"
    return example


def job_files() -> dict[str, Path]:
    """Return the products' files that the page loads, by their addresses under `/static/`."""
    cards = [(product, job) for product, job in all_jobs() if job.shown == "card"]
    pictures = {f"pictures/{job.name}.webp": _shown_picture(product, job) for product, job in cards}
    gauges = {job.name: job.readings for _product, job in all_jobs() if job.readings}
    return pictures | {f"readings/{name}.js": script for name, script in gauges.items()}
