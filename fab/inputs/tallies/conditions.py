"""A tally with a column of counts for each condition, such as `face,wood,felt`."""

from fab.core.numerals import is_number
from fab.inputs.tables.rows import Row, Table, cell_at, is_total, words
from fab.inputs.tallies import columns as known
from fab.inputs.tallies.layout import Layout, find_header, find_layout
from fab.inputs.tallies.outcomes import Outcomes

TABLE_NAMES = {"wood", "felt", "glass", "hard"}
MOST_CONDITIONS = 32

_NO_CONDITION = known.DERIVED | known.SHARES | known.SERIALS


def find_conditions(rows: list[Row], table: Table, outcomes: Outcomes) -> Layout:
    """Columns are conditions if the rolls are simulated, or if one is headed by a table's name.

    Any other file is read as the rolls of one die on one table.
    """
    header, start = find_header(rows, outcomes)
    titles, body = rows[:start], rows[start:]
    faces = [at for at, heading in enumerate(header) if words(heading) & known.FACES]
    conditions = {
        at: heading
        for at, heading in enumerate(header)
        if heading and at not in faces and not is_total(heading)
        if not words(heading) & _NO_CONDITION
        if any(is_number(cell_at(cells, at)) for _, cells in body)
    }
    notes = [*table.comments, *(cell for _, cells in titles for cell in cells)]
    named = says_simulated(notes) or words(" ".join(conditions.values())) & TABLE_NAMES
    summed = any(words(heading) <= known.COUNTS for heading in conditions.values())
    if len(faces) != 1 or len(conditions) < 2 or summed or not named:
        return find_layout(rows, table, outcomes)
    if len(conditions) > MOST_CONDITIONS:
        message = f"there are {len(conditions)} columns of counts: keep {MOST_CONDITIONS} at most"
        raise table.fault(message, titles[-1][0])
    return Layout(titles, body, header, faces[0], min(conditions), dice=conditions)


def says_simulated(notes: list[str] | tuple[str, ...]) -> bool:
    return any("simulated" in note.lower() for note in notes)
