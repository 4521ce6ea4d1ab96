"""Builds `fab dice`: the report on some dice, and the search for a nontransitive set."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from fab.core.errors import InputError
from fab.core.progress import Progress
from fab.core.result import Result, make_result
from fab.core.wording import _
from fab.probability.dice.contest import Contest
from fab.probability.dice.die import format_die, letter_name
from fab.probability.dice.fixed_sum import CUBE_FACES
from fab.probability.dice.notation import is_notation
from fab.probability.dice.search.best_cycle import SearchResult, find_best_cycle
from fab.probability.dice.search.constraints import Constraints
from fab.products.dice import messages
from fab.products.dice.spec import DiceSpec
from fab.products.model import Model
from fab.render.page import render
from fab.teaching.comparison import MOST_IN_SUMMARY, ODDS_NOTE, Comparison
from fab.teaching.comparison_data import comparison_data
from fab.teaching.dice_config_keys import MOST_DICE, DiceKeys
from fab.teaching.wording import fraction, sentences, with_percent

if TYPE_CHECKING:
    from fab.printing.files import PrintJob
    from fab.printing.set_files import DiceSet
    from fab.render.raster import Facet

FOUND_CONFIG = "found.yaml"
_MOST_FACES_SHOWN = 20


@dataclass(frozen=True)
class DiceModel(Model):
    """The dice compared, with the result of any search, and any dice to print."""

    spec: DiceSpec
    comparison: Comparison
    found: SearchResult | None = None
    solid: "DiceSet | None" = None

    @property
    def odds(self) -> Mapping[str, Fraction]:
        return self.comparison.odds

    @property
    def odds_note(self) -> str:
        return _(ODDS_NOTE)

    @property
    def facets(self) -> "Sequence[Facet]":
        if not self.solid:
            return ()
        from fab.printing.pictures import painted_set

        return painted_set(self.solid.dice)

    @property
    def picture(self) -> Markup:
        """Which die beats which. It is empty for a sum with too many dice to list."""
        return self.comparison.draw_graph() if self.comparison.is_listed else Markup()


def design(spec: DiceSpec, progress: Progress) -> DiceModel:
    model = _compare(spec, progress)
    if not spec.solid:
        return model
    from fab.products.dice.solid_dice import design_solid_dice

    return replace(model, solid=design_solid_dice(spec, model.comparison))


def _compare(spec: DiceSpec, progress: Progress) -> DiceModel:
    if not (constraints := spec.constraints):
        return DiceModel(spec, Comparison(spec, spec.times))
    found = find_best_cycle(constraints, progress)
    if found.cycle is None:
        message = messages.NO_SET_EXISTS if found.proven else messages.NO_SET_FOUND
        problem = message(dice=constraints.dice, faces=constraints.faces)
        raise InputError(
            problem.then(None if constraints.ties else messages.ALLOW_TIES()), key="find"
        )
    dice = {letter_name(position): die for position, die in enumerate(found.cycle)}
    faces = {"min_face": constraints.low, "max_face": constraints.high}
    return DiceModel(spec, Comparison(DiceKeys.model_validate({"dice": dice, **faces})), found)


def export(model: DiceModel, progress: Progress) -> Result:
    spec, comparison, found = model.spec, model.comparison, model.found
    job = None
    if model.solid:
        from fab.products.dice.solid_dice import print_solid_dice

        job = print_solid_dice(model.solid, progress)
    progress(_("Comparing the dice"), 0)
    if not (found and (constraints := spec.constraints)):
        name = "dice" if spec.dice else f"dice-sum-{spec.fixed_sum.total}"
        return _report(comparison, job, f"{name}-times-{spec.times}" if spec.times > 1 else name)
    dice = comparison.keys.named
    lines = _search_summary(constraints, found)
    usage = ["fab dice", "fab plates"] if CUBE_FACES % constraints.faces == 0 else ["fab dice"]
    config = [f"# {line}" for line in lines] + [
        f"#   {command} {FOUND_CONFIG}" for command in usage
    ]
    config += ["dice:", *(f"  {name}: {list(die)}" for name, die in dice.items()), ""]
    return _report(
        comparison,
        job,
        f"dice-find-{constraints.dice}",
        lines,
        {"weakest_link": found.weakest, "proven": found.proven},
        {FOUND_CONFIG: "\n".join(config).encode()},
        saved=_(
            "They are saved as {file}, a config for {commands:and}.",
            file=FOUND_CONFIG,
            commands=[f"`{command}`" for command in usage],
        ),
    )


def _search_summary(constraints: Constraints, found: SearchResult) -> list[str]:
    low, high, total = constraints.low, constraints.high, constraints.total
    limits = {"dice": constraints.dice, "faces": constraints.faces, "low": low, "high": high}
    weakest = with_percent(found.weakest or Fraction())
    result = sentences(
        _("Found {dice} dice of {faces} faces from {low}.", **limits)
        if high is None
        else _("Found {dice} dice of {faces} faces from {low} to {high}.", **limits),
        "" if total is None else _("Each has the sum {total}.", total=total),
        "" if constraints.ties else _("There are no ties."),
        _("The weakest link is {chance}, ties rerolled.", chance=weakest),
    )
    if found.proven:
        proof = _("Proved: no set within these limits has a stronger weakest link.")
    elif found.bound:
        proof = _(
            "Not proved: a stronger set may exist, though none exceeds {bound}.", bound=found.bound
        )
    else:
        proof = _("Not proved: a stronger set may exist.")
    return [result, proof]


def _report(
    comparison: Comparison,
    job: "PrintJob | None",
    name: str,
    opening: Sequence[str] = (),
    data: dict[str, Any] | None = None,
    files: dict[str, bytes] | None = None,
    saved: str = "",
) -> Result:
    """Return the comparison's result, with any opening lines, data and files from a search."""
    total = comparison.keys.fixed_sum.total
    warnings = [*comparison.warnings, *(job.warnings if job else ())]
    page = render(
        "products/dice/report.html",
        title=_("Dice compared") if comparison.named else _("Dice of sum {total}", total=total),
        warnings=warnings,
        comparison=comparison,
        opening=opening,
        saved=saved,
        printing=job and job.section,
    )
    summary = [*opening, *comparison.summary]
    if comparison.named and comparison.count <= MOST_IN_SUMMARY:
        summary += ["", *_dice_lines(comparison), "", *_pair_lines(comparison)]
        summary += _reply_lines(comparison)
    elif comparison.is_listed and comparison.count > MOST_DICE:
        summary.append(
            _("report.json leaves out the pairs of more than {most} dice.", most=MOST_DICE)
        )
    data = (data or {}) | comparison_data(comparison) | _detailed_data(comparison)
    files = comparison.lesson_files | (files or {})
    if job:
        name, summary = f"{name}-solid", [*summary, "", *job.summary]
        data, files = data | job.data, files | job.files
    return make_result(name, summary, page, data, files, warnings)


