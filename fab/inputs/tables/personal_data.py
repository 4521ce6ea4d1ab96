"""Removes email addresses, IDs and dates from the names in a class list."""

import re
from collections.abc import Sequence

_PART = r"[^\s<>()\[\],;:/|\"@＠]"
_ADDRESS = re.compile(
    rf"(?<!{_PART}){_PART}++(?:[@＠]| ?[(\[]at[)\]] ?)(?:[\w-]++(?:\.[\w-]++)+|[\w-]++(?=>))", re.I
)
_DATE = r"\d{1,4}([./-])\d\d?\1\d{1,4}|\d\d?\.?[ -][^\W\d]{3,9}\.?[ -]\d{4}"
# A bare year or a sum of money is more likely part of a label.
_CODE = re.compile(
    rf"(?<![\w$£€])(?:{_DATE}|(?!(?:19|20)\d\d\b(?!-\d))(?:[A-Z]++-)?(?=\w*?\d{{4}})\w++(?:-\d++)*)"
)
# Stands where a detail was, until the brackets and words that led to it have gone too.
_GAP = "\0"
_BRACKETS = re.compile(r"[<(\[][^<>()\[\]]*+[>)\]]")
_LEAD = re.compile(r"(?:\b(?:(?:mailto|smtp|e-?mail|id|dob|born|no|nr)[:.] ?|id ))*#?\0", re.I)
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


def without_personal_data(names: Sequence[str], ids: Sequence[Sequence[str]]) -> list[str]:
    """Return the names without any addresses, IDs or dates.

    A code counts as an ID if it is in brackets, or if most names have one and differ without it,
    as `Ticket 1001` and `Ticket 1002` do not. A name that is only a code stays.

    Args:
        names: The text of each row's name.
        ids: Each row's cells in the columns that are known to hold IDs.
    """
    names = list(map(without_addresses, names))
    coded = {bare for name in names if (bare := without_codes(name)) not in ("", name)}
    if 2 * len(coded) > max(2, len(names)):
        names = [without_codes(name) or name for name in names]
    return [
        _without_ids(name, own) if len(name) <= _LONGEST else name
        for name, own in zip(names, ids, strict=True)
    ]


def _without_ids(name: str, ids: Sequence[str]) -> str:
    """Return the name without its row's IDs, or any code in brackets."""
    marked = _BRACKETS.sub(lambda part: _GAP if _CODE.search(part[0]) else part[0], name)
    for own in ids:
        if len(own) > 2 and re.search(r"\d", own):
            marked = re.sub(rf"(?<![^\W_]){re.escape(own)}(?![^\W_])", _GAP, marked)
        marked = marked.replace(f"({own})", _GAP)
    return _close_gaps(marked) or name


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
