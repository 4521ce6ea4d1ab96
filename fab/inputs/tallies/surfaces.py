"""Recognises a tally with a column of counts for each surface, such as `face,wood,felt`."""

from collections.abc import Iterable

from fab.core.numerals import is_number
from fab.inputs.tables.table import Row, Table, cell_at, is_total, words
from fab.inputs.tallies import columns as known
from fab.inputs.tallies import messages
from fab.inputs.tallies.layout import Layout, find_header, find_layout
from fab.inputs.tallies.outcomes import Outcomes

SURFACE_NAMES = {"wood", "felt", "glass", "hard"}
MOST_SURFACES = 32

_NOT_SURFACES = known.DERIVED | known.SHARES | known.SERIALS


def find_surfaces(rows: list[Row], table: Table, outcomes: Outcomes) -> Layout:
    """Return the layout of one die's rolls, perhaps on several surfaces.

    Columns are surfaces if the rolls are simulated, or if one is headed by a surface's name.
    """
    header, start = find_header(rows, outcomes)
    titles, body = rows[:start], rows[start:]
    faces = [at for at, heading in enumerate(header) if words(heading) & known.FACES]
    surfaces = {
        at: heading
        for at, heading in enumerate(header)
        if heading and at not in faces and not is_total(heading)
        if not words(heading) & _NOT_SURFACES
        if any(is_number(cell_at(cells, at)) for _, cells in body)
    }
    notes = [*table.comments, *(cell for _, cells in titles for cell in cells)]
    named = says_simulated(notes) or words(" ".join(surfaces.values())) & SURFACE_NAMES
    summed = any(words(heading) <= known.COUNTS for heading in surfaces.values())
    if len(faces) != 1 or len(surfaces) < 2 or summed or not named:
        return find_layout(rows, table, outcomes)
    if len(surfaces) > MOST_SURFACES:
        problem = messages.TOO_MANY_COLUMNS(count=len(surfaces), most=MOST_SURFACES)
        raise table.fault(problem, titles[-1][0])
    return Layout(titles, body, header, faces[0], min(surfaces), dice=surfaces)


def says_simulated(notes: Iterable[str]) -> bool:
    """Return whether a file's titles or comments say that its rolls are simulated."""
    return any("simulated" in note.lower() for note in notes)
