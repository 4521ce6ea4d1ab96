"""Finds where a table's titles end and its rolls begin, and which way they run."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from fab.core.numerals import is_number
from fab.core.problem import Problem
from fab.core.wording import fill
from fab.inputs.tables.table import Row, Table, cell_at, column_title, is_total, words
from fab.inputs.tallies import columns as known
from fab.inputs.tallies import messages
from fab.inputs.tallies.columns import Column, choose_columns, choose_counts, grid_columns
from fab.inputs.tallies.outcomes import Outcomes

TITLE_ROWS = 50


@dataclass(frozen=True)
class Layout:
    """Where a table keeps its rolls. Columns count from 0.

    Attributes:
        titles: The rows above the data, with the header.
        rows: The rows of data, or the first of them in a long log.
        face: The column of results. None if rolls fill every column from `margin` on.
        count: The column of counts in a tally. None in a log.
        dice: The name of each column's die, where several columns hold rolls or counts.
        names: The columns that name each row's die.
        added: Each row's `dice` add up to one roll.
        across: `rows` were transposed from a row of counts for each die.
    """

    titles: list[Row]
    rows: list[Row]
    header: Sequence[str] = ()
    face: int | None = None
    count: int | None = None
    margin: int = 0
    dice: Mapping[int, str] = field(default_factory=dict)
    names: tuple[int, ...] = ()
    added: bool = False
    across: bool = False

    def describe(self, file: str) -> str:
        """Return the summary's line that says how a file with this layout was read."""
        column = self.face if self.count is None else self.count
        columns = list(self.dice) or ([] if column is None else [column])
        if self.across:
            text = "{file} was read as a tally, with a row for each die."
        elif self.count is not None:
            text = "{file} was read as a tally, with counts in {columns:and}."
        elif self.added:
            text = "{file} was read as a log, from the sum of {columns:and}."
        elif columns:
            text = "{file} was read as a log, from {columns:and}."
        else:
            text = "{file} was read as a log, from every column."
        if self.names and not self.across:
            text += " Each die is named in {names:and}."
        values = {"file": file, "columns": self._titles(columns), "names": self._titles(self.names)}
        return fill(text, values)

    def _titles(self, columns: Sequence[int]) -> list[Problem]:
        titles = [column_title(self.header, column) for column in columns]
        return [*titles[:5], messages.MORE_COLUMNS(count=len(titles) - 5)] if titles[6:] else titles

    @property
    def says_shares(self) -> bool:
        """Whether the counts' heading says that they are shares."""
        return bool(words(cell_at(self.header, self.count or 0)) & known.SHARES)

    @property
    def says_counts(self) -> bool:
        """Whether the counts' heading says that they are whole counts."""
        heading = words(cell_at(self.header, self.count or 0))
        return bool(heading & (known.COUNTS | known.MAYBE_COUNTS)) and not self.says_shares


def find_layout(rows: list[Row], table: Table, outcomes: Outcomes) -> Layout:
    """Return the layout of a table that starts with `rows`, or refuse an ambiguous one."""
    for top, (_, cells) in enumerate(rows[:-1][:TITLE_ROWS]):
        if faces_across(rows, top, outcomes):
            return _find_across(rows, top, table, outcomes)
        if outcomes.starts_data(cells):
            break
    header, start = find_header(rows, outcomes)
    titles, body = rows[:start], rows[start:]
    # A long tally may be set in blocks side by side.
    starts = [i for i, cell in enumerate(header) if cell == next(filter(None, header))]
    spans = [slice(*ends) for ends in itertools.pairwise([*starts, None])]
    alike = len(spans) > 1 and len({tuple(filter(None, header[span])) for span in spans}) == 1
    if alike and words(" ".join(header)) & (known.COUNTS | known.MAYBE_COUNTS):
        block = header[spans[-1]]
        stacked = [(n, c[span][: len(block)]) for span in spans for n, c in body if any(c[span])]
        if (layout := _find_down(titles, block, stacked, table, outcomes)).count is not None:
            return layout
    return _find_down(titles, header, body, table, outcomes)


