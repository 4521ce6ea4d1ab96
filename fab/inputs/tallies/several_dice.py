"""Finds the layout of several dice: a column or a row for each, or a name beside each roll."""

import itertools
import re
from dataclasses import replace

from fab.core.numerals import fold_text
from fab.core.wording import Remedy
from fab.inputs.tables.table import TOTALS, Row, Table, cell_at, column_title, is_total, words
from fab.inputs.tallies import columns as known
from fab.inputs.tallies import messages
from fab.inputs.tallies.columns import Column
from fab.inputs.tallies.layout import TITLE_ROWS, Layout, faces_across, find_layout
from fab.inputs.tallies.outcomes import Outcomes, could_be_words

# The value of `by` that counts all the rolls as one die's.
POOLED = "none"

_DIE = "die dice würfel dé dado wheel spinner"
_DICE = {"d"} | words(f"{_DIE} red blue green yellow white black orange purple pink")
_KINDS = "|".join(f"{_DIE} set colou?r farbe couleur".split())
# `Die` and `Die no.` name the die of each row. `Die 1` and `Red die` head one die's rolls.
_NAMING = re.compile(rf"({_KINDS})([ _.-]*({_KINDS}|name|id|no|nr|number|type|#))?\.?")
_PEOPLE = words("name player pupil student class group team")
_UNRELATED = _PEOPLE | words(
    "time timestamp date day age height round turn obs session lesson nummer"
)
_MODIFIERS = words("modifier mod bonus")
_UNRELATED |= _MODIFIERS | words(
    "sides difference product average mean deviation error dc ac target"
)
# `Group` heads who rolled. `Group 1` and `Team A` head what they rolled.
_ROLLER = re.compile(rf"({'|'.join(sorted(_PEOPLE))})(\W*\d+|\W+[a-z])", re.IGNORECASE)
_PLURALS = ("ones", "twos", "threes", "fours", "fives", "sixes")
_COUNT_OF = re.compile(rf"(?:\S+ of )?(?:(\d+)['’]?s|({'|'.join(_PLURALS)}))")
_ROLLED = known.FACES | known.RESULTS | words("score value")


def find_dice(rows: list[Row], table: Table, outcomes: Outcomes, by: str | None) -> Layout:
    """Return the layout of a table that starts with `rows`, and may hold several dice.

    `by` is the heading or the number of the column that names them, or POOLED.
    """
    rows = [*(_number_faces(row, outcomes) for row in rows[:TITLE_ROWS]), *rows[TITLE_ROWS:]]
    if (top := _header_row(rows, outcomes)) is None:
        layout = _find_row_per_die(rows, table, outcomes)
    else:
        layout = _find_by_headings(rows, top, table, outcomes, by)
    layout = layout or find_layout(rows, table, outcomes)
    if not by and _is_one_tally(layout, outcomes):
        return replace(layout, names=())
    if layout.names or (by or "").casefold() == POOLED:
        return layout
    if layout.face is None and not layout.dice:
        spare = list(range(layout.margin))
    else:
        used = {layout.face, layout.count, *layout.dice}
        spare = [at for at in range(len(layout.rows[0][1])) if at not in used]
    names = [at for at in spare if _names_dice(at, cell_at(layout.header, at), by)]
    if by and not names:
        raise table.fault(messages.NO_DICE_COLUMN(name=by))
    if not names:
        _warn_of_pooling(spare, layout, table, outcomes)
    return replace(layout, names=tuple(names))


def _is_one_tally(layout: Layout, outcomes: Outcomes) -> bool:
    """Return whether no face is counted twice, so that `Colour` names faces, not dice."""
    if layout.count is None or layout.face is None:
        return False
    faces = [cell_at(cells, layout.face) for _, cells in layout.rows]
    numbers = [outcomes.number(face) for face in faces if outcomes.is_result(face)]
    return len(numbers) == len(set(numbers))


