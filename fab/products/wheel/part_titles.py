"""What the manual calls the wheel's parts, and so what is scored on them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from fab.core.wording import pgettext
from fab.export.laser.parts import Part

# A name may end in a mark, which is the same in every language: `rim 2`, `sole A`, `backer 1-4`.
_KIND_AND_MARK = re.compile(r"(.+?)(| [A-Z\d-]+)")


def title_of(name: str) -> str:
    """Return the name of a cut or a bought part in the language in use."""
    match = _KIND_AND_MARK.fullmatch(name)
    assert match
    return _titles()[match[1]] + match[2]


def with_titles(parts: Iterable[Part]) -> list[Part]:
    return [replace(part, title=title_of(part.name)) for part in parts]


def _titles() -> dict[str, str]:
    return {
        "disc": pgettext("part of a wheel", "disc"),
        "disc centre": pgettext("part of a wheel", "disc centre"),
        "disc piece": pgettext("part of a wheel", "disc piece"),
        "face": pgettext("part of a wheel", "face"),
        "backer": pgettext("part of a wheel", "backer"),
        "backer arc": pgettext("part of a wheel", "backer arc"),
        "hub ring": pgettext("part of a wheel", "hub ring"),
        "cap ring": pgettext("part of a wheel", "cap ring"),
        "cap lid": pgettext("part of a wheel", "cap lid"),
        "rim": pgettext("part of a wheel", "rim"),
        "rim piece": pgettext("part of a wheel", "rim piece"),
        "trim weight": pgettext("part of a wheel", "trim weight"),
        "front": pgettext("part of a wheel", "front"),
        "back": pgettext("part of a wheel", "back"),
        "side": pgettext("part of a wheel", "side"),
        "tower end": pgettext("part of a wheel", "tower end"),
        "axle pad": pgettext("part of a wheel", "axle pad"),
        "arm": pgettext("part of a wheel", "arm"),
        "pointer": pgettext("part of a wheel", "pointer"),
        "jaw": pgettext("part of a wheel", "jaw"),
        "sign": pgettext("part of a wheel", "sign"),
        "plate": pgettext("part of a wheel", "plate"),
        "beam": pgettext("part of a wheel", "beam"),
        "foot": pgettext("part of a wheel", "foot"),
        "rail": pgettext("part of a wheel", "rail"),
        "sole": pgettext("part of a wheel", "sole"),
        "tray floor": pgettext("part of a wheel", "tray floor"),
        "bearing": pgettext("part of a wheel", "bearing"),
        "bolt head": pgettext("part of a wheel", "bolt head"),
        "lock nut": pgettext("part of a wheel", "lock nut"),
        "plain nut": pgettext("part of a wheel", "plain nut"),
        "wide washer": pgettext("part of a wheel", "wide washer"),
        "shim washer": pgettext("part of a wheel", "shim washer"),
    }
