"""What the laser-cut, printed and paper kits share: their odds, their data and their report."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction

from fab.core.problem import Problem
from fab.core.progress import Progress
from fab.core.result import Result
from fab.core.wording import _, ngettext
from fab.probability.dice.gamblers_ruin import odds_table
from fab.products.model import Model
from fab.products.plates.spec import PlatesSpec
from fab.render.page import render
from fab.teaching.board.design import RULES
from fab.teaching.comparison import ODDS_NOTE, Comparison
from fab.teaching.comparison_data import comparison_data


class KitModel(Model):
    """A kit of any kind. A subclass draws it and makes its files."""

    def __init__(self, spec: PlatesSpec) -> None:
        self.spec = spec
        self.comparison = Comparison(spec, squares=spec.squares)

    @abstractmethod
    def export(self, progress: Progress) -> Result:
        """Make every file of the kit."""

    @property
    def odds(self) -> Mapping[str, Fraction]:
        return self.comparison.odds

    @property
    def odds_note(self) -> str:
        return _(ODDS_NOTE)

    @property
    def folder_name(self) -> str:
        """Kits for different dice get different folders."""
        spec = self.spec
        if spec.named:
            return "plates-named"
        low = "" if spec.min_face == 1 else f"-from-{spec.min_face}"
        high = "" if spec.max_face is None else f"-to-{spec.max_face}"
        return f"plates-{spec.fixed_sum.total}{low}{high}"

    def describe_kit(self, contents: Sequence[str]) -> str:
        """Say whom the kit is for, and list what it holds."""
        if self.spec.adds_opponent:
            return _("Kit for two players: {contents:and}.", contents=contents)
        return ngettext(
            "Kit for {count:,} student: {contents:and}.",
            "Kit for {count:,} students: {contents:and}.",
            self.spec.students,
            contents=contents,
        )

    def report_data(self, die_size: float) -> dict[str, object]:
        """Return the keys of report.json that every kit has. `die_size` is in mm."""
        spec = self.spec
        return {
            **comparison_data(self.comparison),
            "plates": {str(value): copies for value, copies in spec.plates.items()},
            "kit": {
                "students": spec.students,
                "sets": spec.set_count,
                "plates": spec.plate_count,
                "cores": spec.core_count,
                "boards": spec.board_count,
                "core": spec.core,
                "die_size": round(die_size, 2),
                "plate_size": spec.plate_size,
            },
        }

    def render_report(self, template: str, warnings: Sequence[Problem], **context: object) -> str:
        """Render a report that ends with the board game and the comparison of the dice."""
        return render(
            template,
            warnings=warnings,
            spec=self.spec,
            comparison=self.comparison,
            rules=_(RULES),
            odds=odds_table(self.spec.squares),
            **context,
        )
