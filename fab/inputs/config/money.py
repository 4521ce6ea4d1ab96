"""Reads money as people type it, such as `£6`, `50p` or `1,50 €`, and writes sums likewise."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from fab.core.errors import InvalidValueError
from fab.core.formats import localise
from fab.core.language import ENGLISH, current_language
from fab.core.messages import AMBIGUOUS_NUMBER
from fab.core.numerals import format_number, normalise_text, parse_numbers
from fab.core.problem import Problem
from fab.core.wording import Remedy
from fab.inputs.config import messages
from fab.inputs.config.currencies import (
    DECIMAL_COMMA,
    DECIMAL_POINT,
    NO_DECIMALS,
    Currency,
    find_currency,
)
from fab.inputs.config.fields import ValueType, exact

_LONGEST = 60
# A full stop belongs to a short word, as in `Rs.50`, but to the number in `$.50`.
_SIGN = r"[^\d\s.,+-][^\d\s.,-]*(?:(?<=\w\w|S/)\.)?"
# A dash may stand for the cents, as in `2,-`.
_AMOUNT = re.compile(
    rf"(?P<before>{_SIGN} ?)??(?P<number>[.,]?\d(?:[\d.,'’ ]*\d)?)(?P<dash>[.,:][-—]{{1,2}})?"
    rf"(?P<after> ?{_SIGN})?"
)
_SIGN_AS_DECIMAL_MARK = re.compile(r"^(\d+) ?€ ?(\d\d)$")


@dataclass(frozen=True)
class Notation:
    """How sums are written.

    Attributes:
        before, after: The currency's sign, with any space between it and the number.
        decimal_mark, thousands_mark: Unless given, those of the language in use.
        in_hundredths: Whether that is the sign of cents, since the whole unit is not known.
    """

    before: str = ""
    after: str = ""
    decimal_mark: str = field(default_factory=lambda: localise("."))
    thousands_mark: str = field(default_factory=lambda: localise(","))
    places: int = 2
    in_hundredths: bool = False

    @property
    def unit(self) -> Fraction:
        """The least amount that it shows, in whole units."""
        return Fraction(1, 10**self.places * (100 if self.in_hundredths else 1))

    def round(self, amount: Fraction) -> Fraction:
        """Round an amount to what is shown of it, with halves away from zero."""
        size = math.floor(abs(amount) / self.unit + Fraction(1, 2)) * self.unit
        return size if amount >= 0 else -size

    def format(self, amount: Fraction) -> str:
        number = (
            f"{float(self.round(amount) * (100 if self.in_hundredths else 1)):,.{self.places}f}"
        )
        marks = {ord("."): self.decimal_mark, ord(","): self.thousands_mark}
        return self.before + number.translate(marks) + self.after


@dataclass(frozen=True)
class Money:
    """An amount, in whole units, and how it was typed. Equal amounts are equal, however typed.

    Attributes:
        number: The typed number alone, with any dash for the cents.
        before, after: What stood on each side of that.
    """

    amount: Fraction
    typed: str = field(compare=False)
    number: str = field(compare=False)
    currency: Currency | None = field(default=None, compare=False)
    before: str = field(default="", compare=False)
    after: str = field(default="", compare=False)

    @property
    def is_in_hundredths(self) -> bool:
        return bool(self.currency and self.currency.is_hundredth)

    @property
    def typed_amount(self) -> Fraction:
        """The amount in the unit of its sign: 50 for `50p`."""
        return self.amount * (100 if self.is_in_hundredths else 1)

    @property
    def marks(self) -> tuple[str, str]:
        """Its decimal mark and its thousands mark. One that was not typed is empty."""
        if not _AMOUNT.fullmatch(self.number) or "/" in self.number:
            return "", ""
        marks = re.findall(r"[.,'’ ]", self.number)
        # A mark before the last three digits sets off thousands if those count as whole units.
        digits = int(re.sub(r"\D", "", self.number))
        is_grouped = bool(re.search(r"\D\d{3}$", self.number)) and digits == self.typed_amount
        decimal = marks.pop() if marks and not is_grouped and ":" not in self.number else ""
        return decimal, marks[0] if marks else ""


def money(most: int) -> ValueType:
    """Declare an amount of Money, of up to `most`."""
    plain = exact(0, most)

    def read(typed: str) -> Money:
        text = _SIGN_AS_DECIMAL_MARK.sub(r"\1,\2 €", normalise_text(typed[:_LONGEST]))
        if parse_numbers(typed.removesuffix("%")):
            return Money(plain.read(typed), text, text)
        found = _parse(text) if len(typed) <= _LONGEST else None
        if not found or found.amount > most:
            raise InvalidValueError(messages.BAD_MONEY(text=typed, low=0, high=most))
        return found

    def write(value: Money) -> str | int | bool:
        return value.typed if value.currency else plain.write(value.amount)

    return ValueType(read, plain.schema, write)


def _parse(text: str) -> Money | None:
    """Return the amount, or None if it is not one. Raises InvalidValueError if it may be two."""
    match = _AMOUNT.fullmatch(text)
    if not match:
        return None
    before, number, dash, after = match.groups("")
    signs = [find_currency(sign.strip()) for sign in (before, after) if sign]
    currencies = [currency for currency in signs if currency]
    readings = [n for n in parse_numbers(number) if n.denominator == 1 or not dash]
    if len(currencies) < len(signs) or not readings:
        return None
    currency = currencies[0] if currencies else None
    if len(currencies) == 2:
        first, second = currencies
        # `£1.50p` is often written for £1.50, but `£50p` might mean either.
        if not first.codes & second.codes or (second.is_hundredth and number.isdecimal()):
            return None
        currency = replace(first, codes=first.codes & second.codes)
        after = "" if second.is_hundredth else after
    if currency and before and "," in number and currency.codes & DECIMAL_POINT:
        readings = readings[-1:]
    if len(readings) > 1:
        raise InvalidValueError(_ask_which(text, number))
    amount = readings[0]
    if currency and currency.is_hundredth:
        if before or 0 < amount < 1:  # `0.50p` is more often meant as 50p than as half a penny
            return None
        amount /= 100
    return Money(amount, text, number + dash, currency, before, after)


def _ask_which(text: str, number: str) -> Problem:
    """Return the error for a number like `1.500`, with two ways to type it that are clear."""
    decimal = number[:-1] if number.endswith("0") else f"{number}0"
    clear = (decimal, format_number(parse_numbers(number)[-1]))
    readings = [Remedy("", text.replace(number, each)) for each in clear]
    return AMBIGUOUS_NUMBER(text=text, readings=readings)


def check_one_currency(amounts: Mapping[str, Money]) -> None:
    """Refuse amounts, given by their keys, that cannot all be of one currency."""
    signed = {key: each.currency for key, each in amounts.items() if each.currency}
    seen: dict[frozenset[str], str] = {}
    for key, currency in signed.items():
        for codes, earlier in seen.items():
            if not codes & currency.codes:
                texts = {"text": amounts[key].typed, "other": amounts[earlier].typed}
                raise InvalidValueError(messages.TWO_CURRENCIES(**texts), key, earlier)
        seen.setdefault(currency.codes, key)
    # By itself `1.500` is one and a half, but beside `1,50 €` it may be fifteen hundred.
    if signed and _notation_as_typed([amounts[key] for key in signed]).decimal_mark == ",":
        for key, each in amounts.items():
            if key not in signed and len(parse_numbers(each.number)) > 1:
                raise InvalidValueError(_ask_which(each.number, each.number), key)


def choose_notation(amounts: list[Money]) -> Notation:
    """Return the way in which these were typed, with the language's marks where they allow it."""
    usual = Notation()
    if not any(each.currency for each in amounts):
        return usual
    typed = _notation_as_typed(amounts)
    decimal, thousands = _typed_marks(amounts)
    agrees = decimal in ("", usual.decimal_mark) and thousands in ("", usual.thousands_mark)
    # English is the default everywhere, so there the currency says more of the reader's marks.
    if current_language() == ENGLISH or not agrees:
        return typed
    return replace(typed, decimal_mark=usual.decimal_mark, thousands_mark=usual.thousands_mark)


