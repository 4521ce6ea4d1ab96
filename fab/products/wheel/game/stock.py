"""The checks on a config whose sectors have a `stock`, and the wheel that it gets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from fab.core.errors import InputError, InvalidValueError
from fab.core.sources import Upload
from fab.core.wording import Remedy
from fab.probability.wheel.sector_order import arrange
from fab.probability.wheel.sectors import Sector, Wedge
from fab.probability.wheel.stock_weights import FEWEST_PEGS, MOST_PEGS, Ration, Stall
from fab.products.wheel import messages
from fab.products.wheel.game.peg_spacing import Pegs

if TYPE_CHECKING:
    from fab.products.wheel.game.spec import PlaySpec

STAR = Upload(
    "star.svg",
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-100 -100 200 181">'
    b'<path d="M0-100L26-36L95-31L43 14L59 81L0 45L-59 81L-43 14L-95-31L-26-36z"/></svg>',
)


def stocked_wedges(spec: PlaySpec) -> tuple[int, tuple[Wedge, ...]]:
    """Return the number of pegs, and the wedges, that make the prizes in stock last the day."""
    check_stocks(spec.entries)
    game = spec.game
    stall = Stall(spec.entries, spec.order, game.players, spec.turns, game.prize_ends_game)
    allocation = ration(stall, spec.pegs)
    wedges = starred(arrange(stall.wedges(allocation), spec.order))
    return allocation.gaps * stall.repeats * spec.pegs.per_sector, wedges


def starred(wedges: Sequence[Wedge]) -> tuple[Wedge, ...]:
    """A star tells players that a prize takes two stages, unless it has a picture of its own."""
    return tuple(replace(w, picture=w.picture or STAR) if w.twice else w for w in wedges)


def check_stocks(sectors: Sequence[Sector]) -> None:
    """Once one prize has a stock, fab chooses every width, so nothing else may."""
    stocked: dict[str, int] = {}
    for index, sector in enumerate(sectors):
        at, prize = f"sectors.{index}", sector.applied_effect == "prize"
        if sector.stock and not prize:
            raise InvalidValueError(messages.STOCK_WITHOUT_PRIZE(), f"{at}.stock", f"{at}.effect")
        if prize and not sector.stock:
            raise InvalidValueError(messages.MISSING_STOCK(label=sector.name), at)
        if sector.weight != 1:
            raise InvalidValueError(messages.WEIGHT_WITH_STOCK(), f"{at}.weight")
        if prize and sector.count != 1:
            raise InvalidValueError(messages.COUNT_WITH_STOCK(), f"{at}.count")
        if prize and (first := stocked.setdefault(sector.name, index)) != index:
            problem = messages.STOCK_LISTED_TWICE(label=sector.name)
            raise InvalidValueError(problem, f"{at}.stock", f"sectors.{first}.stock")


def ration(stall: Stall, pegs: Pegs) -> Ration:
    """The best wheel that these pegs allow, or a refusal that says what would do."""
    most = (pegs.count or MOST_PEGS) // pegs.per_sector // stall.repeats
    if pegs.count and pegs.count % (pegs.per_sector * stall.repeats):
        problem = messages.PEGS_NOT_DIVISIBLE(
            pegs=pegs.count, remedy=Remedy("pegs.per-sector", "1")
        )
        raise InputError(problem, key="pegs.count")
    if most < stall.fewest_gaps:
        needed = stall.fewest_gaps * stall.repeats * pegs.per_sector
        problem = messages.TOO_FEW_PEGS_FOR_STOCK(
            needed=needed, pegs=pegs.count or MOST_PEGS, remedy=Remedy("pegs.count", str(needed))
        )
        raise InputError(problem, key="sectors")
    fewest = most if pegs.count else min(FEWEST_PEGS // stall.repeats, most)
    if found := stall.best(range(fewest, most + 1)):
        return found
    index, scarcest = min(
        ((index, sector) for index, sector in enumerate(stall.sectors) if sector.stock),
        key=lambda listed: listed[1].stock or 0,
    )
    least = stall.least_stock(most)
    problem = messages.STOCK_TOO_SMALL(
        stock=scarcest.stock,
        label=scarcest.name,
        players=stall.players,
        gaps=most,
        least=least,
        remedy=Remedy("", str(least)),
    )
    raise InputError(problem, key=f"sectors.{index}.stock")
