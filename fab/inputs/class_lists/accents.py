"""Asks how a list's accents are meant, where its encoding is in doubt.

The same byte is `ñ` in Western Europe and `ń` in Poland, and a list of names is too little to tell.
"""

from itertools import combinations
from string import punctuation

from fab.core.question import Answer
from fab.core.wording import Remedy
from fab.inputs.class_lists import messages
from fab.inputs.tables.forms import ask
from fab.inputs.tables.table import Table
from fab.inputs.text import WESTERN

_SHOWN_PER_PAIR = 2


def ask_about_accents(table: Table, needed: list[str]) -> None:
    """Raise a question if the likely encodings spell the cells that are needed in several ways."""
    if not table.other_encodings or len(_spellings(table, needed)) == 1:
        return
    # The answer holds for the whole file, so the words shown tell every encoding apart.
    text = " ".join(cell for _, cells in table.rows for cell in cells)
    found = dict.fromkeys(word.strip(punctuation) for word in text.split(" "))
    words = sorted(found, key=len, reverse=True)
    spellings = _spellings(table, words)
    shown: set[int] = set()
    for one, other in combinations(spellings, 2):
        shown.update([n for n in range(len(words)) if one[n] != other[n]][:_SHOWN_PER_PAIR])
    answers = [
        Answer(
            messages.SPELT_AS(words=[spelt[n] for n in sorted(shown)]),
            (Remedy("encoding", encoding),),
        )
        for spelt, encoding in spellings.items()
    ]
    raise ask(table, messages.WHICH_ACCENTS(), answers)


def _spellings(table: Table, texts: list[str]) -> dict[tuple[str, ...], str]:
    """Return each way that the likely encodings spell the texts, and an encoding that does so."""
    saved = [text.encode(table.guessed_encoding, "replace") for text in texts]
    likely = (table.guessed_encoding, *table.other_encodings)
    spellings: dict[tuple[str, ...], str] = {}
    # Each of fab's languages is saved in the Western encoding, so its spelling is offered first.
    for encoding in sorted(likely, key=lambda name: name != WESTERN):
        spellings.setdefault(tuple(text.decode(encoding, "replace") for text in saved), encoding)
    return spellings
