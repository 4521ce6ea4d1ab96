"""Recognises the headings of a class list's columns, in several languages."""

import re
from collections.abc import Sequence

from fab.inputs.config.fields import normalise_word
from fab.inputs.tables.table import words

GIVEN = words("first given firstname fore forename vorname vornamen prénom prénoms prenom")
FAMILY = words("last family long lastname surname nachname familienname langname famille apellido")
FAMILY |= words("apellidos cognome")
NAMES = words("name names namen schülername nom noms nombre naam nome label labels sector sectors")
PEOPLE = words("student students pupil pupils child children player players élève élèves kinder")
PEOPLE |= words("schüler schülers schülerin schülerinnen legal learner learners participants")
_FILLERS = words("full of de des du complet completo in innen legal")
# Alone, these could as well be somebody's name, or a place in a race.
EVERYDAY_WORDS = words("first last given family fore long")
SURNAMES = words("child kinder player schüler")

# Whole headings, the most telling first: `Absence Count` and `Weight (kg)` set no odds.
_WEIGHTS = (
    words("weight weights weighting gewicht gewichtung poids peso"),
    words("count chances tickets entries share shares anzahl"),
)
IDS = words("id identifier number no nr # email mail login user username")
_NAME_LIKE = re.compile(r"name|naam|\bnom(bre|e)?\b|prénom|apellido|preferred|known as", re.I)
_GENERIC = words("preferred middle nick nickname known as address absence absences votes points")
_GENERIC |= GIVEN | FAMILY | NAMES | PEOPLE | _FILLERS | IDS | _WEIGHTS[0] | _WEIGHTS[1]


def is_generic(cell: str) -> bool:
    """Return whether a heading has only words that many lists have, and so is not private."""
    found = set(re.split(r"[ _-]+", cell.casefold()))
    return found <= _GENERIC and not found <= EVERYDAY_WORDS | SURNAMES


def is_name_heading(cell: str) -> bool:
    """Return whether a cell is a heading for names. `Player 1` is a name, not a heading."""
    found = words(cell.partition("(")[0]) - _FILLERS
    known = found <= GIVEN | FAMILY | NAMES | PEOPLE
    return bool(found) and known and not any(map(str.isdigit, cell))


def is_name_like(cell: str) -> bool:
    """Return whether a heading may be for any part of a name, such as `Nickname`."""
    return is_name_heading(cell) or bool(_NAME_LIKE.search(cell) and not words(cell) & IDS)


def weight_columns(header: Sequence[str]) -> list[int]:
    """Return the columns that have the most telling kind of heading for weights."""
    found = (
        [i for i, cell in enumerate(header) if normalise_word(cell) in kind] for kind in _WEIGHTS
    )
    return next(filter(None, found), [])


def name_parts(header: Sequence[str]) -> list[list[int]]:
    """Return the columns that could hold each part of a name, in spoken order."""
    named = {
        i: words(cell.partition("(")[0]) for i, cell in enumerate(header) if is_name_heading(cell)
    }
    named = {i: found for i, found in named.items() if "legal" not in found} or named
    given = [i for i, found in named.items() if found & GIVEN and not found & FAMILY]
    family = [i for i, found in named.items() if found & FAMILY and not found & GIVEN]
    whole = [i for i in named if i not in given + family]
    whole = [i for i in whole if named[i] & NAMES] or whole
    return list(filter(None, [given, family or whole] if given else [whole, family]))
