"""The keys of report.json that describe a comparison of dice."""

from typing import Any

from fab.probability.dice.die import DiceSum
from fab.teaching.comparison import Comparison


def comparison_data(comparison: Comparison) -> dict[str, Any]:
    """Return the keys that `fab dice` and `fab plates` share. For unlisted dice most are None."""
    lesson, tournament = comparison.lesson, comparison.tournament
    puzzle = [each.die for each in lesson.puzzles] if lesson else []
    data: dict[str, Any] = {"dice_count": comparison.count}
    if not comparison.is_listed:
        unknown = dict.fromkeys(("dice", "cycles", "strongest", "unbeaten", "slimmest_loser"))
        return data | unknown | {"puzzle": puzzle}
    if comparison.named:
        data["names"] = list(comparison.given)
    given, slimmest = comparison.given.values(), tournament.slimmest_loser
    dice = [tuple(die.outcome_counts) if isinstance(die, DiceSum) else die for die in given]
    data |= {
        "dice": dice,
        "cycles": tournament.triple_count,
        "strongest": [
            {"dice": [dice[die] for die in cycle.dice], "rerolled": cycle.links}
            for cycle in comparison.triples
        ],
        "unbeaten": [dice[die] for die in tournament.unbeaten],
        "slimmest_loser": None if slimmest is None else dice[slimmest],
        "puzzle": puzzle,
    }
    if comparison.once.has_sums:
        data["weights"] = [
            list(die.outcome_counts.values()) if isinstance(die, DiceSum) else [1] * len(die)
            for die in given
        ]
    if reversal := comparison.reversal:
        data["times"] = comparison.times
        data["reversed_pairs"] = reversal.pairs
        data["reversed_cycles"] = [cycle.dice for cycle in reversal.cycles]
    return data
