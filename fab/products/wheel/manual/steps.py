"""Writes the manual's steps, and works out how long they take."""

import math
from dataclasses import dataclass

from markupsafe import Markup

from fab.core.wording import ngettext
from fab.products.wheel.assembly import Wheel
from fab.products.wheel.disc.trim_weights import DENSITY_DIFFERENCE
from fab.products.wheel.game.balance import BalanceReport
from fab.products.wheel.manual import diagrams
from fab.products.wheel.manual.step_pictures import StepPictures
from fab.products.wheel.stand.flapper import FlapperSetting
from fab.render.page import render

# The yardstick, in minutes for each. It leaves out painting and drying, and has not been timed.
MINUTES = {"step": 4, "part": 2, "peg": 2, "bought": 1}


@dataclass(frozen=True)
class Steps:
    """The steps as HTML, how many there are, and the minutes that they take by the yardstick."""

    html: Markup
    count: int
    minutes: int

    @property
    def time(self) -> str:
        """The time to the nearest half hour."""
        hours = max(2, round(self.minutes / 30)) / 2
        return ngettext("{hours:g} hour", "{hours:g} hours", math.ceil(hours), hours=hours)


def write_steps(
    wheel: Wheel,
    pictures: StepPictures,
    balance: BalanceReport,
    flapper: FlapperSetting,
    bought: int,
) -> Steps:
    """Write the steps for a wheel that takes this many `bought` pieces."""
    # The template adds each step's title as it writes it.
    titles: list[str] = []
    html = render(
        "products/wheel/steps.html",
        wheel=wheel,
        manual=pictures,
        diagrams=diagrams,
        balance=balance,
        flapper=flapper,
        density_difference=DENSITY_DIFFERENCE,
        titles=titles,
    )
    counts = {
        "step": len(titles),
        "part": wheel.part_count,
        "peg": len(wheel.pegs.angles),
        "bought": bought,
    }
    return Steps(Markup(html), len(titles), sum(MINUTES[x] * n for x, n in counts.items()))
