"""The words that head a class list's columns, in several languages."""

import re

from fab.inputs.config.fields import normalise_word
from fab.inputs.tables.table import words

GIVEN = words("first given firstname fore forename forenames vor vorname vornamen rufname prénom")
GIVEN |= words("prénoms prenom voornaam")
FAMILY = words("last family long lastname surname nachname familienname langname famille apellido")
FAMILY |= words("apellidos cognome achternaam")
NAMES = words("name names namen fullname schülername nom noms nombre nombres naam nome label")
NAMES |= words("labels sector sectors")
PEOPLE = words("student students pupil pupils child children player players learner learners")
PEOPLE |= words("participant participants attendee élève élèves eleve kinder schüler schülers")
PEOPLE |= words("schülerin schülerinnen teilnehmer alumno alumna alumnos estudiante estudiantes")
# Alone, these could as well be somebody's name, or a place in a race.
EVERYDAY = words("first last given family fore long vor child kinder player schüler")
IDS = words("id identifier upn email mail login username timestamp")
STATUS = words("status statut estado role roles rolle rôle rol enrolled enrolment enrollment")
STATUS |= words("active leaving leaver exit withdrawn withdrawal left austritt sortie baja")

_FILLERS = words("full of and what is your please enter display legal preferred in innen und des")
_FILLERS |= words("dein de du et votre complet completo del tu primer segundo paterno materno")
_WEIGHTS = words("weight weights weighting gewicht gewichtung poids peso chances tickets entries")
# With another word, as in `Absence Count`, these set no odds.
_COUNTS = words("count share shares anzahl")
_NAME_LIKE = re.compile(r"name\b|naam\b|\bnom(bre|e)?\b|prénom|apellido|preferred|known as", re.I)
_GENERIC = words("middle nick nickname known as address absence absences votes points number #")
_GENERIC |= GIVEN | FAMILY | NAMES | PEOPLE | IDS | _FILLERS | _WEIGHTS | _COUNTS


def is_generic(cell: str) -> bool:
    """Return whether a heading has only words that many lists have, and so is not private."""
    found = set(re.split(r"[ _-]+", cell.casefold()))
    return found <= _GENERIC and not found <= EVERYDAY


def name_words(cell: str) -> set[str]:
    """Return the telling words of a heading for names, or none if it is not such a heading."""
    found = words(cell.partition("(")[0]) - _FILLERS
    return found if found <= GIVEN | FAMILY | NAMES | PEOPLE else set()


def is_name_like(cell: str) -> bool:
    """Return whether a heading may be for any part of a name, such as `Nickname`."""
    return bool(name_words(cell) or (_NAME_LIKE.search(cell) and not words(cell) & IDS))


def is_weight(cell: str) -> bool:
    return normalise_word(cell) in _WEIGHTS | _COUNTS


def is_weight_like(cell: str) -> bool:
    """Return whether a heading may be for weights: `Raffle tickets`, but not `Weight (kg)`."""
    found = words(cell)
    return is_weight(cell) or bool(found & _WEIGHTS and not found & {"kg", "lb", "lbs"})


def mentions_weight(cell: str) -> bool:
    return bool(words(cell) & (_WEIGHTS | _COUNTS))