def _number_faces(row: Row, outcomes: Outcomes) -> Row:
    """Turn a header that has every face, as `Ones` or `Number of 3s`, into numbers."""
    line, cells = row
    found = {
        at: match for at, cell in enumerate(cells) if (match := _COUNT_OF.fullmatch(cell.lower()))
    }
    faces = {at: match[1] or str(_PLURALS.index(match[2]) + 1) for at, match in found.items()}
    if len(set(filter(outcomes.is_result, faces.values()))) < outcomes.size:
        return row
    return line, [faces.get(at, cell) for at, cell in enumerate(cells)]


def _names_dice(column: int, heading: str, by: str | None) -> bool:
    """Return whether a column says which die each row is of."""
    if by and by.casefold() != POOLED:
        return fold_text(by) in (fold_text(heading), str(column + 1))
    return bool(_NAMING.fullmatch(fold_text(heading)))


def _warn_of_pooling(spare: list[int], layout: Layout, table: Table, outcomes: Outcomes) -> None:
    """Warn of a column that repeats a few words: it may name dice, or only people."""
    for at in spare:
        cells, heading = [cell_at(c, at) for _, c in layout.rows], cell_at(layout.header, at)
        named = all(cell[:1].isalpha() and not outcomes.is_result(cell) for cell in cells)
        if named and 1 < len(set(cells)) <= len(cells) / 2:
            remedy = Remedy("by", heading if heading.isalpha() else str(at + 1))
            table.warn(messages.ROLLS_POOLED(column=column_title(layout.header, at), remedy=remedy))


def _find_row_per_die(rows: list[Row], table: Table, outcomes: Outcomes) -> Layout | None:
    """Return the layout, if it is faces across the top and a row of counts for each die."""
    tops = (at for at in range(min(len(rows) - 2, TITLE_ROWS)) if faces_across(rows, at, outcomes))
    if (top := next(tops, None)) is None:
        return None
    faces, corner = faces_across(rows, top, outcomes), words(rows[top][1][0])
    below = [
        (line, cells) for line, cells in rows[top + 1 :] if not outcomes.is_summary(cells, True)
    ]
    names = [" ".join(cells[: min(faces)]) for _, cells in below]
    taken = (known.HEADINGS - known.SERIALS) | known.DERIVED
    named = len(set(names)) == len(names) > 1 and all(n and not words(n) & taken for n in names)
    headed = (
        corner & (_ROLLED | _DICE | _PEOPLE | TOTALS | {"number"})
        if corner
        else not rows[top][1][0]
    )
    if not (named and headed):
        return None
    if not outcomes.labels and (beyond := [f for f in faces.values() if not outcomes.is_result(f)]):
        problem = outcomes.unknown_result(beyond[0]).then(messages.HEAD_THE_ROLLS())
        raise table.fault(problem, rows[top][0])
    turned = [
        (line, [name, face, cell_at(cells, at)])
        for name, (line, cells) in zip(names, below, strict=True)
        for at, face in faces.items()
    ]
    return Layout(rows[:top], turned, face=1, count=2, names=(0,), across=True)


