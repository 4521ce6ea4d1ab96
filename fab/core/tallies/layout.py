"""Working out which cells of a table are faces and which are counts."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from fab.core.errors import InputError, quoted
from fab.core.numerals import is_number
from fab.core.tables import Row, Table, cell_at, is_total, words
from fab.core.tallies.outcomes import Outcomes

_TITLE_ROWS = 50

# Headings, the most telling first.
_FACES = (
    {"face", "faces", "side", "sides", "sector", "label", "seite", "fläche", "cara"},
    {"result", "results", "outcome", "prize", "landed", "rolled", "name", "ergebnis", "augenzahl"},
)
_SHARES = {"%", "probability", "prob", "p", "share", "shares", "chance", "percent", "percentage"}
_SHARES |= {"proportion", "fraction", "relative", "anteil"}
_COUNTS = (
    {"count", "counts", "frequency", "freq", "times", "observed", "anzahl", "häufigkeit"},
    {"tally", "hits", "occurrences", "rolls", "spins", "throws", "n", "total"},
)
_DERIVED = {"cumulative", "running", "expected"}
_SERIALS = {"roll", "throw", "spin", "trial", "no", "nr", "#", "index", "id", "wurf"}
_HEADINGS = _SHARES.union(_SERIALS, *_FACES, *_COUNTS)


@dataclass(frozen=True)
class Layout:
    """With `count`, a tally; without, a log of rolls in the column `face`, or in every cell."""

    titles: list[Row]
    rows: list[Row]
    header: Sequence[str] = ()
    face: int | None = None
    count: int | None = None

    @property
    def count_heading(self) -> set[str]:
        return set() if self.count is None else words(cell_at(self.header, self.count))

    @property
    def says_shares(self) -> bool:
        return bool(self.count_heading & _SHARES)

    @property
    def says_counts(self) -> bool:
        return any(self.count_heading & kind for kind in _COUNTS) and not self.says_shares


def find_layout(rows: list[Row], table: Table, outcomes: Outcomes) -> Layout:
    """The layout of a table that starts with `rows`. Refuses one that could be read two ways."""
    if across := _across(rows, table, outcomes):
        return across
    header, start = _header(rows, outcomes)
    titles, body = rows[:start], rows[start:]
    data = [cells for _, cells in body if _is_entry(cells, outcomes)]
    if not data:
        raise table.fault(
            f"there are no rolls here: write the header `{outcomes.noun},count` and a row for each "
            f"{outcomes.noun}, or one {outcomes.noun} to a line",
            body[0][0] if body else None,
        )
    width = max(map(len, data))
    columns = {
        index: [cell for cell in column if cell]
        for index, column in enumerate(itertools.zip_longest(*data, fillvalue=""))
        if 2 * sum(map(outcomes.is_data, column)) >= sum(map(bool, column)) > 0
        if index < len(header) or 4 * sum(map(bool, column)) > len(data)
    }
    if not columns:
        raise _Columns(header, columns, outcomes, table, body[0][0]).ambiguous()
    # A title over rolls that run together is no header, whatever words it has.
    beyond = sum(len(column) for index, column in columns.items() if index >= len(header))
    if 2 * beyond > len(data) or (table.separator == " " and len(header) != width):
        header = []
    listed = [[outcomes.number(cell) for cell in column] for column in columns.values()]
    if listed == [list(range(1, outcomes.size + 1))] and (outcomes.size > 3 or len(header) > 1):
        message = f"this lists the {outcomes.noun}s, but no counts: write one beside each"
        raise table.fault(message, body[0][0])
    only_counts = len(header) == 1 and words(header[0]) & (_COUNTS[0] | _SHARES)
    if only_counts and len(data) == outcomes.size and not outcomes.labels:
        numbered = [(line, [str(number), *cells]) for number, (line, cells) in enumerate(body, 1)]
        return Layout(titles, numbered[: len(data)], ["", *header], 0, 1)
    face, count = _Columns(header, columns, outcomes, table, body[0][0]).choose()
    if count is None and titles and titles[-1][1] != header and (header or outcomes.labels):
        line, cells = titles[-1]
        table.warn(f"line {line}, {quoted(' '.join(cells))}, was taken for a title")
    return Layout(titles, body, header, face, count)


def is_summary(cells: list[str], outcomes: Outcomes) -> bool:
    """A total, an average or the like."""
    first = next(filter(None, cells))
    others = {"average", "mean", "min", "max", "minimum", "maximum"}
    return (is_total(first) or bool(words(first) & others)) and not outcomes.holds(first)


def _is_entry(cells: list[str], outcomes: Outcomes) -> bool:
    return any(map(outcomes.is_data, cells)) and not is_summary(cells, outcomes)


def _header(rows: list[Row], outcomes: Outcomes) -> tuple[list[str], int]:
    """The header's cells, if there is one, and the index of the first row of data."""
    best: tuple[int, int] | None = None
    for index, (_, cells) in enumerate(rows[:_TITLE_ROWS]):
        if not any(map(outcomes.is_data, cells)):
            known = sum(bool(words(cell) & _HEADINGS) for cell in cells if len(words(cell)) < 5)
            if known and (not best or known >= best[0]):
                best = (known, index)
        elif (best and best[0] > 1) or _starts_data(cells, outcomes):
            break
    start = best[1] + 1 if best else 0
    if not best or best[0] == 1:
        start = next(
            (i for i in range(start, len(rows)) if not _is_title(rows, i, outcomes)), start
        )
    return (rows[best[1]][1] if best else []), start


