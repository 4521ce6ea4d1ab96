"""`fab dice`: from a spec to its report."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import Any

from markupsafe import Markup

from fab.core.errors import InputError
from fab.core.progress import Progress
from fab.core.result import Result, finished
from fab.probability.dice.contest import Contest, letters, written
from fab.probability.dice.notation import is_notation
from fab.probability.dice.partitions import CUBE
from fab.probability.dice.search.best_cycle import FoundSet, find_set
from fab.probability.dice.search.limits import SetLimits
from fab.products.dice.spec import DiceSpec
from fab.products.model import Model
from fab.render.page import percent, render
from fab.teaching.comparison import MOST_IN_SUMMARY, Comparison
from fab.teaching.dice_keys import MOST_DICE, DiceKeys
from fab.teaching.wording import fraction, with_percent

FOUND = "found.yaml"
_MOST_FACES_SHOWN = 20


@dataclass(frozen=True)
class DiceModel(Model):
    """`found` is the set that a search gave, if one was asked for."""

    spec: DiceSpec
    comparison: Comparison
    found: FoundSet | None = None

    @property
    def odds(self) -> Mapping[str, Fraction]:
        return self.comparison.odds

    @property
    def odds_note(self) -> str:
        return "The chance that the first die wins, with ties rolled again."

    @property
    def picture(self) -> Markup:
        """Which die beats which. It is empty for a sum with too many dice to list."""
        return self.comparison.graph() if self.comparison.listed else Markup()


def design(spec: DiceSpec, progress: Progress) -> DiceModel:
    if not (limits := spec.limits):
        return DiceModel(spec, Comparison(spec, spec.times))
    found = find_set(limits, progress)
    if found.ring is None:
        result = "there is no" if found.proven else "the search found no"
        advice = "allow larger faces or a larger sum" + ("" if limits.ties else ", or allow ties")
        message = f"{result} nontransitive set of {limits.description}: {advice}"
        raise InputError(message, key="find")
    dice = {letters(position): die for position, die in enumerate(found.ring)}
    faces = {"min_face": limits.low, "max_face": limits.high}
    return DiceModel(spec, Comparison(DiceKeys.model_validate({"dice": dice, **faces})), found)


def export(model: DiceModel, progress: Progress) -> Result:
    spec, comparison, found = model.spec, model.comparison, model.found
    progress("Comparing the dice", 0)
    if not (found and (limits := spec.limits)):
        name = "dice" if spec.dice else f"dice-sum-{spec.pool.total}"
        return _report(comparison, name + f"-times-{spec.times}" * (spec.times > 1))
    dice = {die.name: die.faces for die in comparison.keys.named}
    verdict = _verdict(limits, found)
    usage = ["fab dice", "fab plates"] if CUBE % limits.faces == 0 else ["fab dice"]
    config = [f"# {line}" for line in verdict] + [f"#   {command} {FOUND}" for command in usage]
    config += ["dice:", *(f"  {name}: {list(die)}" for name, die in dice.items()), ""]
    return _report(
        comparison,
        f"dice-find-{limits.dice}",
        [*verdict, f"They are saved as {FOUND}, a config for {' and '.join(usage)}."],
        {"weakest_link": found.weakest, "proven": found.proven},
        {FOUND: "\n".join(config).encode()},
    )


def _verdict(limits: SetLimits, found: FoundSet) -> list[str]:
    weakest = f"{found.weakest} ({percent(found.weakest or 0)})"
    if found.proven:
        proof = "Proved: no set within these limits has a stronger weakest link."
    else:
        proof = "Not proved: a stronger set may exist"
        proof += f", though none exceeds {found.bound}." if found.bound else "."
    return [f"Found {limits.description}. The weakest link is {weakest}, ties rerolled.", proof]


def _report(
    comparison: Comparison,
    name: str,
    opening: list[str] | None = None,
    data: dict[str, Any] | None = None,
    files: dict[str, bytes] | None = None,
) -> Result:
    lesson = comparison.lesson()
    title = "Dice compared" if comparison.named else f"Dice of {comparison.keys.pool.description}"
    page = render(
        "products/dice/report.html",
        title=title,
        warnings=comparison.warnings,
        comparison=comparison,
        opening=opening or [],
        lesson=lesson,
    )
    return finished(
        name,
        [
            *(opening or []),
            *comparison.summary,
            *_pair_lines(comparison),
            *_reply_lines(comparison),
        ],
        page,
        {**(data or {}), **comparison.data, **_comparisons(comparison)},
        lesson | (files or {}),
        comparison.warnings,
    )


def _comparisons(comparison: Comparison) -> dict[str, Any]:
    if comparison.cycles is None:
        return dict.fromkeys(("best_replies", "cycles_by_length", "pairs"))
    counts = comparison.cycles.counts or {}
    replies = [comparison.league.best_reply(die) for die in range(comparison.count)]
    found: dict[str, Any] = {"best_replies": replies}
    if comparison.rivals:
        found["best_replies_of_sum"] = [reply and reply[0] for reply in comparison.rival_replies]
    found["cycles_by_length"] = {
        str(len(cycle.dice)): {
            "count": counts.get(len(cycle.dice)),
            "example": cycle.dice,
            "weakest_link": cycle.weakest,
        }
        for cycle in comparison.cycles.examples
    }
    return found | {"pairs": _pairs(comparison)}


def _pairs(comparison: Comparison) -> list[dict[str, Any]]:
    # Many pairs have few different results.
    @cache
    def chances(wins: int, losses: int, rolls: int) -> dict[str, str | None]:
        result = Contest(wins, rolls - wins - losses, losses)
        found = {name: getattr(result, name) for name in ("win", "tie", "loss", "rerolled")}
        return {name: None if chance is None else str(chance) for name, chance in found.items()}

    wins, sides = comparison.league.wins.tolist(), comparison.league.rolls
    return [
        {"a": a, "b": b, **chances(wins[a][b], wins[b][a], sides[a] * sides[b])}
        for a, b in combinations(range(comparison.count), 2)
    ]


def _pair_lines(comparison: Comparison) -> list[str]:
    if comparison.count > MOST_DICE and comparison.listed:
        return [f"report.json leaves out the pairs of more than {MOST_DICE} dice."]
    if not comparison.named or comparison.count > MOST_IN_SUMMARY:
        return []
    width = max(len(player.short) for player in comparison.players)
    lines = [""]
    for player in comparison.players:
        faces = written(player.faces).split(",")
        shown = ",".join(faces[:_MOST_FACES_SHOWN]) + ",..." * (len(faces) > _MOST_FACES_SHOWN)
        if comparison.weighted:
            least, mean, most = comparison.spread(player.faces)
            totals = f"{least} to {most}, mean {mean}"
            shown = totals if is_notation(player.name) else f"{shown}: {totals}"
        lines.append(f"  {player.short:<{width}}  {shown}")
    lines.append("")
    for first, second, result in comparison.drawn_pairs:
        rerolled = result.rerolled
        after = "always a tie" if rerolled is None else with_percent(rerolled)
        lines.append(
            f"{first.name} against {second.name}: win {fraction(result.win)}, "
            f"tie {fraction(result.tie)}, loss {fraction(result.loss)}; ties rerolled, {after}."
        )
    return lines


def _reply_lines(comparison: Comparison) -> list[str]:
    if not comparison.named or comparison.count > MOST_IN_SUMMARY:
        return []
    lines = []
    for die, player in enumerate(comparison.players):
        reply = comparison.reply(die)
        advice = f"take {reply[0].name}" if reply else "no die here beats it"
        if comparison.rivals and (rival := comparison.rival_replies[die]):
            advice += (
                f"; the best of sum {comparison.rivals.total} is {written(rival[0])} "
                f"({rival[1].rerolled}, ties rerolled)"
            )
        elif comparison.rivals:
            advice += f"; no die of sum {comparison.rivals.total} beats it"
        lines.append(f"They chose {player.name}: {advice}.")
    return lines
