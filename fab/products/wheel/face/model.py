"""A face with no woodwork around it, and its report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from fab.core.problem import Problem
from fab.core.result import Result, finished
from fab.core.wording import Remedy
from fab.export.laser.job import Job
from fab.products.wheel import messages
from fab.products.wheel.face import views
from fab.products.wheel.face.layout import Face
from fab.products.wheel.model import WheelModel
from fab.render.page import render


@dataclass(frozen=True)
class FaceModel(WheelModel):
    face: Face

    @property
    def picture(self) -> Markup:
        return views.spinning(self.face)

    def _result(
        self,
        name: str,
        summary: Sequence[str],
        guides: Mapping[str, Markup],
        files: Mapping[str, bytes],
        warnings: Sequence[Problem] = (),
        job: Job | None = None,
    ) -> Result:
        """The first line of `summary` leads the page, and `guides` are by their headings."""
        play = self.play
        problems = [*warnings, *play.warnings, *self.face.warnings, *(job.warnings if job else ())]
        if self.face.spec.step:
            problems.append(messages.NO_STEP_FILE(remedy=Remedy("step", "no")))
        page = render(
            "products/wheel/face/report.html",
            title=play.title,
            warnings=problems,
            lead=summary[0],
            play=play,
            picture=self.picture,
            job=job,
            guides=guides,
        )
        data = {**play.data, **(job.data if job else {})}
        return finished(name, [*summary, "", *play.summary], page, data, files, problems)
