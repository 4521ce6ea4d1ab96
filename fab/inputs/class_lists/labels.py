"""Takes the bullets, numbering, addresses and remarks off the names in a class list."""

import re
from collections.abc import Callable
from functools import partial

from fab.core.numerals import is_number
from fab.core.question import Answer
from fab.core.wording import Remedy
from fab.inputs.class_lists import messages
from fab.inputs.class_lists.personal_data import (
    is_personal_data,
    without_bracketed_codes,
    without_codes,
)
from fab.inputs.tables.forms import Reading, choose_reading
from fab.inputs.tables.table import Table

# Each row's name, by its line.
Labels = dict[int, str]

_BULLET = re.compile(r"^(?:(?:[-–—*+o]|\[[ x]?\]|To:|B?[Cc]c:)(?:\s+|$)|[•·●○◦▪■☐\uf0b7]\s*)")
# The letter in `j.smith` or `j. smith` is an initial.
_NUMBERING = re.compile(
    r"^(?![a-z]\. ?[a-z])(?:\(?(?:\d{1,3}|[a-z])(?:\.?\)|\.-?|:| [-–])(?!\d)\s*|[-*](?=[^\W\d]))"
)
_REMARK = re.compile(r" ?[(\[][^()\[\]]*[)\]]|(?: [-–—/=]|:) .*|(?<=\w) ?[*†]+(?!\S)")
_LOOSE_NUMBER = re.compile(r"^\d+ | [x×]?\d\w*%?$")
_LONGEST = 1000


def is_text(cell: str) -> bool:
    """Return whether a cell could be a name: it is no number, bullet, address, ID or date."""
    bare = _NUMBERING.sub("", _BULLET.sub("", cell))
    return bool(bare) and not is_number(cell) and not is_personal_data(cell)


def is_marked(cell: str) -> bool:
    """Return whether a cell starts with a bullet or with its number in a list."""
    return bool(_BULLET.match(cell) or _NUMBERING.match(cell))


def clean_labels(typed: Labels) -> Labels:
    """Take off what is surely no part of a name. One that was only an address is left empty."""
    labels = {line: _BULLET.sub("", text) for line, text in typed.items()}
    labels = _strip_from_most(labels, partial(_NUMBERING.sub, ""))
    labels = {line: without_bracketed_codes(text) for line, text in labels.items()}
    return _strip_from_most(labels, without_codes)


def _strip_from_most(labels: Labels, strip: Callable[[str], str]) -> Labels:
    """Strip the names if most change and still differ, as `Ticket 1001`, `Ticket 1002` do not."""
    stripped = {line: strip(text) or text for line, text in labels.items()}
    changed = {text for line, text in stripped.items() if text != labels[line]}
    return stripped if len(changed) > 1 and 2 * len(changed) >= len(labels) else labels


def without_remark(label: str) -> str:
    return _REMARK.sub("", label).strip() or label if len(label) <= _LONGEST else label


def settle_remarks(table: Table, labels: Labels, choice: str | None) -> Labels:
    """Keep or drop what follows the names, as in `Mia (asthma)`. Ask if the user has not said."""
    bare = {line: without_remark(label) for line, label in labels.items()}
    bare = _strip_from_most(bare, partial(_LOOSE_NUMBER.sub, ""))
    uncoded = {line: without_codes(label) or label for line, label in bare.items()}
    if len(set(uncoded.values())) == len(set(bare.values())):
        bare = uncoded
    lines = tuple(line for line in labels if bare[line] != labels[line])
    if choice or not lines:
        return bare if choice == "drop" else labels
    typed, name = labels[lines[0]], bare[lines[0]]
    drop = Answer(messages.DROP_REMARKS(name=name), (Remedy("remarks", "drop"),), lines=lines)
    keep = Answer(messages.KEEP_REMARKS(), (Remedy("remarks", "keep"),))
    readings = [Reading(bare, drop), Reading(labels, keep)]
    return choose_reading(table, readings, messages.REMARK_OR_NAME(text=typed))
