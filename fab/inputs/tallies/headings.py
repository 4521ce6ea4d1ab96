"""What a column's heading says that it holds, in any of fab's languages."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from fab.core.language import typed_words
from fab.core.numerals import fold_text
from fab.inputs.tables.table import TOTALS, spell_number_sign, words
from fab.inputs.vocabulary import any_of, spellings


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
DIE_NOUNS = spellings(typed_words("die | dice | wheel | spinner"))
TALLY_MARKS = spellings(typed_words("tally"))

_KINDS = DIE_NOUNS | spellings(typed_words("set | colour | color"))
_DETAILS = _KINDS | spellings(typed_words("name | id | no | nr | number | type | #"))
_DIE_NAME = re.compile(rf"{any_of(_KINDS)}([ _.-]*{any_of(_DETAILS)})?\.?")
_ENDINGS = any_of(typed_words("st | nd | rd | th"))
_PLACES = any_of(typed_words("first | second | third | fourth | fifth"))
# What tells `Group 1` from `Group 2`, `Team A` from `Team B` and `First roll` from `Second roll`.
_ORDINAL = re.compile(rf"\d+({_ENDINGS}(?![^\W_]))?|(?<=[ _])[a-z]$|\b{_PLACES}\b")
_SIMULATED = re.compile(any_of(typed_words("simulated")), re.IGNORECASE)
_ROLL = spellings(typed_words("roll | throw | spin | toss | flip | trial | try | attempt"))
_UNRELATED = spellings(
    typed_words(
        "name | player | pupil | student | class | group | team | table | period | grade "
        "| year | age | height | seat | room"
    )
)
_UNRELATED |= spellings(
    typed_words(
        "time | timestamp | seconds | date | day | round | turn | game | obs | session | "
        "lesson | sides | dc | ac | target"
    )
)
_FILLERS = spellings(
    typed_words(
        "what | which | is | are | you | your | in | of | the | my | first | last | full "
        "| number | no | nr | id | #"
    )
)
_DERIVED = spellings(
    typed_words(
        "cumulative | running | expected | predicted | prediction | guess | theoretical |"
        " difference | product | average | mean | deviation | error"
    )
)
_SHARES = spellings(
    typed_words(
        "probability | prob | share | shares | chance | percent | percentage | proportion"
        " | fraction | relative"
    )
)
_COUNTS = spellings(typed_words("count | counts | frequency | freq | times"))
_MODIFIERS = spellings(typed_words("modifier | mod | bonus"))
_COLOURS = spellings(
    typed_words("red | blue | green | yellow | white | black | orange | purple | pink")
)
_RESULTS = spellings(
    typed_words(
        "face | faces | side | sector | label | result | results | outcome | prize | "
        "landed | rolled | score | value | natural"
    )
)
# The French `fréquence` is among these, since it may head counts or shares.
_ROLLS = spellings(typed_words("hits | occurrences | observed | many | rolls | spins | throws"))
_ROW_NUMBERS = spellings(typed_words("no | nr | # | index | id"))
# The first role that has one of a heading's words is the heading's.
_WORDS = {
    Role.DERIVED: _DERIVED,
    Role.SHARE: _SHARES | {"%", "p"},
    Role.COUNT: _COUNTS,
    Role.TOTAL: TOTALS - {"suma"},  # also a name, so its figures decide
    Role.MODIFIER: _MODIFIERS,
    Role.DIE: DIE_NOUNS | _COLOURS | {"d"},
    Role.RESULT: _RESULTS,
    Role.UNRELATED: _UNRELATED,
    Role.ROLLS: _ROLLS | TALLY_MARKS | {"n"},
    Role.ROW_NUMBER: _ROW_NUMBERS,
    Role.ROLL: _ROLL,
}


def role_of(heading: str) -> Role:
    """Return what a heading says of its column."""
    if _DIE_NAME.fullmatch(fold_text(spell_number_sign(heading))):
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
    return any(map(_SIMULATED.search, notes))