def _find_by_headings(
    rows: list[Row], top: int, table: Table, outcomes: Outcomes, by: str | None
) -> Layout | None:
    """Return the layout, if headings set the rolls apart from names, sums and the like."""
    header, body = rows[top][1], rows[top + 1 :]
    among_names = could_be_words(body[0][1][0])
    data = [c for _, c in body if c != header and not outcomes.is_summary(c, among_names)]
    columns = [
        Column(at, heading, cells, outcomes)
        for at, heading in enumerate(header)
        if (cells := list(filter(None, (cell_at(row, at) for row in data))))
    ]
    # `Colour` or `d6` may head a tally's faces.
    tallied = [c for c in columns[:1] if not by and _has_each_face_once(c)]
    naming = [c for c in columns if _names_dice(c.index, c.heading, by) and c not in tallied]
    figures = [c for c in columns if c.heading and c not in naming and _holds_data(c)]
    # `Day` or `Name` may head a die's own labels.
    figures = [c for c in figures if not _is_unrelated(c)] or [c for c in figures if _is_labels(c)]
    sums = [c for c in figures if is_total(c.heading) or _adds_up(c, figures)]
    modifiers = known.with_heading(columns, _MODIFIERS)
    sums = sums or [c for c in figures if _is_modified(c, figures, modifiers)]
    rest = [c for c in figures if c not in sums]
    layout = Layout(rows[: top + 1], body, header, names=tuple(c.index for c in naming))
    if outcomes.of_totals and len(sums) == 1 and not sums[0].lists_faces:
        counted = known.with_heading(rest, known.COUNTS | known.SHARES)
        return None if counted else replace(layout, face=sums[0].index)
    listing = [
        c for c in figures if c.lists_faces and c.result_share > 0.9 and not c.is_headed(_DICE)
    ]
    # A few rolls may all differ by chance, so a tally's faces must be in order or headed so.
    if faces := [c for c in listing if c.counts_up or c.is_headed(_ROLLED | TOTALS)] or tallied:
        return _find_count_columns(layout, faces[0], figures, table)
    rolled = [c for c in rest if c.result_share > 0.5 or not outcomes.has_words]
    dice = [c for c in rolled if c.is_headed(_DICE)]
    dice = dice if dice[1:] else known.with_heading(rolled, _ROLLED) or rolled
    headed = all(c.is_headed(_ROLLED | _DICE | known.SERIALS) for c in dice)
    # `Die` may head the rolls themselves, or a tally's faces.
    unsure = listing or any(_holds_data(c) and c.is_headed(_DICE) and not by for c in naming)
    if known.with_heading(rest, known.COUNTS | known.SHARES) or (unsure and not headed):
        return None
    if len(dice) == 1:
        beside = naming or sums or modifiers
        return replace(layout, face=dice[0].index) if beside or headed else None
    if not dice or len(data) < 2:
        return None
    if outcomes.of_totals and _are_parts(dice, outcomes):
        return replace(layout, dice=dict.fromkeys((c.index for c in dice), ""), added=True)
    return replace(layout, dice=_name_dice(dice, table))


def _header_row(rows: list[Row], outcomes: Outcomes) -> int | None:
    """Return the index of the first row of words that is over figures and as wide as they."""
    for at, ((_, cells), (_, below)) in enumerate(itertools.pairwise(rows[:TITLE_ROWS])):
        if outcomes.starts_data(cells) or faces_across(rows, at, outcomes):
            break
        worded = len(cells) > 1 and not any(map(outcomes.is_data, cells))
        fits = len(cells) >= len(below) > 1 and any(map(outcomes.is_data, below))
        unusual = (cell for cell in cells if not words(cell) & (_DICE | _UNRELATED))
        if worded and fits and not any(map(outcomes.is_near_label, unusual)):
            return at
    return None


def _holds_data(column: Column) -> bool:
    return 2 * sum(map(column.outcomes.is_data, column.cells)) >= len(column.cells)


def _has_each_face_once(column: Column) -> bool:
    once = len(column.cells) == len(set(column.cells)) == column.outcomes.size
    return once and column.result_share == 1 and (column.counts_up or column.outcomes.has_words)


def _is_labels(column: Column) -> bool:
    return column.outcomes.has_words and column.result_share > 0.9


def _is_unrelated(column: Column) -> bool:
    """Return whether a column holds times, modifiers, row numbers or the like."""
    if _ROLLER.fullmatch(column.heading):
        return False
    if column.is_headed((known.FACES | known.RESULTS | known.COUNTS | TOTALS) - _UNRELATED):
        return False
    # `Game no.` numbers the games, but `GameScience` is a make of dice.
    if column.is_headed(_UNRELATED) or words(column.heading) - known.SERIALS - {"number"} == {
        "game"
    }:
        return not (column.is_headed(_DICE) or (column.lists_faces and column.result_share == 1))
    if column.is_headed(_DICE) or len(column.cells) <= column.outcomes.size == len(
        set(column.cells)
    ):
        return False  # these may be a tally's faces
    numbers = [int(cell[:12]) for cell in column.cells if cell.isdecimal()]
    if column.is_headed(known.SERIALS) and not any(map(str.isdigit, column.heading)):
        return column.counts_up or (len(numbers) > 9 and numbers == sorted(numbers))
    return column.counts_up and column.result_share < 1 and len(numbers) > column.outcomes.size