def faces_across(rows: list[Row], index: int, outcomes: Outcomes) -> dict[int, str]:
    """Return a row's faces by column, if it lists faces and the row below counts them."""
    cells, below = rows[index][1], rows[index + 1][1]
    faces = {at: cell for at, cell in enumerate(cells) if outcomes.is_data(cell)}
    numbers = set(map(outcomes.number, faces.values())) - {None}
    counted = sum(is_number(cell_at(below, at).strip("|/") or "0") for at in faces)
    if not 2 <= len(numbers) == len(faces) < 2 * counted:
        return {}
    in_order = Column(index, "", list(faces.values()), outcomes).counts_up
    worded = not any(map(is_number, faces.values()))
    has_margin = any(cells[: min(faces)] + below[: min(faces)])
    headed = has_margin and (bool(words(cells[0]) & known.FACES) or in_order)
    whole = len(faces) >= max(3, outcomes.size) and (in_order or index == len(rows) - 2)
    return faces if worded or (headed and len(faces) > min(2, outcomes.size - 1)) or whole else {}


def _find_across(rows: list[Row], start: int, table: Table, outcomes: Outcomes) -> Layout:
    """Return the layout of rows of faces over their counts, transposed to columns."""
    opener, turned = rows[start][1][0], []
    later = range(start + 1, len(rows) - 1) if opener and not is_number(opener) else ()
    tops = [i for i in later if rows[i][1][0] == opener and faces_across(rows, i, outcomes)]
    for top, end in itertools.pairwise([start, *tops, len(rows)]):
        faces, above = faces_across(rows, top, outcomes), rows[top][1]
        series = [
            Column(i, " ".join(cells[: min(faces)]), [cell_at(cells, at) for at in faces], outcomes)
            for i, (_, cells) in enumerate(rows[top + 1 : end], top + 1)
        ]
        series = [row for row in series if any(map(is_number, row.cells))] or series
        headed = any(words(row.heading) & (known.HEADINGS | known.DERIVED) for row in series)
        if series[1:] and not headed:
            raise table.fault(messages.SEVERAL_COUNT_ROWS(), rows[series[1].index][0])
        chosen = choose_counts(series, table, rows[top + 1][0])
        line, cells = rows[chosen.index]
        named = faces | {at: cell for at, cell in enumerate(above) if at and is_total(cell)}
        turned += [(line, [face, cell_at(cells, at)]) for at, face in named.items()]
        # A number past the last face is the total.
        turned += [(line, ["", cell]) for cell in cells[len(above) :] if is_number(cell)][:1]
    return Layout(rows[:start], turned, ["", chosen.heading or f"line {line}"], 0, 1)


def find_header(rows: list[Row], outcomes: Outcomes) -> tuple[list[str], int]:
    """Return the header's cells, if there is one, and the index of the first row of data."""
    header, start, most = list[str](), 0, 0
    for index, (_, cells) in enumerate(rows[:TITLE_ROWS]):
        # `Prize` may be a heading and a label too.
        worded = len(cells) > 1 and all(words(cell) & known.HEADINGS for cell in cells)
        if not any(map(outcomes.is_data, cells)) or (worded and not outcomes.is_result(cells[0])):
            found = sum(bool(words(c) & known.HEADINGS) for c in cells if len(words(c)) < 5)
            if found >= max(most, 1):
                header, start, most = cells, index + 1, found
        elif most > 1 or outcomes.starts_data(cells):
            break
    untitled = (i for i in range(start, len(rows)) if not _is_title(rows, i, outcomes))
    return header, start if most > 1 else next(untitled, start)


