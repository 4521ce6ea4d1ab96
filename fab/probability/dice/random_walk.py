"""The board game: a token starts in the middle, and each roll's winner pulls it one square."""

from dataclasses import dataclass
from fractions import Fraction

from fab.probability.dice.contest import EVEN

_TABLE_PERCENTS = (50, 51, 52, 53, 54, 55, 60, 65, 70, 80, 90)


@dataclass(frozen=True)
class Walk:
    """`win` is player 1's chance. `expected_rolls` does not count tied rolls."""

    win: Fraction
    expected_rolls: Fraction

    def rolls_with_ties(self, tie: Fraction) -> Fraction:
        """The expected rolls with tied ones counted too, if a roll ties with this chance."""
        return self.expected_rolls / (1 - tie)


def walk(squares: int, chance: Fraction) -> Walk:
    """Gambler's ruin on an odd number of squares, where player 1 wins a roll with `chance`."""
    steps = squares // 2
    if chance == EVEN:
        return Walk(EVEN, Fraction(steps**2))
    win = chance**steps / (chance**steps + (1 - chance) ** steps)
    return Walk(win, steps * (2 * win - 1) / (2 * chance - 1))


def odds_table(squares: int) -> dict[int, Walk]:
    """The game for some chances of winning a roll, in per cent."""
    return {share: walk(squares, Fraction(share, 100)) for share in _TABLE_PERCENTS}
