"""Chooses the dice of a file that are to be rolled, and measures each shape once."""

from __future__ import annotations

from dataclasses import dataclass, replace

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.progress import Progress
from fab.core.wording import Remedy, _, ngettext
from fab.inputs.meshes.dice import FoundDie, read_dice
from fab.inputs.meshes.messages import LEFT_OUT
from fab.products.judge import messages
from fab.products.judge.die import JudgedDie
from fab.products.judge.fairdie_report import FairdieReport, read_report
from fab.products.judge.recognition import RecognisedDie, match_report, recognise
from fab.products.judge.spec import MOST_DICE, JudgeSpec

_MOST_NAMES_SHOWN = 3


@dataclass(frozen=True)
class Candidate:
    """A die to be rolled.

    Attributes:
        names: Its name and those of its copies, by their places in the file.
        sides: How many it is meant to have, if that is known.
    """

    names: dict[int, str]
    die: JudgedDie
    known: RecognisedDie | None
    sides: int | None

    @property
    def title(self) -> str:
        names = list(self.names.values())
        shown, more = ", ".join(names[:_MOST_NAMES_SHOWN]), len(names[_MOST_NAMES_SHOWN:])
        if not more:
            return shown
        return ngettext("{dice} and {count} more", "{dice} and {count} more", more, dice=shown)


def find_candidates(spec: JudgeSpec, progress: Progress) -> tuple[list[Candidate], list[Problem]]:
    """Return the different dice, and warnings about whatever else the file holds."""
    progress(_("Reading the mesh"), 0)
    report = read_report(spec.regions, spec.side_count) if spec.regions else None
    dice, warnings = read_dice(spec.mesh, spec.size)
    if spec.die:
        dice = [_choose_die(dice, spec.die)]
    shapes = _group_copies(dice)
    if report and len(shapes) > 1:
        raise InputError(_ask_which(dice), key="regions")
    candidates, faults = [], {}
    for done, places in enumerate(shapes):
        progress(_("Finding the poses"), (1 + done / len(shapes)) / 2)
        names = {place: dice[place].name for place in places}
        try:
            candidates.append(_measure(dice[places[0]], names, spec.side_count, report))
        except InputError as error:
            if error.problems[0].key:
                raise
            faults[dice[places[0]]] = error.problems[0].at(names[places[0]])
    if not candidates:
        # A suggested size must be the largest die's.
        raise InputError(faults[max(faults, key=lambda die: die.group.extent)], file=spec.mesh)
    if spec.side_count and len({_count_faces(each.die) for each in candidates}) > 1:
        raise InputError(_ask_which(dice), key="sides")
    return candidates, [fault.then(LEFT_OUT()) for fault in faults.values()] + warnings


def _choose_die(dice: list[FoundDie], wanted: str) -> FoundDie:
    # A die with no name is shown in the language in use, but `Die 2` means it in any.
    numbered = {f"{word}{n}": die for n, die in enumerate(dice, 1) for word in ("", "die ")}
    known = numbered | {die.name.casefold(): die for die in dice}
    if wanted.casefold() not in known:
        names, remedy = _list_names(dice), Remedy("die", dice[0].name)
        problem = messages.NO_SUCH_DIE(text=wanted, names=names, remedy=remedy)
        raise InputError(problem, key="die")
    return known[wanted.casefold()]


def _ask_which(dice: list[FoundDie]) -> Problem:
    return messages.CHOOSE_DIE(names=_list_names(dice), remedy=Remedy("die", dice[0].name))


def _list_names(dice: list[FoundDie]) -> list[str]:
    return [die.name for die in dice[:MOST_DICE]]


def _group_copies(dice: list[FoundDie]) -> list[list[int]]:
    """Return for each different shape the places of the dice that have it."""
    shapes = [[0]]
    for place, die in enumerate(dice[1:], 1):
        same = next((places for places in shapes if die.is_copy_of(dice[places[0]])), None)
        if same:
            same.append(place)
        else:
            shapes.append([place])
        if len(shapes) > MOST_DICE:
            raise InputError(messages.TOO_MANY_DICE(most=MOST_DICE), key="mesh")
    return shapes


def _measure(
    found: FoundDie, names: dict[int, str], sides: int | None, report: FairdieReport | None
) -> Candidate:
    """Find a die's poses, and see whether it is one of fab's own dice."""
    solid = found.join()
    if report and report.symmetric:
        # Nothing in its shape tells one face from another, so each is compared as a side.
        faces = report.sides.face_count
        return Candidate(names, JudgedDie.of(solid, faces), None, faces)
    die = JudgedDie.of(solid, sides)
    known = match_report(die, report) if report else recognise(die, sides)
    # Regions add up counts, which must be the die's own.
    return Candidate(names, replace(die, may_magnify=not known), known, sides)


def _count_faces(die: JudgedDie) -> int:
    return die.even_faces or int((~die.poses.precarious).sum())