def _is_title(rows: list[Row], index: int, outcomes: Outcomes) -> bool:
    """Return whether a row above the data is prose, rather than a mistyped first entry."""
    first = next(filter(None, rows[index][1]))
    if any(map(outcomes.is_data, rows[index][1])):
        # `Class 5` over rows that start with numbers, but not `Ann,5` over `Bob,3`.
        below = [outcomes.starts_data(c) for _, c in rows[index + 1 : index + TITLE_ROWS]]
        worded = sum(map(str.isalpha, first)) > 2 and not outcomes.has_words
        return worded and not outcomes.is_data(first) and 2 * sum(below) > len(below)
    if outcomes.has_words:
        return not outcomes.is_near_label(first)
    names_die = first.casefold() == f"d{outcomes.size}"
    return names_die or len(first) > 3 or not any(map(str.isdigit, first))


def _find_down(
    titles: list[Row], header: list[str], body: list[Row], table: Table, outcomes: Outcomes
) -> Layout:
    """Return the layout of a tally or a log that runs down the page."""
    line = body[0][0] if body else None
    data = [c for _, c in body if any(map(outcomes.is_data, c)) and not outcomes.is_summary(c)]
    if not line or not data:
        raise table.fault(messages.NO_ROLLS(heading=outcomes.kind), line)
    # A column counts if it is mostly data, and is headed or more than a remark.
    columns = [
        Column(i, cell_at(header, i), cells, outcomes)
        for i, cells in enumerate(list(filter(None, c)) for c in itertools.zip_longest(*data))
        if 2 * sum(map(outcomes.is_data, cells)) >= len(cells) > 0
        and (i < len(header) or 4 * len(cells) > len(data))
    ]
    if not columns:
        raise table.fault(messages.AMBIGUOUS_COLUMNS(heading=outcomes.kind), line)
    # A title over rolls that run together is no header, whatever words it has.
    beyond = sum(len(column.cells) for column in columns if column.index >= len(header))
    if 2 * beyond > len(data) or (table.separator == " " and len(header) != max(map(len, data))):
        header, columns = [], [replace(column, heading="") for column in columns]
    first, one_each = columns[0], len(data) == outcomes.size
    counts_alone = len(header) == 1 and first.is_headed(known.COUNTS | known.SHARES)
    if counts_alone and one_each and not outcomes.labels:
        numbered = [(n, [str(face), *cells]) for face, (n, cells) in enumerate(body, 1)]
        return Layout(titles, numbered[: len(data)], ["", *header], 0, 1)
    if len(columns) == 1:  # a log, unless it is just the faces, or just their counts
        in_order = list(map(outcomes.number, first.cells)) == list(range(1, outcomes.size + 1))
        if in_order and (outcomes.size > 3 or len(header) > 1):
            raise table.fault(messages.NO_COUNTS(), line)
        named = first.index and one_each and len({cells[0] for cells in data}) == len(data)
        says_rolls = first.is_headed(known.FACES | known.RESULTS | known.SERIALS | {"name"})
        if named and all(map(is_number, first.cells)) and not says_rolls:
            raise table.fault(outcomes.unknown_result(data[0][0]), line)
    face, count = choose_columns(columns, table, line)
    if not count and titles and titles[-1][1] != header and (header or outcomes.has_words):
        above, title = titles[-1]
        table.warn(messages.TAKEN_FOR_TITLE(line=above, text=" ".join(title)))
    if face:
        return Layout(titles, body, header, face.index, count.index if count else None)
    if rolls := grid_columns(columns):
        return Layout(titles, body, header, margin=rolls[0].index)
    if titles and len(titles[-1][1][first.index :]) == len(columns) > 1:
        table.warn(messages.COLUMNS_TAKEN_FOR_ROLLS(line=titles[-1][0]))
    counting, rows = [str(n + 1) for n in range(len(columns))], [c[first.index :] for c in data]
    if len(columns) > 3 and len(data) > 2 and rows[0] == counting != rows[1]:
        table.warn(messages.LINE_TAKEN_FOR_ROLLS(line=line))
    # Where spaces separate cells, the 1 of `Group 1` would pass for a roll.
    plain = header or table.separator == " " or outcomes.has_words
    stray = any(outcomes.is_data(cell) for cells in data for cell in cells[: first.index])
    return Layout(titles, body, header, margin=0 if plain or stray else first.index)
