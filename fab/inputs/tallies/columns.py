"""Which of a table's columns holds the faces and which the counts, by headings and then cells."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from fab.core.numerals import is_number, readings
from fab.core.wording import quoted
from fab.inputs.tables.rows import Table, is_total, words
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

    def says(self, kind: set[str]) -> bool:
        return bool(words(self.heading) & kind) and not words(self.heading) & DERIVED

    @cached_property
    def counts_up(self) -> bool:
        """Whether the cells mostly go up by one, as row numbers and sorted faces do."""
        found = [int(c[:12]) if c.isdecimal() else self.outcomes.number(c) for c in self.cells]
        steps = sum(a is not None and a + 1 == b for a, b in itertools.pairwise(found))
        return len(found) > 1 and steps >= 0.7 * (len(found) - 1)

    @cached_property
    def rolls(self) -> float:
        """The share of the cells that could be rolls."""
        return sum(map(self.outcomes.holds, self.cells)) / len(self.cells)

    @cached_property
    def lists_faces(self) -> bool:
        """Whether it names the faces one by one, as a tally does and a log does not."""
        named = {self.outcomes.number(cell) for cell in self.cells if self.outcomes.holds(cell)}
        spare = 2 if len(named) >= self.outcomes.size else len(self.cells) // 6
        return len(self.cells) - len(named) <= spare or (self.counts_up and self.rolls == 1)


def headed(columns: Sequence[Column], *kinds: set[str]) -> list[Column]:
    """The columns whose heading is of the first of `kinds` that any has."""
    return next(filter(None, ([c for c in columns if c.says(kind)] for kind in kinds)), [])


def grid(columns: list[Column]) -> list[Column]:
    """The columns of rolls under headings such as `Roll 1` and `Roll 2`, if that is the layout."""
    alike = [c for c in columns if words(c.heading) == words(columns[-1].heading) != set()]
    rest = [c for c in columns if c not in alike]
    numbering = rest == columns[:1] and rest[0].says(SERIALS) and rest[0].counts_up
    return alike if alike[1:] and (numbering or not rest) and not headed(columns, FACES) else []


def choose(columns: list[Column], table: Table, line: int) -> tuple[Column | None, Column | None]:
    """The faces' column, or None if rolls fill every cell; and the counts', in a tally."""
    first, outcomes = columns[0], columns[0].outcomes
    counts = headed([c for c in columns if not c.says(SHARES)], COUNTS, MAYBE_COUNTS)
    counts = counts or headed(columns, SHARES)
    if len(columns) == 1 and not first.says(COUNTS | SHARES):
        return first, None
    others = [c for c in columns if c not in counts]
    faces = [c for kind in (FACES, RESULTS, {"name"}) for c in others if c.says(kind)]
    faces = [c for c in faces if c.rolls > 0.9] or faces  # `Sector` may number the labels
    faces = [c for c in faces if not c.says({"name"})] or faces
    if counts:
        others = [c for c in others if c.heading] or others
        faces = (faces or [c for c in others if c.lists_faces] or others)[:1]
    elif outcomes.worded and not faces:
        faces = [c for c in columns if not any(map(is_number, c.cells))]
    if not counts and (
        grid(columns) or (faces == columns and not headed(faces, HEADINGS - SERIALS))
    ):
        return None, None

    if faces and not faces[0].lists_faces and not headed(counts, COUNTS | SHARES):
        if len(counts) == 1 and faces[0].counts_up and not counts[0].counts_up:
            return counts[0], None
        if len(faces) == 1 and len(counts) < 2 and all(c.counts_up for c in counts):
            return faces[0], None
    if faces and (counts or faces[0].lists_faces):
        beside = [c for c in columns if c in counts or _could_count(c, faces[0])]
        return faces[0], counts_among(beside, table, line) if beside else None

    if not faces and not counts:  # only the cells can tell
        rows, second = len(first.cells), columns[1]
        numbered = rows > 2 and first.counts_up
        if rows == 1 or (len(columns) > 2 and not numbered):
            return None, None
        if len(columns) == 2 and numbered and first.says(SERIALS) and second.rolls == 1:
            if rows != outcomes.size:
                return second, None
        elif len(columns) == 2:
            for face, count in ((first, second), (second, first)):
                if face.lists_faces and (rows >= outcomes.size or second.rolls < 1):
                    return face, count
            if numbered and rows > outcomes.size and second.rolls > 0.9:
                return second, None
    raise table.fault(outcomes.ambiguity, line)


def _could_count(column: Column, face: Column) -> bool:
    """Not the rows' numbers, nor other labels."""
    before = column.index < face.index
    numbering = len(column.cells) > 3 and column.counts_up and (before or column.cells[0] in "01")
    numbering = numbering or (before and column.says(SERIALS))
    figures = column is not face and any(map(is_number, column.cells))
    return figures and (column.says(COUNTS | SHARES) or not numbering)


def counts_among(columns: list[Column], table: Table, line: int) -> Column:
    """Which of these is what really came up."""
    if not (usable := [c for c in columns if not words(c.heading) & DERIVED]):
        raise table.fault("these figures are not what came up: add the counts", line)
    shares = [c for c in usable if c.says(SHARES) or "%" in "".join(c.cells)]
    plain = [c for c in usable if c not in shares]
    if not (best := headed(plain, COUNTS, MAYBE_COUNTS)):
        best = [c for c in plain if not shares or all(n.denominator == 1 for n in _figures(c))]
        if not (len(best) == 1 and any(_agree(best[0], share) for share in shares)):
            best += shares
    if len(best) > 1 and len(best := [c for c in plain if is_total(c.heading)] or best) > 1:
        names = " and ".join(quoted(c.heading or c.cells[0]) for c in best[:4])
        advice = "head the right one `count`, or add them up under `total`"
        raise table.fault(f"{names} could each be the counts: {advice}", line)
    return best[0]


def _figures(column: Column, reading: int = -1) -> list[Fraction]:
    return [found[reading] for c in column.cells if (found := readings(c.removesuffix("%")))]


def _agree(counts: Column, shares: Column) -> bool:
    """Whether the shares were worked out from these counts."""
    pairs = list(zip(_figures(counts), _figures(shares, 0), strict=False))
    rolls, whole = sum(many for many, _ in pairs), sum(part for _, part in pairs)
    return rolls * whole > 0 and all(abs(n / rolls - p / whole) < _ROUNDING for n, p in pairs)
