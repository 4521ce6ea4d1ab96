"""Parts a table of rolls into its titles, its header, its body and its totals."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import pairwise, zip_longest

from fab.core.language import typed_words
from fab.core.numerals import is_number
from fab.inputs.tables.delimited import take_rest
from fab.inputs.tables.table import TOTALS, Row, Table, is_total, words
from fab.inputs.tallies.columns import Column, is_named_media
from fab.inputs.tallies.headings import Role, role_of
from fab.inputs.tallies.lines import find_worded, split_labels
from fab.inputs.tallies.outcomes import Outcomes, could_be_words
from fab.inputs.vocabulary import spellings

TITLE_ROWS = 50
# The layout is judged from this much of the body. Reading then checks every cell.
WIDEST = 300
_JUDGED_CELLS = 3000

_SUMMARIES = TOTALS | spellings(typed_words("average | mean | median | mode | minimum | maximum"))
_EXTREMES = spellings(typed_words("min | max"))
_LAST_ROWS = 5


@dataclass
class Grid:
    """A table's parts.

    Attributes:
        titles: The rows above the header, or above the body if there is none.
        totals: The rows headed as totals. Averages and repeated headers are dropped.
        notes: The rows of words below the body.
        lines: If a tally across the page was transposed, the line of each column.
        may_start_with_title: The body's first row, such as `Ann: 3`, could as well be `Week: 3`.
        stand_ins: What to show for the headings that fab made up. Those themselves are English,
            so that a setting of `columns` holds in every language.
    """

    table: Table
    outcomes: Outcomes
    titles: list[Row]
    header: list[str]
    body: list[Row]
    totals: list[Row] = field(default_factory=list)
    notes: list[Row] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    may_start_with_title: bool = False
    stand_ins: dict[str, str] = field(default_factory=dict)

    @cached_property
    def columns(self) -> list[Column]:
        """The columns that are not empty."""
        width = max((len(cells) for _, cells in self.body[:TITLE_ROWS]), default=1)
        judged = self.body[: max(_JUDGED_CELLS // width, self.outcomes.size + TITLE_ROWS)]
        widest = max(WIDEST, len(self.lines))
        by_column = zip_longest(*(cells[:widest] for _, cells in judged), fillvalue="")
        headings = dict(enumerate(self.header))
        every = (Column(i, headings.get(i, ""), c, self.outcomes) for i, c in enumerate(by_column))
        return [column for column in every if column.filled]

    @property
    def shown_header(self) -> list[str]:
        return [self.stand_ins.get(heading, heading) for heading in self.header]

    @property
    def comments(self) -> list[str]:
        """The file's comments and titles."""
        return [*self.table.comments, *(" ".join(cells) for _, cells in self.titles)]


def make_grid(table: Table, rows: list[Row], outcomes: Outcomes) -> Grid:
    """Return the parts of a table that runs down the page."""
    top, start = _find_header(rows[:TITLE_ROWS], outcomes)
    in_doubt = False
    if top is None or len(rows[top][1]) == 1:
        start, in_doubt = _skip_captions(table, rows[:TITLE_ROWS], start, outcomes)
    header = (
        rows[top][1]
        if top is not None and _heads(rows[top][1], rows[start : start + TITLE_ROWS], table)
        else []
    )
    titles = [row for at, row in enumerate(rows[:start]) if not (header and at == top)]
    body = rows[start:] if header else split_labels(rows[start:], outcomes, unmarked=True)
    if len(header) < 2 and any(cells[0].endswith(":") for _, cells in body[:_JUDGED_CELLS][:-1]):
        # The rolls of `Ann:` may go on in the lines below.
        if start and rows[start - 1][1][0].endswith(":") and len(rows[start - 1][1]) == 1:
            titles, header, body = rows[: start - 1], [], [rows[start - 1], *body]
        if not header and not outcomes.is_data(body[0][1][0]):
            body = [
                (n, ["", *c] if outcomes.is_data(c[0]) else c) for n, c in body + take_rest(table)
            ]
    grid = Grid(table, outcomes, titles, header, body, may_start_with_title=in_doubt)
    return set_aside_summaries(_stack_blocks(grid))


def _find_header(rows: list[Row], outcomes: Outcomes) -> tuple[int | None, int]:
    """Return the index of the row that may be the header, and of the body's first row."""
    top, best, start = None, (False, False, False), 0
    for at, (_, cells) in enumerate(rows):
        if _is_words(cells, outcomes):
            known = sum(role_of(cell) is not Role.UNKNOWN for cell in cells if len(cell) < 40)
            rank = (known > 1, len(cells) > 1, len(cells) == known == 1)
            # Below a row such as `Ann,3`, it may be `Bo,absent`.
            over_data = any(outcomes.is_data(first_cell(c)) for _, c in rows[at + 1 : at + 2])
            if rank >= best and (at == start or ((known or over_data) and not best[0])):
                top, best, start = at, rank, at + 1
            elif at == start:
                start += 1
        elif not _is_caption(cells, outcomes) or at > start + 5:
            break
    return top, start


def _skip_captions(
    table: Table, rows: list[Row], start: int, outcomes: Outcomes
) -> tuple[int, bool]:
    """Return where a body with no header starts, and whether that row might be a title too.

    `Class,5` is a title only if most other rows have more figures, and another kind of label.
    """

    def kind_of_label(at: int) -> tuple[object, ...]:
        label = split_labels([table.rows[at]], outcomes, unmarked=True)[0][1][0]
        has_own_cell = label == table.rows[at][1][0]
        return outcomes.is_data(label), role_of(label), ":" in label, has_own_cell

    fuller = [at for at in range(start, len(rows)) if not _has_few_figures(rows[at][1], outcomes)]
    while fuller and 2 * len(fuller) >= len(rows) - start and _is_caption(rows[start][1], outcomes):
        is_alike = kind_of_label(start) == kind_of_label(fuller[0])
        if is_alike and outcomes.is_result(rows[start][1][-1]):
            return start, True
        start += 1
    return start, False


