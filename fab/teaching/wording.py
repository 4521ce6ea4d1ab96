"""Chances in words. Sums of many dice give fractions too long to tell a reader anything."""

from fractions import Fraction

from fab.render.page import percent

LARGEST_SHOWN = 10**9


def fraction(chance: Fraction) -> str:
    """`5/9`, or a percentage if the fraction is too long."""
    return percent(chance, 2) if chance.denominator > LARGEST_SHOWN else str(chance)


def with_percent(chance: Fraction) -> str:
    """`5/9 (55.6%)`, or the percentage alone if the fraction is too long."""
    if chance.denominator > LARGEST_SHOWN:
        return percent(chance, 2)
    return f"{chance} ({percent(chance)})"
