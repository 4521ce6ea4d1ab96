"""The words that head a class list's columns, in several languages."""

import re

from fab.core.language import typed_words
from fab.inputs.config.fields import normalise_word
from fab.inputs.tables.table import words
from fab.inputs.vocabulary import spellings

GIVEN = spellings(typed_words("first | given | firstname | fore | forename | forenames"))
GIVEN |= {"voornaam"}
FAMILY = spellings(typed_words("last | family | long | lastname | surname"))
FAMILY |= {"cognome", "achternaam"}
NAMES = spellings(typed_words("name | names | fullname | label | labels | sector | sectors"))
NAMES |= {"naam", "nome"}
PEOPLE = spellings(
    typed_words(
        "student | students | pupil | pupils | child | children | player | players | "
        "learner | learners | participant | participants | attendee"
    )
)
# Alone, these could as well be somebody's name, or a place in a race.
EVERYDAY = spellings(typed_words("first | last | given | family | fore | long | child | player"))
IDS = spellings(typed_words("id | identifier | upn | email | mail | login | username | timestamp"))
STATUS = spellings(
    typed_words(
        "status | role | roles | enrolled | enrolment | enrollment | active | leaving | "
        "leaver | exit | withdrawn | withdrawal | left"
    )
)

_FILLERS = spellings(
    typed_words("full | of | and | what | is | your | please | enter | display | legal | preferred")
)
_WEIGHTS = spellings(typed_words("weight | weights | weighting | chances | tickets | entries"))
# With another word, as in `Absence Count`, these set no odds.
_COUNTS = spellings(typed_words("count | share | shares"))
# `Nombre` heads names in Spanish and counts in French, so its cells decide.
_NAMES_OR_COUNTS = NAMES & _COUNTS
_COUNTS -= NAMES
_PARTS_OF_NAMES = spellings(typed_words("name | nickname"))
_NAME_LIKE = re.compile(r"name\b|naam\b|\bnome\b|preferred|known as", re.IGNORECASE)
_GENERIC = spellings(
    typed_words(
        "middle | nick | known | as | address | absence | absences | votes | points | number"
    )
)
_GENERIC |= GIVEN | FAMILY | NAMES | PEOPLE | IDS | _FILLERS | _WEIGHTS | _COUNTS
_GENERIC |= _PARTS_OF_NAMES | {"#"}


def heading_words() -> dict[str, list[str]]:
    """Return the words by which the app knows the columns of a list that is pasted."""
    names = GIVEN | FAMILY | NAMES | PEOPLE | _FILLERS
    kinds = {"names": names, "given": GIVEN, "family": FAMILY, "weights": _WEIGHTS}
    return {kind: sorted(known) for kind, known in kinds.items()}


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
    found = words(cell)
    mentions_name = found & _PARTS_OF_NAMES or _NAME_LIKE.search(cell)
    return bool(name_words(cell) or (mentions_name and not found & IDS))


def is_weight(cell: str) -> bool:
    return normalise_word(cell) in _WEIGHTS | _COUNTS


def is_name_or_count(cell: str) -> bool:
    """Return whether a heading is for names in one language, and for counts in another."""
    return normalise_word(cell) in _NAMES_OR_COUNTS


def is_weight_like(cell: str) -> bool:
    """Return whether numbers so headed may be weights: `Raffle tickets`, but not `Weight (kg)`."""
    found = words(cell)
    mentioned = bool(found & _WEIGHTS and not found & {"kg", "lb", "lbs"})
    return is_weight(cell) or is_name_or_count(cell) or mentioned


def mentions_weight(cell: str) -> bool:
    return bool(words(cell) & (_WEIGHTS | _COUNTS))
