"""Roll files: reading and adding them up for a shape, and writing simulated ones."""

import itertools
import re
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.core.units import mm
from fab.geometry.arrays import Ints
from fab.geometry.shape import Shape
from fab.inputs.tables.rows import Dialect, Table, csv_bytes, read_table
from fab.inputs.tallies.amounts import MOST_ROLLS
from fab.inputs.tallies.conditions import MOST_CONDITIONS, says_simulated
from fab.inputs.tallies.outcomes import Outcomes
from fab.inputs.tallies.reader import Tally, read_tally

# A spreadsheet may have put its own separators, quotes and capitals into these comments.
_FINGERPRINT = re.compile(r"\bfingerprint\W+(\d+-[0-9a-z]+)", re.IGNORECASE)
_RUN = re.compile(r"^run\W+seed\W+(\d{1,20})(.*)", re.IGNORECASE)
_SURFACE = re.compile(r"bounce\W+(\d[\d.]*)\W+friction\W+(\d[\d.]*)", re.IGNORECASE)
_WRITTEN_TOTAL = re.compile(r"^(\d{1,20}) simulated rolls by fab\b", re.IGNORECASE)

_RIGHT_SHAPE = "give the shape that was rolled as `mesh`, or simulate this one with `fab roll`"

# With this many rolls to a face, a stable face that never shows is not bad luck.
_PLENTY = 30
# A fingerprint is looked for in a file's first rows.
_HEAD_ROWS = 300


@dataclass(frozen=True)
class Run:
    """What decides a simulation's rolls. A longer run with the same values repeats a shorter."""

    seed: int
    throw: str
    stream: str = ""


@dataclass(frozen=True)
class Rolls:
    """Counts by the face that is read. `total` is None for shares of an unknown number of rolls.

    columns: (c, f) a row of counts for each table that was rolled on.
    readings: how each file was understood.
    """

    columns: Ints
    total: int | None
    simulated: bool
    warnings: tuple[str, ...] = ()
    readings: tuple[str, ...] = ()

    @property
    def counts(self) -> Ints:
        """(f,) on all the tables together."""
        return np.asarray(self.columns.sum(axis=0))


def shape_comment(shape: Shape) -> str:
    """The comment that ties a roll file to its shape."""
    return f"shape fingerprint {shape.fingerprint}"


def rolls_bytes(
    shape: Shape, columns: Mapping[str, ArrayLike], run: Run, unsettled: int = 0
) -> bytes:
    """A file of simulated rolls. `columns` are headed `count`, or each by its table."""
    counts = np.array(list(columns.values()))
    total = counts.sum()
    comments = [
        f"{total} simulated rolls by fab (rigid-body physics); the {shape.read} face is read",
        shape_comment(shape),
        f"run: seed {run.seed}{f' ({run.stream})' if run.stream else ''}; {run.throw}",
        *([f"{unsettled} more never settled and are not counted"] if unsettled else []),
    ]
    rows = ((face, *row) for face, row in enumerate(counts.T.tolist(), 1))
    return csv_bytes([("face", *columns), *rows], comments)


def fingerprint_in(path: Source) -> str | None:
    """The fingerprint that a roll file names. `read_rolls` reports whatever is wrong with it."""

    def first(table: Table) -> str:
        deque(itertools.islice(table.rows, _HEAD_ROWS), 0)  # comments turn up as the rows go by
        if not (found := _fingerprints(table.comments)):
            raise table.fault("this names no shape")
        return found[0]

    try:
        return read_table(path, first, Dialect(numbers=True, comment="#"))
    except InputError:
        return None


def read_rolls(paths: Sequence[Source], shape: Shape) -> Rolls:
    """The sum of the files, table by table. They are of this shape, and of different runs."""
    faces = Outcomes("face", shape.face_count)
    tallies = [read_tally(path, faces, partial(_check_fingerprint, path, shape)) for path in paths]
    warnings = []
    for path, tally in zip(paths, tallies, strict=True):
        _check_reach(path, tally, shape)
        warnings += [*tally.warnings, *_total_warnings(path, tally, alone=len(paths) == 1)]
        warnings += _size_warnings(path, tally, shape)
    _refuse_repeats(paths, tallies)
    columns = _by_table(tallies)
    if columns.sum() > MOST_ROLLS:
        raise InputError(f"these add up to over the limit of {MOST_ROLLS:,} rolls", key="rolls")
    simulated = [says_simulated(tally.notes) for tally in tallies]
    if any(simulated) and not all(simulated):
        warnings.append("simulated rolls were added to real ones, and may hide what those show")
    return Rolls(
        columns,
        None if tallies[0].total is None else int(columns.sum()),
        all(simulated),
        tuple(warnings),
        tuple(tally.reading for tally in tallies),
    )