def _starts_data(cells: list[str], outcomes: Outcomes) -> bool:
    return outcomes.is_data(next(filter(None, cells))) and any(map(outcomes.holds, cells))


def _is_title(rows: list[Row], index: int, outcomes: Outcomes) -> bool:
    """Whether a row above the data is prose, and not a first entry with a slip in it."""
    cells = list(filter(None, rows[index][1]))
    if any(map(outcomes.is_data, cells)):
        # `Class 5` over rows that start with numbers, but not `Ann,5` over `Bob,3`.
        below = [_starts_data(c, outcomes) for _, c in rows[index + 1 : index + _TITLE_ROWS]]
        worded = sum(map(str.isalpha, cells[0])) > 2 and not outcomes.labels
        return worded and not outcomes.is_data(cells[0]) and 2 * sum(below) > len(below)
    if outcomes.labels:
        return "Did you mean" not in outcomes.objection(cells[0])
    return len(cells[0]) > 3 or not any(map(str.isdigit, cells[0]))


def _across(rows: list[Row], table: Table, outcomes: Outcomes) -> Layout | None:
    """A row of faces with their counts below it, perhaps in several blocks, turned upright."""

    def faces_of(index: int) -> dict[int, str]:
        cells, below = rows[index][1], rows[index + 1][1]
        faces = {at: cell for at, cell in enumerate(cells) if outcomes.is_data(cell)}
        numbers = [outcomes.number(cell) for cell in faces.values()]
        if len(faces) < 2 or None in numbers or len(set(numbers)) < len(numbers):
            return {}
        if 2 * sum(is_number(cell_at(below, at) or "0") for at in faces) <= len(faces):
            return {}
        in_order = _is_serial(list(faces.values()), outcomes)
        worded = not any(map(is_number, faces.values()))
        headed = 0 not in faces and (bool(words(cells[0]) & _FACES[0]) or in_order)
        whole = len(faces) >= max(3, outcomes.size) and (in_order or index == len(rows) - 2)
        return (
            faces if worded or (headed and len(faces) > min(2, outcomes.size - 1)) or whole else {}
        )

    starts = range(min(len(rows) - 1, _TITLE_ROWS))
    start = next((i for i in starts if faces_of(i) or _starts_data(rows[i][1], outcomes)), None)
    if start is None or not faces_of(start):
        return None
    upright: list[Row] = []
    for index in range(start, len(rows)):
        line, cells = rows[index]
        again = index < len(rows) - 1 and cells[0] == rows[start][1][0] and faces_of(index)
        if index == start or (again and cells[0] and not is_number(cells[0])):
            faces, top, taken = faces_of(index), cells, False
        elif not taken:
            taken, heading = True, "" if 0 in faces else cells[0]
            named = faces | {at: cell for at, cell in enumerate(top) if at and is_total(cell)}
            upright += [(line, [face, cell_at(cells, at)]) for at, face in named.items()]
            if extra := [cell for cell in cells[len(top) :] if is_number(cell)]:
                upright.append((line, ["", extra[0]]))
        elif _is_entry(cells, outcomes) and not words(cells[0]) & (_SHARES | _DERIVED):
            message = (
                f"there is more than one row of counts under the {outcomes.noun}s: add them up"
            )
            raise table.fault(message, line)
    return Layout(rows[:start], upright, ["", heading], 0, 1)


def _is_serial(column: list[str], outcomes: Outcomes) -> bool:
    """Whether the cells mostly count up by one, as row numbers and sorted faces do."""
    numbers = [int(c) if c.isdecimal() and len(c) < 10 else outcomes.number(c) for c in column]
    steps = sum(a is not None and a + 1 == b for a, b in itertools.pairwise(numbers))
    return len(column) > 1 and steps >= 0.7 * (len(column) - 1)


