"""The power of a chi-squared test: how far off the odds must be before it usually notices."""

from scipy import special

# The significance level: the chance that a test rejects true odds.
LEVEL = 0.05
# The chance that it rejects false ones.
POWER = 0.8


def noticeable_shift(outcomes: int) -> float:
    """Return the noncentrality at which a test of this many outcomes has POWER."""
    freedom = outcomes - 1
    return float(special.chndtrinc(special.chdtri(freedom, LEVEL), freedom, 1 - POWER))
