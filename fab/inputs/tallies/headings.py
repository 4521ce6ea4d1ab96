"""What a column's heading says that it holds, in English, German and French."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from fab.core.numerals import fold_text
from fab.inputs.tables.table import TOTALS, words


class Role(Enum):
    """What a heading promises. Where that is one of two things, the cells decide."""

    DERIVED = auto()  # Expected
    SHARE = auto()  # Percent
    COUNT = auto()  # Frequency
    TOTAL = auto()  # Sum
    DIE_NAME = auto()  # Die, Colour
    MODIFIER = auto()  # Bonus
    DIE = auto()  # Red, Die 1: the rolls or the counts of one die
    RESULT = auto()  # Face
    UNRELATED = auto()  # Name, Period
    ROW_NUMBER = auto()  # No.
    ROLL = auto()  # Throw: its number, or its result
    ROLLS = auto()  # Throws: how many, or their results
    UNKNOWN = auto()


SURFACE_NAMES = words("wood felt glass hard")
DIE_NOUNS = words("die dice würfel dé dado wheel spinner")

_KINDS = "|".join([*sorted(DIE_NOUNS), "set", "colou?r", "farbe", "couleur"])
_DIE_NAME = re.compile(rf"({_KINDS})([ _.-]*({_KINDS}|name|id|no|nr|number|type|#))?\.?")
# What tells `Group 1` from `Group 2`, `Team A` from `Team B` and `First roll` from `Second roll`.
_ORDINAL = re.compile(r"\d+(st|nd|rd|th)?|(?<=[ _])[a-z]$|\b(first|second|third|fourth|fifth)\b")
_ROLL = words("roll throw spin toss flip trial try attempt wurf lancer")
_UNRELATED = words(
    "name player pupil student class group team table period grade year age height seat room "
    "time timestamp seconds date day round turn game obs session lesson sides dc ac target "
    "klasse gruppe schüler runde datum classe groupe élève"
)
_FILLERS = words("what which is are you your in of the my first last full number no nr id #")
# The first role that has one of a heading's words is the heading's.
_WORDS = {
    Role.DERIVED: words(
        "cumulative running expected predicted prediction guess theoretical difference product "
        "average mean deviation error erwartet erwartete kumuliert kumulierte théorique attendu "
        "cumulé"
    ),
    Role.SHARE: words(
        "% probability prob share shares chance percent percentage proportion fraction relative "
        "anteil prozent pourcentage"
    )
    | {"p"},
    Role.COUNT: words("count counts frequency freq times anzahl häufigkeit effectif effectifs"),
    Role.TOTAL: TOTALS - {"suma"},  # also a name, so its figures decide
    Role.MODIFIER: words("modifier mod bonus"),
    Role.DIE: DIE_NOUNS | words("red blue green yellow white black orange purple pink") | {"d"},
    Role.RESULT: words(
        "face faces side sector label seite fläche cara result results outcome prize landed rolled "
        "score value natural ergebnis augenzahl résultat"
    ),
    Role.UNRELATED: _UNRELATED,
    Role.ROLLS: words("tally hits occurrences observed many rolls spins throws würfe lancers")
    | {"n"},
    Role.ROW_NUMBER: words("no nr # index id nummer"),
    Role.ROLL: _ROLL,
}


def role_of(heading: str) -> Role:
    """Return what a heading says of its column."""
    if _DIE_NAME.fullmatch(fold_text(heading)):
        return Role.DIE_NAME
    found = words(heading)
    if re.fullmatch(r"[pn]\d+", heading, re.IGNORECASE):
        return Role.UNKNOWN  # `p` heads shares, but `P1` is a player
    role = next((role for role, known in _WORDS.items() if found & known), Role.UNKNOWN)
    if _ORDINAL.search(heading.casefold()) and role in (Role.UNRELATED, Role.ROW_NUMBER):
        # `Group` heads who rolled, but `Group 1` heads what they rolled.
        return Role.ROLL if found & _ROLL else Role.UNKNOWN
    # `Game no.` numbers the games, but `GameScience` is a make of dice.
    return Role.UNKNOWN if role is Role.UNRELATED and found - _UNRELATED - _FILLERS else role


def are_series(headings: Iterable[str]) -> bool:
    """Return whether headings differ only in a number or a letter, or all name dice."""
    headings = list(headings)
    stems = {_ORDINAL.sub("", heading.casefold()).strip() for heading in headings}
    alike = len(stems) == 1 and all(headings)
    return alike or all(role_of(heading) is Role.DIE for heading in headings)


def says_simulated(notes: Iterable[str]) -> bool:
    """Return whether a file's titles or comments say that its rolls are simulated."""
    return any("simulated" in note.lower() for note in notes)