def _detailed_data(comparison: Comparison) -> dict[str, Any]:
    """Return the keys of report.json that `fab dice` has and a kit does not."""
    if comparison.cycles is None:
        return dict.fromkeys(("best_replies", "cycles_by_length", "pairs"))
    counts = comparison.cycles.counts or {}
    replies = [comparison.tournament.best_reply(die) for die in range(comparison.count)]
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
    return found | {"pairs": _pair_data(comparison)}


def _pair_data(comparison: Comparison) -> list[dict[str, Any]]:
    # Many pairs have few different results.
    @cache
    def chances(wins: int, losses: int, rolls: int) -> dict[str, str | None]:
        result = Contest(wins, rolls - wins - losses, losses)
        found = {name: getattr(result, name) for name in ("win", "tie", "loss", "rerolled")}
        return {name: None if chance is None else str(chance) for name, chance in found.items()}

    wins, rolls = comparison.tournament.wins.tolist(), comparison.tournament.rolls
    return [
        {"a": a, "b": b, **chances(wins[a][b], wins[b][a], rolls[a] * rolls[b])}
        for a, b in combinations(range(comparison.count), 2)
    ]


def _dice_lines(comparison: Comparison) -> Iterator[str]:
    width = max(len(player.short_name) for player in comparison.players)
    for player in comparison.players:
        faces = format_die(player.faces).split(",")
        shown = ",".join(faces[:_MOST_FACES_SHOWN] + (["..."] if faces[_MOST_FACES_SHOWN:] else []))
        if comparison.has_sums:
            least, mean, most = comparison.min_mean_max(player.faces)
            totals = _("{least} to {most}, mean {mean}", least=least, most=most, mean=mean)
            shown = totals if is_notation(player.name) else f"{shown}: {totals}"
        yield f"  {player.short_name:<{width}}  {shown}"


def _pair_lines(comparison: Comparison) -> Iterator[str]:
    for first, second, score in comparison.drawn_pairs:
        names = {"first": first.name, "second": second.name}
        if score.rerolled is None:
            yield _("{first} against {second}: win 0, tie 1, loss 0; always a tie.", **names)
        else:
            yield _(
                "{first} against {second}: win {win}, tie {tie}, loss {loss}; ties rerolled, "
                "{chance}.",
                **names,
                win=fraction(score.win),
                tie=fraction(score.tie),
                loss=fraction(score.loss),
                chance=with_percent(score.rerolled),
            )


def _reply_lines(comparison: Comparison) -> Iterator[str]:
    for index, player in enumerate(comparison.players):
        if reply := comparison.reply(index):
            advice = _("They chose {die}: take {reply}.", die=player.name, reply=reply[0].name)
        else:
            advice = _("They chose {die}: no die here beats it.", die=player.name)
        yield sentences(advice, _rival_reply(comparison, index))


def _rival_reply(comparison: Comparison, index: int) -> str:
    if not comparison.rivals:
        return ""
    total = comparison.rivals.total
    if not (rival := comparison.rival_replies[index]):
        return _("No die of sum {total} beats it.", total=total)
    return _(
        "The best of sum {total} is {die} ({chance}, ties rerolled).",
        total=total,
        die=format_die(rival[0]),
        chance=rival[1].rerolled,
    )
