"""Names the dice in a table, from its cells and headings."""

import re
from collections.abc import Sequence

from fab.core.numerals import fold_text
from fab.core.wording import quote
from fab.inputs.tables.table import Table, cell_at
from fab.inputs.tallies import messages
from fab.inputs.tallies.layout import Layout


class DieNameTracker:
    """Tracks which die each row names. A blank cell repeats the one above, as if merged."""

    def __init__(self, layout: Layout, table: Table) -> None:
        self._table, self._above = table, dict.fromkeys(layout.names, "")
        self._has_warned = False
        self._spellings: dict[str, str] = {}
        self._names: dict[tuple[str, ...], str] = {}

    def name_for(self, line: int, cells: list[str], heading: str = "") -> str:
        """Return a roll's die: its row's names and then its column's heading, between tabs."""
        for column, above in self._above.items():
            self._above[column] = cell_at(cells, column) or above
            if above and not cell_at(cells, column) and not self._has_warned:
                self._table.warn(messages.DIE_NAME_REPEATED())
                self._has_warned = True
        if (typed := (*self._above.values(), heading)) not in self._names:
            # Names are printed, so they are kept short and harmless.
            name = "\t".join(quote(" ".join(part.rstrip(".").split()))[1:-1] for part in typed)
            self._names[typed] = self._spellings.setdefault(fold_text(name), name)
        return self._names[typed]


def shorten_names(names: Sequence[str]) -> list[str]:
    """Return the names without the parts that all share: `red` and `blue`, not `red, d6`."""
    parts = [name.split("\t") for name in names]
    telling = [at for at, each in enumerate(zip(*parts, strict=True)) if len(set(each)) > 1]
    return [", ".join(filter(None, (name[at] for at in telling))) or "no name" for name in parts]


def stated_sides(name: str) -> int | None:
    """Return the sides that a name such as `red d6` gives. `D1` and `D2` give none."""
    found = re.search(r"\b[dw](4|6|8|10|12|20)\b", name, re.IGNORECASE)
    return int(found[1]) if found else None