@dataclass
class _Columns:
    """The columns that hold data, by index. Headings decide first, and the cells after them."""

    header: Sequence[str]
    columns: dict[int, list[str]]
    outcomes: Outcomes
    table: Table
    line: int

    def choose(self) -> tuple[int | None, int | None]:
        if len(self.columns) == 1 and not self.headed(*_COUNTS[:1], _SHARES):
            return next(iter(self.columns)), None
        counts = self.headed(*_COUNTS, but=_SHARES) or self.headed(_SHARES)
        faces = [i for kind in _FACES for i in self.headed(kind) if i not in counts]
        if len(counts) > 1:
            counts = [i for i in self.columns if is_total(cell_at(self.header, i))] or counts
        if len(counts) > 1:
            names = " and ".join(quoted(self.header[i]) for i in counts)
            raise self.table.fault(f"{names} could each be the counts: keep one", self.line)
        if not faces and self.outcomes.labels and not counts:
            faces = [i for i, cells in self.columns.items() if not any(map(is_number, cells))]
            if len(faces) == len(self.columns):
                return None, None
        if counts:
            return self.with_counts(faces, counts[0])
        return self.with_faces(faces) if faces else self.unheaded()

    def headed(self, *kinds: set[str], but: set[str] = _DERIVED) -> list[int]:
        """The columns whose heading is of the first of `kinds` that any has."""
        headings = {i: words(cell_at(self.header, i)) for i in self.columns}
        usable = {i: found for i, found in headings.items() if not found & (but | _DERIVED)}
        matches = ([i for i, found in usable.items() if found & kind] for kind in kinds)
        return next(filter(None, matches), [])

    def lists_faces(self, index: int) -> bool:
        """Whether a column names the faces one by one, as a tally does and a log does not."""
        column, size = self.columns[index], self.outcomes.size
        named = {self.outcomes.number(cell) for cell in column if self.outcomes.holds(cell)}
        spare = len(column) - len(named)
        if self.is_serial(index) and sum(map(self.outcomes.holds, column)) == len(column):
            return True
        return spare <= (2 if len(named) >= size else len(column) // 6)

    def is_serial(self, index: int) -> bool:
        return _is_serial(self.columns[index], self.outcomes)

    def with_counts(self, faces: list[int], count: int) -> tuple[int, int | None]:
        others = [i for i in self.columns if i != count]
        named = [i for i in others if cell_at(self.header, i)]
        faces = faces or [i for i in named or others if self.lists_faces(i)] or named or others
        if not faces:
            raise self.ambiguous()
        face = faces[0]
        # `Rolls` may head the rolls' numbers, or the rolls themselves, rather than counts.
        if count not in self.headed(_COUNTS[0] | _SHARES) and not self.lists_faces(face):
            if self.is_serial(count):
                return face, None
            if self.is_serial(face):
                return count, None
        return face, count

    def with_faces(self, faces: list[int]) -> tuple[int, int | None]:
        face = faces[0]
        serials = self.headed(_SERIALS)
        others = [i for i in self.columns if i != face and i not in serials]
        if not self.lists_faces(face):
            if len(faces) > 1:
                raise self.ambiguous()
            return face, None
        others = [i for i in others if not (len(self.columns[i]) > 3 and self.is_serial(i))]
        if len(others) > 1:
            raise self.ambiguous()
        return face, others[0] if others else None

    def unheaded(self) -> tuple[int | None, int | None]:
        first, *rest = self.columns
        rows, size = len(self.columns[first]), self.outcomes.size
        serial = rows > 2 and self.is_serial(first)
        if rows == 1 or (len(rest) > 1 and not serial):
            return None, None
        if len(rest) == 1:
            second = rest[0]
            could_be_rolls = all(map(self.outcomes.holds, self.columns[second]))
            if serial and could_be_rolls and first in self.headed(_SERIALS) and rows != size:
                return second, None
            for face, count in ((first, second), (second, first)):
                if self.lists_faces(face) and (rows >= size or not could_be_rolls):
                    return face, count
            if serial and rows > size and self.mostly_rolls(second):
                return second, None
        raise self.ambiguous()

    def mostly_rolls(self, index: int) -> bool:
        return sum(map(self.outcomes.holds, self.columns[index])) > 0.9 * len(self.columns[index])

    def ambiguous(self) -> InputError:
        noun = self.outcomes.noun
        return self.table.fault(
            f"these columns could be read in more than one way: head them `{noun}` and `count` "
            f"for a tally, or head the one column of rolls `{noun}`",
            self.line,
        )
