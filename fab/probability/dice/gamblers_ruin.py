"""The odds of the board game, which is the gambler's ruin problem (Feller 1968, chapter XIV).

A token starts in the middle, and the winner of each roll pulls it one square toward their end.
"""

from dataclasses import dataclass
from fractions import Fraction

from fab.probability.dice.contest import EVEN

_TABLE_PERCENTS = (50, 51, 52, 53, 54, 55, 60, 65, 70, 80, 90)


@dataclass(frozen=True)
class GamblersRuin:
    """Player 1's chance to win the game, and its expected length without the tied rolls."""

    win: Fraction
    expected_rolls: Fraction

    def rolls_with_ties(self, tie: Fraction) -> Fraction:
        """Return the expected number of all rolls, if each ties with the chance `tie`."""
        return self.expected_rolls / (1 - tie)


def gamblers_ruin(squares: int, chance: Fraction) -> GamblersRuin:
    """Solve the game.

    Args:
        squares: The length of the board, an odd number.
        chance: Player 1's chance to win a roll, with ties rerolled.
    """
    steps = squares // 2
    if chance == EVEN:
        return GamblersRuin(EVEN, Fraction(steps**2))
    win = chance**steps / (chance**steps + (1 - chance) ** steps)
    return GamblersRuin(win, steps * (2 * win - 1) / (2 * chance - 1))


def odds_table(squares: int) -> dict[int, GamblersRuin]:
    """Solve the game for a range of chances to win a roll, keyed by the chance in per cent."""
    return {share: gamblers_ruin(squares, Fraction(share, 100)) for share in _TABLE_PERCENTS}
