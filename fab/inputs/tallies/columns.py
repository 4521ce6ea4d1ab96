"""Finds which column holds the results and which the counts, by headings and then by cells."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from fab.core.numerals import is_number, parse_numbers
from fab.inputs.tables.table import Table, is_total, words
from fab.inputs.tallies import messages
from fab.inputs.tallies.outcomes import Outcomes

FACES = words("face faces side sides sector label seite fläche cara")
RESULTS = words("result results outcome prize landed rolled ergebnis augenzahl résultat")
COUNTS = words("count counts frequency freq times observed anzahl häufigkeit effectif effectifs")
# These may head counts, but `Rolls` may also head the rolls, or their numbers.
MAYBE_COUNTS = {"n"} | words("tally hits occurrences rolls spins throws total würfe lancers")
SHARES = {"p"} | words("% probability prob share shares chance percent percentage proportion")
SHARES |= words("fraction relative anteil prozent pourcentage")
DERIVED = words("cumulative running expected predicted prediction theoretical erwartet erwartete")
DERIVED |= words("kumuliert kumulierte théorique attendu cumulé")
SERIALS = words("roll throw spin trial no nr # index id wurf lancer")
HEADINGS = FACES | RESULTS | {"name"} | COUNTS | MAYBE_COUNTS | SHARES | SERIALS

# Shares rounded to whole per cents still follow their counts this closely.
_ROUNDING = 0.02


@dataclass(eq=False)
class Column:
    """A heading and its filled cells. In a tally across the page, a row serves as one."""

    index: int
    heading: str
    cells: list[str]
    outcomes: Outcomes

    def is_headed(self, kind: set[str]) -> bool:
        """Return whether the heading has one of these words, and is not of derived figures."""
        return bool(words(self.heading) & kind) and not words(self.heading) & DERIVED

    @cached_property
    def counts_up(self) -> bool:
        """Whether the cells mostly go up by one, as row numbers and sorted faces do."""
        found = [int(c[:12]) if c.isdecimal() else self.outcomes.number(c) for c in self.cells]
        steps = sum(a is not None and a + 1 == b for a, b in itertools.pairwise(found))
        return len(found) > 1 and steps >= 0.7 * (len(found) - 1)

    @cached_property
    def result_share(self) -> float:
        """The share of the cells that name a result."""
        return sum(map(self.outcomes.is_result, self.cells)) / len(self.cells)

    @cached_property
    def lists_faces(self) -> bool:
        """Whether it names the faces one by one, as a tally does and a log does not."""
        named = {self.outcomes.number(cell) for cell in self.cells if self.outcomes.is_result(cell)}
        spare = 2 if len(named) >= self.outcomes.size else len(self.cells) // 6
        return len(self.cells) - len(named) <= spare or (self.counts_up and self.result_share == 1)


def with_heading(columns: Sequence[Column], *kinds: set[str]) -> list[Column]:
    """Return the columns whose heading is of the first of `kinds` that any has."""
    return next(filter(None, ([c for c in columns if c.is_headed(kind)] for kind in kinds)), [])


def grid_columns(columns: list[Column]) -> list[Column]:
    """Return the columns of rolls under headings such as `Roll 1` and `Roll 2`, if any."""
    alike = [c for c in columns if words(c.heading) == words(columns[-1].heading) != set()]
    rest = [c for c in columns if c not in alike]
    numbering = rest == columns[:1] and rest[0].is_headed(SERIALS) and rest[0].counts_up
    return (
        alike if alike[1:] and (numbering or not rest) and not with_heading(columns, FACES) else []
    )


def choose_columns(
    columns: list[Column], table: Table, line: int
) -> tuple[Column | None, Column | None]:
    """Return the column of results and the column of counts, or refuse if that is in doubt.

    The first is None if rolls fill every column, and the second is None in a log. `line` is the
    place for an error.
    """
    first, outcomes = columns[0], columns[0].outcomes
    counts = with_heading([c for c in columns if not c.is_headed(SHARES)], COUNTS, MAYBE_COUNTS)
    counts = counts or with_heading(columns, SHARES)
    if len(columns) == 1 and not first.is_headed(COUNTS | SHARES):
        return first, None
    others = [c for c in columns if c not in counts]
    faces = [c for kind in (FACES, RESULTS, {"name"}) for c in others if c.is_headed(kind)]
    faces = [c for c in faces if c.result_share > 0.9] or faces  # `Sector` may number the labels
    faces = [c for c in faces if not c.is_headed({"name"})] or faces
    if counts:
        others = [c for c in others if c.heading] or others
        faces = (faces or [c for c in others if c.lists_faces] or others)[:1]
    elif outcomes.has_words and not faces:
        faces = [c for c in columns if not any(map(is_number, c.cells))]
    if not counts and (
        grid_columns(columns) or (faces == columns and not with_heading(faces, HEADINGS - SERIALS))
    ):
        return None, None

    if faces and not faces[0].lists_faces and not with_heading(counts, COUNTS | SHARES):
        if len(counts) == 1 and faces[0].counts_up and not counts[0].counts_up:
            return counts[0], None
        if len(faces) == 1 and len(counts) < 2 and all(c.counts_up for c in counts):
            return faces[0], None
    if faces and (counts or faces[0].lists_faces):
        beside = [c for c in columns if c in counts or _could_count(c, faces[0])]
        return faces[0], choose_counts(beside, table, line) if beside else None

    if not faces and not counts:  # only the cells can tell
        rows, second = len(first.cells), columns[1]
        numbered = rows > 2 and first.counts_up
        if rows == 1 or (len(columns) > 2 and not numbered):
            return None, None
        if len(columns) == 2 and numbered and first.is_headed(SERIALS) and second.result_share == 1:
            if rows != outcomes.size:
                return second, None
        elif len(columns) == 2:
            for face, count in ((first, second), (second, first)):
                if face.lists_faces and (rows >= outcomes.size or second.result_share < 1):
                    return face, count
            if numbered and rows > outcomes.size and second.result_share > 0.9:
                return second, None
    raise table.fault(messages.AMBIGUOUS_COLUMNS(heading=outcomes.kind), line)


def _could_count(column: Column, face: Column) -> bool:
    """Return whether a column could hold counts, rather than row numbers or labels."""
    before = column.index < face.index
    numbering = len(column.cells) > 3 and column.counts_up and (before or column.cells[0] in "01")
    numbering = numbering or (before and column.is_headed(SERIALS))
    figures = column is not face and any(map(is_number, column.cells))
    return figures and (column.is_headed(COUNTS | SHARES) or not numbering)


def choose_counts(columns: list[Column], table: Table, line: int) -> Column:
    """Return the column of observed counts, rather than predictions or shares of them."""
    if not (usable := [c for c in columns if not words(c.heading) & DERIVED]):
        raise table.fault(messages.ONLY_DERIVED_FIGURES(), line)
    shares = [c for c in usable if c.is_headed(SHARES) or "%" in "".join(c.cells)]
    plain = [c for c in usable if c not in shares]
    if not (best := with_heading(plain, COUNTS, MAYBE_COUNTS)):
        best = [c for c in plain if not shares or all(n.denominator == 1 for n in _figures(c))]
        if not (len(best) == 1 and any(_shares_match(best[0], share) for share in shares)):
            best += shares
    if len(best) > 1 and len(best := [c for c in plain if is_total(c.heading)] or best) > 1:
        headings = [c.heading or c.cells[0] for c in best[:4]]
        raise table.fault(messages.AMBIGUOUS_COUNTS(headings=headings), line)
    return best[0]


def _figures(column: Column, reading: int = -1) -> list[Fraction]:
    """Return a column's numbers. `reading` picks the smaller (0) or larger (-1) of `1,500`."""
    return [found[reading] for c in column.cells if (found := parse_numbers(c.removesuffix("%")))]


def _shares_match(counts: Column, shares: Column) -> bool:
    """Return whether the shares were worked out from these counts."""
    pairs = list(zip(_figures(counts), _figures(shares, 0), strict=False))
    rolls, whole = sum(many for many, _ in pairs), sum(part for _, part in pairs)
    return rolls * whole > 0 and all(abs(n / rolls - p / whole) < _ROUNDING for n, p in pairs)
