"""Compares named dice, or every die of a sum, for a command's summary and its report page."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import comb
from typing import cast

from markupsafe import Markup

from fab.core.formats import number
from fab.core.problem import Problem
from fab.core.wording import N_, _, ngettext, semicolon
from fab.probability.dice.contest import Contest, contest
from fab.probability.dice.cycles import Cycles, find_cycles
from fab.probability.dice.die import AnyDie, DiceSum, Die, format_die, mean, outcome_counts, sum_of
from fab.probability.dice.fixed_sum import FixedSumDice
from fab.probability.dice.reversal import Reversal
from fab.probability.dice.tournament import Cycle, Tournament
from fab.render.colours import PALETTE
from fab.render.page import round_half_up
from fab.teaching import contest_pictures, messages, tournament_pictures, wording
from fab.teaching.board.design import USUAL_SQUARES
from fab.teaching.contest_pictures import Player
from fab.teaching.dice_colours import assign_colours
from fab.teaching.dice_config_keys import MOST_DICE, DiceKeys
from fab.teaching.dice_plan import plan_lesson
from fab.teaching.lesson import Lesson
from fab.teaching.projector import projector_page
from fab.teaching.student_sheet import make_student_sheet
from fab.teaching.teacher_key import make_teacher_key

ODDS_NOTE = N_("The chance that the first die wins, with ties rolled again.")
MOST_LISTED = 2500
MOST_TRIPLES = 50
MOST_IN_GRAPH = 32
MOST_PAIRS_DRAWN = 66
MOST_IN_SUMMARY = 6
MOST_FACES_ANSWERED = 8

_TRIPLES_IN_GRAPH = 5


@dataclass(frozen=True)
class Comparison:
    """The dice of a config, each against every other. `templates/maths.html` shows it.

    Attributes:
        times: How many of each die are rolled and added up.
        squares: The length of the kit's board. None if there is no kit.
    """

    keys: DiceKeys
    times: int = 1
    squares: int | None = None

    # For the templates.
    format_die = staticmethod(format_die)
    fraction = staticmethod(wording.fraction)
    round_half_up = staticmethod(round_half_up)
    largest_shown = wording.LARGEST_SHOWN
    draw_grid = staticmethod(contest_pictures.draw_grid)
    draw_tree = staticmethod(contest_pictures.draw_tree)
    semicolon = staticmethod(semicolon)
    face_range = staticmethod(wording.face_range)
    matrix_image = staticmethod(tournament_pictures.matrix_image)

    @property
    def named(self) -> bool:
        """Whether the config lists its dice, rather than taking every die of a sum."""
        return bool(self.keys.dice)

    @property
    def count(self) -> int:
        return len(self.keys.dice or ()) or self.keys.fixed_sum.count

    @property
    def is_listed(self) -> bool:
        """Whether the dice are few enough to list and compare."""
        return self.count <= MOST_LISTED

    @cached_property
    def given(self) -> dict[str, AnyDie]:
        """Each die by its name, before `times` applies. It is empty if they are too many."""
        if self.keys.dice or not self.is_listed:
            return self.keys.dice or {}
        return {format_die(die): die for die in self.keys.fixed_sum.dice()}

    @cached_property
    def players(self) -> list[Player]:
        """Each die as it is rolled, with its name and its colour."""
        dice = [(name, sum_of(die, self.times)) for name, die in self.given.items()]
        return assign_colours(dice) if self.named else [Player(*die, PALETTE[0]) for die in dice]

    @cached_property
    def tournament(self) -> Tournament[AnyDie]:
        return Tournament([player.faces for player in self.players])

    @cached_property
    def has_sums(self) -> bool:
        """Whether any roll is a sum of several dice."""
        return self.times > 1 or any(isinstance(die, DiceSum) for die in self.given.values())

    @cached_property
    def once(self) -> "Comparison":
        """The same dice, with one of each rolled."""
        return self if self.times == 1 else Comparison(self.keys)

    @cached_property
    def reversal(self) -> Reversal | None:
        return None if self.times == 1 else Reversal(self.once.tournament, self.tournament)

    @cached_property
    def triples(self) -> list[Cycle]:
        """The strongest cycles of three dice."""
        return self.tournament.strongest_triples(MOST_TRIPLES) if self.is_listed else []

    @cached_property
    def cycles(self) -> Cycles | None:
        return find_cycles(self.tournament) if self.count <= MOST_DICE else None

    @cached_property
    def featured(self) -> Cycle | None:
        """The cycle to show first: through all of a few named dice, or else a shortest one."""
        if self.triples and not (self.named and self.count <= MOST_IN_SUMMARY):
            return self.triples[0]
        examples = self.cycles.examples if self.cycles else []
        return examples[-1 if self.count <= MOST_IN_SUMMARY else 0] if examples else None

    @property
    def odds(self) -> dict[str, Fraction]:
        """The contests that the report draws, with ties rerolled."""
        pairs = self.drawn_pairs if self.is_listed else []
        return {
            _("{first} against {second}", first=a.name, second=b.name): result.strength
            for a, b, result in pairs
        }

    def format_cycle(self, cycle: Cycle, backward: bool = False) -> str:
        """Return the cycle as `A > B > C > A`."""
        names = [self.players[die].name for die in (*cycle.dice, cycle.dice[0])]
        return " > ".join(names[::-1] if backward else names)

    def min_mean_max(self, die: AnyDie) -> tuple[int, str, int]:
        """Return the least roll, the mean to two places, and the greatest roll."""
        return (
            min(outcome_counts(die)),
            number(round_half_up(mean(die), 2), ".2f"),
            max(outcome_counts(die)),
        )

    def reply(self, die: int) -> tuple[Player, Contest] | None:
        """Return the best reply within the set, and its wins, ties and losses against `die`."""
        reply = self.tournament.best_reply(die)
        return None if reply is None else (self.players[reply], self.tournament.contest(reply, die))

    @cached_property
    def rivals(self) -> FixedSumDice | None:
        """The dice among which to seek replies to named dice.

        They have the config's sum, or else the sum that the named dice all share.
        """
        dice, keys = list(self.keys.named.values()), self.keys
        if not dice or self.has_sums or max(map(len, dice)) > MOST_FACES_ANSWERED:
            return None
        if keys.sum is not None:
            return keys.fixed_sum
        low = min(keys.min_face, min(dice)[0])
        fixed_sum = FixedSumDice(sum(dice[0]), low, keys.max_face, len(dice[0]))
        return fixed_sum if all(die in fixed_sum for die in dice) else None

    @cached_property
    def rival_replies(self) -> list[tuple[Die, Contest] | None]:
        """The best reply to each named die among all dice of `rivals`."""
        if not self.rivals:
            return []
        dice = list(self.keys.named.values())
        best = {die: self.rivals.best_reply(die) for die in set(dice)}
        found = [(best[die], contest(best[die], die)) for die in dice]
        return [reply if reply[1].beats else None for reply in found]

    @cached_property
    def lesson(self) -> Lesson | None:
        """The lesson, if there are two or more single dice to compare."""
        if self.times > 1:
            return self.once.lesson
        if self.has_sums or self.count < 2:
            return None
        tournament = cast(Tournament[Die], self.tournament) if self.is_listed else None
        featured = self.featured.dice if self.featured else ()
        return Lesson(self.keys, tournament, featured, self.squares or USUAL_SQUARES)

    @property
    def draws_every_pair(self) -> bool:
        return self.named and comb(self.count, 2) <= MOST_PAIRS_DRAWN

    @property
    def drawn_pairs(self) -> list[tuple[Player, Player, Contest]]:
        """The contests that get a grid and a tree, each with its winner first."""
        pairs = self.featured.pairs[:MOST_IN_SUMMARY] if self.featured else []
        if self.draws_every_pair or not pairs:
            among = range(self.count) if self.draws_every_pair else self.ranking[:2]
            every = combinations(among, 2)
            others = ((b, a) if self.tournament.beats[b, a] else (a, b) for a, b in every)
            pairs = list(dict.fromkeys([*pairs, *others]))
        shown = dict(enumerate(self.players))
        if not self.named:
            dice = list(dict.fromkeys(die for pair in pairs for die in pair))
            fresh = assign_colours([(shown[die].name, shown[die].faces) for die in dice])
            shown = dict(zip(dice, fresh, strict=True))
        return [(shown[a], shown[b], self.tournament.contest(a, b)) for a, b in pairs]

    @property
    def graph_is_whole(self) -> bool:
        return self.count <= MOST_IN_GRAPH

    @cached_property
    def ranking(self) -> list[int]:
        """The dice, starting with those that fewest beat."""
        return sorted(range(self.count), key=self.tournament.beaten_by.__getitem__)

    def draw_graph(self) -> Markup:
        """Draw who beats whom: every die if they are few, and else the strongest cycles."""
        cycle_dice = self.featured.dice if self.featured else ()
        dice = self.ranking
        if not self.graph_is_whole:
            strongest = [die for cycle in self.triples[:_TRIPLES_IN_GRAPH] for die in cycle.dice]
            dice = sorted({*cycle_dice, *strongest}) or dice[:MOST_IN_GRAPH]
        if len(cycle_dice) == len(dice):
            dice = list(cycle_dice)
        players = {die: self.players[die] for die in dice}
        return tournament_pictures.draw_graph(self.tournament, players, cycle_dice)

    @property
    def warnings(self) -> list[Problem]:
        found = []
        if any(len(die) == 1 for die in self.keys.named.values()):
            found.append(messages.ONE_FACED_DIE())
        if self.named and self.keys.sum is not None and not self.rivals:
            found.append(messages.SUM_NOT_USED(most=MOST_FACES_ANSWERED))
        return found + (self.lesson.warnings if self.lesson else [])

    @property
    def headline(self) -> str:
        """What was compared, and how many nontransitive triples it holds."""
        return wording.sentences(
            self._count_sentence,
            "" if self.named else wording.face_range(self.keys.fixed_sum),
            _("{times} of each are rolled and added up.", times=self.times)
            if self.times > 1
            else "",
        )

    @property
    def _count_sentence(self) -> str:
        dice, total, triples = self.count, self.keys.fixed_sum.total, self.tournament.triple_count
        if not self.is_listed:
            return _(
                "{dice:,} dice of sum {total}: over {most:,}, so they are not listed or compared.",
                dice=dice,
                total=total,
                most=MOST_LISTED,
            )
        if dice == 1 and self.named:
            return _("1 die, with 0 nontransitive triples.")
        if dice == 1:
            return _("1 die of sum {total}, with 0 nontransitive triples.", total=total)
        if self.named:
            return ngettext(
                "{dice:,} dice, with {count:,} nontransitive triple.",
                "{dice:,} dice, with {count:,} nontransitive triples.",
                triples,
                dice=dice,
            )
        return ngettext(
            "{dice:,} dice of sum {total}, with {count:,} nontransitive triple.",
            "{dice:,} dice of sum {total}, with {count:,} nontransitive triples.",
            triples,
            dice=dice,
            total=total,
        )

    @property
    def summary(self) -> list[str]:
        """The lines that a command prints about the dice."""
        if not self.is_listed:
            return [self.headline]
        lines = [self.headline]
        if cycle := self.featured:
            chain, links = self.format_cycle(cycle), list(map(wording.fraction, cycle.links))
            lines.append(
                _(
                    "A cycle: {cycle}, with {chances:list} (ties rerolled).",
                    cycle=chain,
                    chances=links,
                )
            )
        unbeaten = [self.players[die].name for die in self.tournament.unbeaten]
        names = semicolon().join(unbeaten[:MOST_IN_SUMMARY])
        if more := len(unbeaten[MOST_IN_SUMMARY:]):
            lines.append(_("Unbeaten: {dice} and {more} more.", dice=names, more=more))
        else:
            lines.append(_("Unbeaten: {dice}.", dice=names) if names else _("Unbeaten: none."))
        slimmest = self.tournament.slimmest_loser
        if not self.named and slimmest is not None and (reply := self.reply(slimmest)):
            lines.append(
                _(
                    "Slimmest loser: {die}, with at most {chance} against it, ties rerolled.",
                    die=self.players[slimmest].name,
                    chance=wording.with_percent(reply[1].strength),
                )
            )
        return lines + self.reversal_lines

    @property
    def reversal_lines(self) -> list[str]:
        """Sentences that say what rolling several of each die changes."""
        if not (reversal := self.reversal):
            return []
        lines = [
            ngettext(
                "With {times} of each in place of one, the winner changes in {changed:,} of "
                "{count:,} pair.",
                "With {times} of each in place of one, the winner changes in {changed:,} of "
                "{count:,} pairs.",
                comb(self.count, 2),
                times=self.times,
                changed=len(reversal.pairs),
            )
        ]
        short = [cycle for cycle in reversal.cycles if len(cycle.dice) <= MOST_IN_SUMMARY]
        for cycle in short[::-1] or reversal.cycles[:1]:
            lines.append(
                _(
                    "A cycle reverses: one of each gives {before}, and {times} of each "
                    "gives {after}.",
                    before=self.format_cycle(cycle, backward=True),
                    times=self.times,
                    after=self.format_cycle(cycle),
                )
            )
        if not reversal.cycles:
            lines.append(_("No cycle reverses."))
        if (before := self.once.featured) and (kept := reversal.count_links_kept(before)):
            chain, links = self.format_cycle(before), len(before.dice)
            lines.append(
                _("The cycle of single dice, {cycle}, still holds.", cycle=chain)
                if kept == links
                else _(
                    "The cycle of single dice, {cycle}, keeps {kept} of its {links} links.",
                    cycle=chain,
                    kept=kept,
                    links=links,
                )
            )
        return lines

    @property
    def lesson_files(self) -> dict[str, bytes]:
        """The lesson's web pages, if there is a lesson."""
        if not self.lesson:
            return {}
        return {
            "student-sheet.html": make_student_sheet(self.lesson).html(),
            "teacher-key.html": make_teacher_key(self.lesson).html(),
            "lesson-plan.html": plan_lesson(self.lesson, self.squares is not None).html(),
            "projector.html": projector_page(self.lesson),
        }