def _typed_marks(amounts: list[Money]) -> tuple[str, str]:
    """Return the first decimal mark and the first thousands mark. One not typed is empty."""
    # Those with a sign come first, since a bare number may have been typed as for any other key.
    marks = [each.marks for each in sorted(amounts, key=lambda each: not each.currency)]
    decimal = next((mark for mark, _ in marks if mark), "")
    return decimal, next((mark for _, mark in marks if mark), "")


def _notation_as_typed(amounts: list[Money]) -> Notation:
    """Follow these, of which some have a sign. Where they differ, the first has its way."""
    signed = [(each, each.currency) for each in amounts if each.currency]
    codes = frozenset.intersection(*(currency.codes for _, currency in signed))
    wholes = [pair for pair in signed if not pair[1].is_hundredth]
    first, currency = (wholes or signed)[0]
    before, after = (
        (currency.whole_sign, "") if currency.whole_sign else (first.before, first.after)
    )
    in_hundredths = currency.is_hundredth and not currency.whole_sign

    decimal, thousands = _typed_marks(amounts)
    is_comma_usual = codes <= DECIMAL_COMMA or after.strip() == "€"
    decimal = decimal or {".": ",", ",": "."}.get(thousands, "," if is_comma_usual else ".")
    if thousands in ("", decimal):
        thousands = "." if decimal == "," else ","

    is_whole = all(each.amount.denominator == 1 for each in amounts)
    places = 0 if in_hundredths or (is_whole and codes & NO_DECIMALS) else 2
    return Notation(before, after, decimal, thousands, places, in_hundredths)
