"""A lesson's plan, which prints on one page."""

from collections.abc import Sequence
from dataclasses import dataclass

from fab.core.wording import N_, _
from fab.render.page import render

# The statements that both lessons serve, in our own words. England's have no codes.
CURRICULUM = {
    N_("US Common Core, grade 7"): N_(
        "7.SP.C.5, a probability lies from 0 to 1; 7.SP.C.6, estimate one from long-run relative "
        "frequency; 7.SP.C.7, build a model and compare it with what is observed; 7.SP.C.8, "
        "compound events by lists, tables, trees and simulation."
    ),
    N_("England, key stage 3, Probability"): N_(
        "Record and analyse how often an experiment’s outcomes occur; know that the probabilities "
        "of all outcomes add up to 1; list sample spaces of combined events, and calculate "
        "probabilities from them."
    ),
}


@dataclass(frozen=True)
class Step:
    """A part of the lesson: what to do, what to ask, and what pupils are likely to say."""

    minutes: int
    title: str
    do: str
    ask: str
    expect: str


@dataclass(frozen=True)
class LessonPlan:
    """The plan. The exit question takes what the steps leave of the lesson's 50 minutes."""

    title: str
    aim: str
    prepare: str
    steps: Sequence[Step]
    exit_question: str
    exit_answer: str
    support: str
    extension: str

    def html(self) -> bytes:
        curriculum = {_(name): _(statements) for name, statements in CURRICULUM.items()}
        return render(
            "teaching/plan.html", title=self.title, warnings=(), plan=self, curriculum=curriculum
        ).encode()
