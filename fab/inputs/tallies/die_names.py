"""Finds which die each row of a table is of, and names the dice."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from fab.core.numerals import fold_text
from fab.core.wording import Remedy, _, printable
from fab.inputs.tables.table import Row, Table, cell_at, column_title, words
from fab.inputs.tallies import messages
from fab.inputs.tallies.columns import Column
from fab.inputs.tallies.headings import DIE_NOUNS, Role, role_of
from fab.inputs.tallies.layout import Layout, find_columns

# The value of `by` that counts all the rolls as one die's.
POOLED = "none"

_LONGEST_NAME = 60


def with_names(layout: Layout, by: str | None, table: Table) -> Layout:
    """Return the layout with the columns that name its dice: `by`, or those headed so."""
    if layout.grid.lines or (by or "").casefold() == POOLED:
        return layout
    spare = [c for c in layout.grid.columns if c not in (layout.results, *layout.columns)]
    if by:
        if not (names := [c for c in find_columns(layout.grid, [by], "by") if c in spare]):
            raise table.fault(messages.NO_SUCH_COLUMN(name=by).at(key="by"))
        return replace(layout, names=names)
    if layout.results and len(set(layout.results.filled)) == len(layout.results.filled):
        return layout  # one tally, in which `Colour` describes the faces
    if names := list(filter(_names_dice, spare)):
        return replace(layout, names=names)
    for column in spare:
        # A few words that repeat may name dice, or only people.
        worded = not column.data_share and all(cell[:1].isalpha() for cell in column.cells)
        if worded and 1 < len(set(column.cells)) <= len(column.cells) / 2:
            remedy = Remedy(
                "by", column.heading if column.heading.isalpha() else str(column.index + 1)
            )
            title = column_title(layout.grid.shown_header, column.index)
            table.warn(messages.ROLLS_POOLED(column=title, remedy=remedy))
    return layout


def _names_dice(column: Column) -> bool:
    if column.heading:
        asks_which = bool(words(column.heading) & DIE_NOUNS) and not column.data_share
        return column.role is Role.DIE_NAME or asks_which
    return all(role_of(cell) is Role.DIE for cell in set(column.filled))


def group_by_die(rows: list[Row], layout: Layout, table: Table) -> dict[str, list[Row]]:
    """Return each die's rows, under its names with tabs between. A blank repeats the name above."""
    if not layout.names:
        return {"": rows}
    by_column = []
    for column in layout.names:
        names = [cell_at(cells, column.index) for _, cells in rows]
        for at in range(1, len(names)):
            if names[at - 1] and not names[at]:
                names[at] = names[at - 1]
                table.warn(messages.DIE_NAME_REPEATED())
        tidy = {name: " ".join(name.rstrip(".:").split()) for name in dict.fromkeys(names)}
        spellings = {fold_text(name): name for name in reversed(tidy.values())}
        tidy = {typed: spellings[fold_text(name)] for typed, name in tidy.items()}
        by_column.append([tidy[name] for name in names])
    groups = defaultdict(list)
    for name, row in zip(map("\t".join, zip(*by_column, strict=True)), rows, strict=True):
        groups[name].append(row)
    return groups


def shorten_names(names: Sequence[str]) -> list[str]:
    """Return the names without the parts that all share: `red` and `blue`, not `red, d6`."""
    parts = [name.split("\t") for name in names]
    telling = [at for at, each in enumerate(zip(*parts, strict=True)) if len(set(each)) > 1]
    short = (", ".join(filter(None, (name[at] for at in telling))) for name in parts)
    return [printable(name, _LONGEST_NAME) or _("no name") for name in short]


def stated_sides(name: str) -> int | None:
    """Return the sides that a name such as `red d6` gives. `D1` and `D2` give none."""
    found = re.search(r"\b[dw](4|6|8|10|12|20)\b", name, re.IGNORECASE)
    return int(found[1]) if found else None