def _by_table(tallies: Sequence[Tally]) -> Ints:
    """(c, f) A column's table is its heading, or else the bounce and friction of its run."""
    columns: dict[object, Ints] = {}
    for tally in tallies:
        surface = next((m.groups() for m in map(_SURFACE.search, tally.notes) if m), None)
        for column in tally.dice:
            table = column.name.casefold() or surface
            columns[table] = columns.get(table, 0) + np.array(column.counts, np.int64)
    if len(columns) > MOST_CONDITIONS:
        message = f"these are of {len(columns)} tables: keep {MOST_CONDITIONS} at most"
        raise InputError(message, key="rolls")
    counts = np.array(list(columns.values()))
    # Rolls that name no table add to the others, unless those are of several.
    return counts if len(columns.keys() - {None}) > 1 else counts.sum(axis=0, keepdims=True)


def _runs(tally: Tally) -> list[tuple[int, str]]:
    found = filter(None, map(_RUN.match, tally.notes))
    return [(int(run[1]), re.sub(r"[\W_]", "", run[2].lower())) for run in found]


def _fingerprints(comments: Sequence[str]) -> list[str]:
    return [found[1].lower() for found in map(_FINGERPRINT.search, comments) if found]


def _size_warnings(path: Source, tally: Tally, shape: Shape) -> list[str]:
    return [
        f"{path.name}: these rolls are of a die {mm(size, 1)} across, and this one is "
        f"{mm(shape.size, 1)}"
        for size in map(shape.size_for, dict.fromkeys(_fingerprints(tally.notes)))
        if size and size != shape.size
    ]


def _check_fingerprint(path: Source, shape: Shape, comments: list[str]) -> None:
    for fingerprint in dict.fromkeys(_fingerprints(comments)):
        if not shape.size_for(fingerprint):
            raise InputError(
                f"these rolls are of another shape (fingerprint {fingerprint}, not "
                f"{shape.fingerprint}): {_RIGHT_SHAPE}",
                file=path,
            )


def _check_reach(path: Source, tally: Tally, shape: Shape) -> None:
    highest = max(face for face, count in enumerate(tally.counts, 1) if count)
    unseen = int(np.isin(np.asarray(shape.shown)[shape.stable], range(highest), invert=True).sum())
    if unseen > shape.face_count / 4 and sum(tally.counts) > _PLENTY * highest:
        raise InputError(
            f"these rolls stop at face {highest} of {shape.face_count}, so they are of another "
            f"shape: {_RIGHT_SHAPE}. To test a finished die's numbers, use `fab check`",
            file=path,
        )


def _total_warnings(path: Source, tally: Tally, alone: bool) -> list[str]:
    advice = "add a line such as `# 1500 rolls`"
    if tally.total is None and not alone:
        message = f"shares cannot be added to other files without the number of rolls: {advice}"
        raise InputError(message, file=path)
    if tally.total is None:
        return [f"{path.name}: without the number of rolls there are no error bounds; {advice}"]
    written = sum(int(found[1]) for found in map(_WRITTEN_TOTAL.match, tally.notes) if found)
    if written and written != tally.total:
        return [f"{path.name}: fab wrote {written:,} rolls here, and now there are {tally.total:,}"]
    return []


def _refuse_repeats(paths: Sequence[Source], tallies: list[Tally]) -> None:
    seen: dict[object, Source] = {}
    for path, tally in zip(paths, tallies, strict=True):
        for mark in (*_runs(tally), tally.counts):
            if mark in seen:
                raise InputError(
                    f"this is the same run as {seen[mark]}, and would count its rolls twice: leave "
                    "one out, or roll again with another `seed`",
                    file=path,
                )
            seen[mark] = path
