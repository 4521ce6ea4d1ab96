"""A question on a homework sheet, with what the key says of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from fab.core import formats
from fab.core.wording import _
from fab.render.page import round_half_up

_PLACES = 3


@dataclass(frozen=True)
class Answer:
    """One thing to write down. The `label` tells it from the question's other answers."""

    value: str
    working: str = ""
    label: str = ""


@dataclass(frozen=True)
class Mistake:
    """A wrong answer, and a sentence on how a pupil comes to it."""

    value: str
    cause: str


@dataclass(frozen=True)
class Question:
    """A question and its answers.

    Attributes:
        has_blanks: False if it is answered in a table, a chart or a tree.
    """

    text: str
    answers: Sequence[Answer]
    mistakes: Sequence[Mistake] = ()
    has_blanks: bool = True


def format_decimal(number: Fraction) -> str:
    """Write `8.46`, or `about 0.158` if that is rounded."""
    is_exact = 10**_PLACES % number.denominator == 0
    rounded = round_half_up(number, _PLACES)
    if is_exact:
        return formats.number(rounded)
    return _("about {decimal}", decimal=formats.number(rounded, f".{_PLACES}f"))


def format_exact(number: Fraction) -> str:
    """Write `423/1000 (0.423)`, or a whole number alone."""
    return str(number) if number.denominator == 1 else f"{number} ({format_decimal(number)})"


def list_mistakes(
    right: Fraction,
    causes: dict[str, Fraction],
    write: Callable[[Fraction], str] = format_exact,
) -> list[Mistake]:
    """Return the mistakes that change the answer, from the number that each cause gives."""
    written = ((write(wrong), cause) for cause, wrong in causes.items())
    return [Mistake(value, cause) for value, cause in written if value != write(right)]