def _adds_up(column: Column, columns: list[Column]) -> bool:
    """Return whether a column is the sum of all the others, whatever its heading says."""
    others = [other.cells for other in columns if other is not column]
    rows = list(zip(column.cells, *others, strict=False))
    whole = all(cell.isdecimal() and len(cell) < 12 for row in rows for cell in row)
    adds = whole and all(int(total) == sum(map(int, parts)) for total, *parts in rows)
    return len(others) > 1 and len(rows) > 3 and adds


def _is_modified(column: Column, columns: list[Column], modifiers: list[Column]) -> bool:
    """Return whether a column is another plus a modifier, as in a role-playing game."""
    for roll, modifier in itertools.product(columns, modifiers):
        rows = list(zip(column.cells, roll.cells, modifier.cells, strict=False))
        whole = all(re.fullmatch(r"[-+]?\d{1,9}", cell) for row in rows for cell in row)
        if (
            whole
            and column.cells != roll.cells
            and all(int(t) == int(r) + int(m) for t, r, m in rows)
        ):
            return True
    return False


def _are_parts(dice: list[Column], outcomes: Outcomes) -> bool:
    """Return whether the columns add up to totals, rather than each holding totals."""
    rows = zip(*(column.cells for column in dice), strict=False)
    whole = (row for row in rows if all(cell.isdecimal() and len(cell) < 10 for cell in row))
    fits = [outcomes.is_result(str(sum(map(int, row)))) for row in whole]
    return sum(fits) > 0.9 * len(fits)


def _find_count_columns(
    layout: Layout, face: Column, figures: list[Column], table: Table
) -> Layout | None:
    """Return the layout, if several dice each have a column of counts, perhaps beside a sum."""
    others = [c for c in figures if c is not face and not words(c.heading) & known.DERIVED]
    others = [c for c in others if not (c.is_headed(known.SHARES) or "%" in "".join(c.cells))]
    if face.outcomes.of_totals and is_total(face.heading) and len(others) == 1:
        return replace(layout, face=face.index, count=others[0].index)
    sums = [c for c in others if _adds_up(c, others)]
    dice = [c for c in others if c not in sums[:1]]
    singled_out = len(known.with_heading(dice, known.COUNTS, known.MAYBE_COUNTS)) == 1
    if len(dice) < 2 or singled_out or any(c.lists_faces and c.counts_up for c in dice):
        return None
    if face.is_headed(known.SERIALS) and all(
        c.result_share == 1 for c in dice
    ):  # or a log, numbered
        return None
    if len({c.heading for c in (face, *dice)}) <= len(dice):  # blocks side by side
        return None
    return replace(
        layout, face=face.index, count=dice[0].index, dice=_name_dice(dice, table, counts=True)
    )


def _name_dice(dice: list[Column], table: Table, counts: bool = False) -> dict[int, str]:
    """Return the name of each column's die. In a log, `Roll 1` and `Roll 2` are the same die."""
    if not all(c.is_headed(_DICE) for c in dice):
        if not counts and all(
            c.is_headed(known.SERIALS | known.RESULTS | known.FACES) for c in dice
        ):
            return {c.index: "" for c in dice}
        warning = messages.MANY_TAKEN_FOR_DICE if dice[4:] else messages.TAKEN_FOR_DICE
        table.warn(warning(headings=[c.heading for c in dice[:4]]))
    return {c.index: c.heading for c in dice}