def _is_words(cells: list[str], outcomes: Outcomes) -> bool:
    """Return whether a row is headings or a title, rather than data or a mistyped entry."""
    cells = list(filter(None, cells[:WIDEST]))
    known = [role_of(cell) is not Role.UNKNOWN for cell in cells]
    if any(map(outcomes.is_data, cells)):
        # `Prize` may be a heading and a label too.
        labels = outcomes.has_words and all(known) and not any(map(str.isdigit, "".join(cells)))
        return labels and not all(map(outcomes.is_result, cells))
    if any(map(outcomes.contains_rolls, cells)):
        return False
    if any(known):
        return True
    mistyped = len(cells[0]) < 4 and cells[0][0].isdigit()
    return not (mistyped or any(map(outcomes.is_near_label, cells)))


def _is_caption(cells: list[str], outcomes: Outcomes) -> bool:
    """Return whether a row is words with a figure at most, as `Class,5` is."""
    return could_be_words(first_cell(cells)) and _has_few_figures(cells, outcomes)


def _has_few_figures(cells: list[str], outcomes: Outcomes) -> bool:
    """Return whether a row starts with a label, and has no more figures than labels."""
    cells = list(filter(None, cells[:WIDEST]))
    first = cells[0]
    is_entry = (
        outcomes.is_data(first) or outcomes.is_near_label(first) or outcomes.contains_rolls(first)
    )
    if is_entry or (outcomes.has_words and any(map(outcomes.is_result, cells))):
        return False
    figures = sum(len(outcomes.split_rolls(cell)) for cell in cells if outcomes.is_data(cell))
    return figures <= max(1, len(cells) // 2)


def _heads(cells: list[str], body: list[Row], table: Table) -> bool:
    """Return whether a row of words is as wide as the rows below it, and so is no title."""
    widths = sorted(len(row) for _, row in body) or [0]
    usual = widths[len(widths) // 2]
    if table.separator == " ":
        return len(cells) == usual
    known = [role_of(cell) is not Role.UNKNOWN for cell in cells]
    if usual == 1:
        return known[0] or len(cells) == 1
    # A remark, or the end of an unquoted `1,204`, may stand beyond the last heading.
    return len(cells) >= usual or (len(cells) == usual - 1 > 1 and all(known))


def _stack_blocks(grid: Grid) -> Grid:
    """Put blocks that stand side by side, each under the same headings, one below another."""
    first = next(filter(None, grid.header), "")
    starts = [at for at, heading in enumerate(grid.header) if heading == first]
    spans = [slice(*ends) for ends in pairwise([*starts, None])]
    blocks = {tuple(filter(None, grid.header[span])) for span in spans}
    if len(spans) < 2 or len(blocks) > 1 or len(blocks.pop()) < 2:
        return grid
    header = grid.header[spans[-1]]
    rows = grid.body + take_rest(grid.table)
    body = [(n, c[span][: len(header)]) for span in spans for n, c in rows if any(c[span])]
    # One total may be of all the blocks, so the totals go last.
    return replace(grid, header=header, body=sorted(body, key=lambda row: is_total(row[1][0])))


def set_aside_summaries(grid: Grid) -> Grid:
    """Return the grid with no totals, averages, repeated headers or last notes in its body."""
    outcomes, body = grid.outcomes, grid.body
    worded = {at: first_cell(body[at][1]) for at in find_worded(body)}
    worded = {at: cell for at, cell in worded.items() if not cell[0].isdigit()}
    labels = {at: cell.casefold().rstrip(":") for at, cell in worded.items()}
    # Min, Max and Máximo are people, unless they come once each, at the end.
    ends = [at for at, label in labels.items() if label in _EXTREMES]
    are_extremes = len({labels[at] for at in ends}) == 2 and ends[0] >= len(body) - _LAST_ROWS
    is_named = bool(body) and not outcomes.is_data(first_cell(body[0][1]))
    is_summary = cache(lambda cell: words(cell) & _SUMMARIES and not outcomes.is_result(cell))
    aside = {at for at, cell in worded.items() if is_summary(cell) or body[at][1] == grid.header}
    # Among people, Suma is one if that row holds a roll.
    aside -= {
        at
        for at in aside
        if is_named and labels[at] == "suma" and outcomes.is_result(body[at][1][-1])
    }
    aside -= {at for at in aside if is_named_media(labels[at], body[at][1])}
    aside |= {at for at in ends if are_extremes and not outcomes.is_result(worded[at])}
    totals = [
        body[at] for at in sorted(aside) if is_total(worded[at]) and body[at][1] != grid.header
    ]
    body = [row for at, row in enumerate(body) if at not in aside] if aside else body
    end = len(body)
    while end and _is_note(body[end - 1][1], body[0][1], outcomes):
        end -= 1
    return replace(grid, body=body[:end] if body[end:] else body, totals=totals, notes=body[end:])


def _is_note(cells: list[str], first_row: list[str], outcomes: Outcomes) -> bool:
    """Return whether a last row is a remark, such as `by Ann` or `Chi-squared,3.2`."""
    if not _is_caption(cells, outcomes):
        return False
    if outcomes.labels and outcomes.has_words:
        return len(cells) == 1 and len(first_row) > 1
    return outcomes.is_data(first_cell(first_row)) or not any(map(is_number, cells))


def first_cell(cells: Sequence[str]) -> str:
    """Return a row's first cell that is not empty."""
    return cells[0] or next(filter(None, cells))
