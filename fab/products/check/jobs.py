"""What the app offers of the check: testing a die or a wheel by what came up."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from fab.core.wording import N_
from fab.products.app_job import TYPED_FILE, Alternative, Job, Section

if TYPE_CHECKING:
    from fab.products.check.spec import CheckSpec

_ROLLS = (Path(__file__).parent / "gallery" / "rolls.txt").read_text(encoding="utf-8")


def _results(spec: CheckSpec) -> list[str]:
    from fab.products.check.hypothesis import stated_hypothesis

    hypothesis = stated_hypothesis(spec)
    return list(hypothesis.chances) if hypothesis else []


JOBS = (
    Job(
        "fair-rolls",
        N_("Is my die fair?"),
        N_("Test a die or a wheel by what came up, or a die by its shape."),
        {"tally": {"text": _ROLLS, "name": TYPED_FILE}, "sides": "6"},
        (
            Section(
                N_("What you played"),
                fold=N_("If the chances should be unequal"),
                more=("odds",),
                alternatives=(
                    Alternative(N_("A numbered die"), ("sides",), {"sides": "6"}),
                    Alternative(
                        N_("A die with labels"), ("labels",), {"labels": ["Heads", "Tails"]}
                    ),
                    Alternative(N_("A wheel"), ("wheel",)),
                    Alternative(N_("Formulas in my log"), ()),
                ),
            ),
            Section(
                N_("What came up"),
                ("tally",),
                N_("About the file"),
                ("by", "layout", "columns", "sheet", "encoding"),
            ),
        ),
        tab=N_("I have rolled it"),
        help={
            "sides": N_("How many it has."),
            "labels": N_("What its sides show."),
            "wheel": N_("One that you have designed here, or its saved settings."),
            "tally": N_(
                "Every result, as it came up; or each result with its count, one to a "
                "line. Cells from a spreadsheet paste straight in. Formulas, such as 1d20+5, go "
                "in a column beside their results."
            ),
        },
        report="verdict",
        awaits=(
            ("tally",),
            N_("Tap each result as it comes up, and the verdict appears here."),
        ),
        results=_results,
        editors={"tally": "tally", "wheel": "design"},
    ),
)
