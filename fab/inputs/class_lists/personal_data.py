"""Removes email addresses, IDs and dates from the names in a class list."""

import re

from fab.core.language import typed_words
from fab.inputs.vocabulary import any_of

_PART = r"[^\s<>()\[\],;:/|\"@＠]"
_ADDRESS = re.compile(
    rf"(?<!{_PART}){_PART}++(?:[@＠]| ?[(\[]at[)\]] ?)(?:[\w-]++(?:\.[\w-]++)+|[\w-]++(?=>))", re.I
)
_DATE = r"\d{1,4}([./-])\d\d?\1\d{1,4}|\d\d?(?:\.|er| de)?[ -][^\W\d]{3,10}(?:\.| de)?[ -]\d{4}"
# French and Spanish numbers are written in groups that are too short to pass for an ID.
_PHONE = r"(?:\+\d\d )?(?:0?\d(?:[ .]\d\d){4}|[6-9]\d\d(?:(?: \d{3}){2}|(?: \d\d){3}))\b"
# A bare year or a sum of money is more likely part of a label.
_ID = r"(?!(?:19|20)\d\d\b(?!-\d))(?:[A-Z]++-)?(?=\w*?\d{4})\w++(?:-\d++)*"
_CODE = re.compile(rf"(?<![\w$£€])(?:{_PHONE}|{_DATE}|{_ID})")
# Stands where a detail was, until the brackets and words that led to it have gone too.
_GAP = "\0"
_BRACKETS = re.compile(r"[<(\[][^<>()\[\]]*+[>)\]]")
# These lead to a detail if a colon or a full stop follows, and the second kind even if not.
_LABELS = any_of(typed_words("mailto | smtp | email | e-mail | id | dob | born | no | nr | tel"))
_PHRASES = any_of(typed_words("id | born on"))
_LEAD = re.compile(rf"(?:\b(?:{_LABELS}(?:\.|\s?:) ?|{_PHRASES} ))*#?\0", re.IGNORECASE)
_WRAPPED = re.compile(r"""["'(\[]([^"()\[\]]+)["')\]]""")
_EDGES = " ,;:|/-–—_"
# Past this a cell is refused as a label in any case.
_LONGEST = 1000


def is_personal_data(cell: str) -> bool:
    """Return whether a cell is an address, an ID or a date, and nothing else."""
    return bool(cell) and not without_codes(cell)


def without_codes(text: str) -> str:
    """Return the text without its addresses, or anything like an ID or a date."""
    return _close_gaps(_CODE.sub(_GAP, without_addresses(text))) if len(text) <= _LONGEST else text


def without_addresses(text: str) -> str:
    """Return the text without its email addresses."""
    return _close_gaps(_ADDRESS.sub(_GAP, text)) if len(text) <= _LONGEST else text


def without_bracketed_codes(text: str) -> str:
    """Return the text without its addresses, or any ID or date in brackets."""
    if len(text) > _LONGEST:
        return text
    text = without_addresses(text)
    marked = _BRACKETS.sub(lambda part: _GAP if _CODE.search(part[0]) else part[0], text)
    return _close_gaps(marked) or text


def _close_gaps(text: str) -> str:
    """Remove each gap, with the brackets around it and the words that lead to it."""
    if _GAP not in text:
        return text
    while (shorter := _BRACKETS.sub(lambda p: _GAP if _GAP in p[0] else p[0], text)) != text:
        text = shorter
    parts = (part.strip(_EDGES) for part in _LEAD.split(text))
    text = " ".join(part for part in parts if re.search(r"[^\s\"'.<>()\[\]]", part))
    wrapped = _WRAPPED.fullmatch(text)
    return wrapped[1].strip() if wrapped else text
