"""How far off the odds must be before a chi-squared test usually notices."""

from scipy import special

LEVEL = 0.05
POWER = 0.8


def noticeable_shift(outcomes: int) -> float:
    """The noncentrality at which a test at LEVEL rejects false odds with the chance POWER."""
    freedom = outcomes - 1
    return float(special.chndtrinc(special.chdtri(freedom, LEVEL), freedom, 1 - POWER))
