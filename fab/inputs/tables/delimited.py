"""Splits a CSV or plain text file into rows of cells."""

import contextlib
import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.inputs.tables import messages
from fab.inputs.tables.table import ERROR_CELL, Dialect, Row, Table

MOST_LINES = 5_000_000

# More than the longest tally has.
_HELD_LINES = 31_000
_BATCH_CHARACTERS = 8000
_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 2000
_NUMBER = re.compile(r"[-+]?\d+(?:[.,' \xa0\u202f]\d+)* ?%?")
_QUOTED = re.compile(r'"[^"]*"')
_SPACES = re.compile(r"\s*[:=]\s+|\s+")
# Tally marks at the end of a line part no cells.
_STROKES = re.compile(r"(?<=[,;:\s卌])[| 卌]+$")
# A ruled line, or the fence around text pasted from a web page.
_RULE = re.compile(r"[-=_*+|:~ ]{3,}|```\w*")


def check_length(content: bytes, path: Source) -> None:
    """Refuse too many lines, before any time is spent on decoding them."""
    if max(content.count(b"\n"), content.count(b"\r")) > MOST_LINES:
        raise InputError(messages.TOO_MANY_LINES(most=MOST_LINES), file=path)


def split_text(text: str, table: Table) -> list[Row]:
    """Return the text's rows, and tell the table its separator, its comments and its `rest`."""
    if declared := re.match(r'"?sep=([^\w"\n])"?[,;\t]*(?=\n)', text, re.IGNORECASE):
        table.separator, text = declared[1], text[declared.end() :]
    else:
        table.separator = _detect_separator(text, table.dialect)
    table.spaced = not re.search(r",[^\s,]", text)
    if table.dialect.numbers and (start := _find_rest(text, table.separator)):
        text, table.rest = text[:start], text[start:].replace('"', "").rstrip()
    return list(tidy_rows(_split(text, table), table))


def _find_rest(text: str, separator: str) -> int | None:
    """Return where a long log goes on in whole numbers alone, as many to a line as just before."""
    if not (held := re.match(rf"(?:.*\n){{{_HELD_LINES - 1}}}(.*)\n", text)):
        return None
    cell, more = r'(?:\d++|"\d++")', held[1].count(separator)
    line = rf"{cell}(?:{re.escape(separator)}{cell}){{{more}}}"
    plain = re.compile(rf"{line}(?:\n{line})*+\n*")
    return held.end() if plain.fullmatch(text, held.start(1)) else None


def split_rest(table: Table) -> Iterator[list[Row]]:
    """Yield the rows of a table's `rest` in batches, so that they are never all in memory."""
    start = _HELD_LINES + 1
    for batch in re.finditer(rf"[\s\S]{{1,{_BATCH_CHARACTERS}}}.*\n?", table.rest):
        lines = batch[0].splitlines()
        yield list(enumerate(map(str.split, lines, itertools.repeat(table.separator)), start))
        start += len(lines)


def take_rest(table: Table) -> list[Row]:
    """Return all the rows of a table's `rest`, and leave that empty."""
    rows = list(itertools.chain.from_iterable(split_rest(table)))
    table.rest = ""
    return rows


def _detect_separator(text: str, dialect: Dialect) -> str:
    """Return the mark that leaves the most numbers whole: `1;0,5` is `1` and `0,5`."""
    content = (line[0].strip() for line in re.finditer(".+", text))
    content = (line for line in content if line and not line.startswith(("#", '"#')))
    sample = [line[:_SAMPLE_WIDTH] for line in itertools.islice(content, _SAMPLE_LINES)]
    if dialect.comment:
        sample = [line.partition(" #")[0] for line in sample]
    sample = [_STROKES.sub("", _QUOTED.sub("0", line)).strip() for line in sample]
    spaced = (_SPACES.split(line) for line in sample if "\t" not in line)
    columns = sum(len(cells) > 1 and all(map(_NUMBER.fullmatch, cells)) for cells in spaced)
    marked = sum(bool(re.search(r"[;|]|^\d+,\d{1,3}[ \xa0\u202f]\d{3}", line)) for line in sample)
    if dialect.numbers and columns - marked > len(sample) / 3:
        return " "

    def score(mark: str) -> tuple[int, int]:
        split = [line.split(mark) for line in sample if mark in line]
        whole = sum(bool(_NUMBER.fullmatch(cell.strip())) for cells in split for cell in cells)
        # A comma is the likeliest of them to be mere punctuation.
        return whole, len(split) * (1 if mark == "," else 2)

    best = max("\t;|,", key=score)
    if dialect.numbers and not score(best)[0] and columns:
        return " "
    return best if any(score(best)) else ","


def _split(text: str, table: Table) -> Iterator[Row]:
    if table.separator == " ":
        lines = text.replace('"', "").split("\n")
        return enumerate((_SPACES.split(line.strip()) for line in lines), 1)
    if '"' not in text:
        lines = text.split("\n")
        if table.dialect.numbers and len(set(lines[:_SAMPLE_WIDTH])) < _SAMPLE_LINES:
            # A long log repeats a few lines, and these can share their cells.
            cells = {line: line.split(table.separator) for line in set(lines)}
            return enumerate(map(cells.__getitem__, lines), 1)
        return enumerate(map(str.split, lines, itertools.repeat(table.separator)), 1)
    return _split_quoted(text, table)


def _split_quoted(text: str, table: Table) -> Iterator[Row]:
    """Split text whose cells may be quoted, and so may run over several lines."""
    # A quote in a comment opens no cell. One that never closes swallows the blank line at the end.
    text = re.sub(r"\n#.*", lambda comment: comment[0].replace('"', ""), f"\n{text}\n\n")[1:]
    mark, line, end = table.separator, 1, text.count("\n")
    reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=mark != "\t")
    with contextlib.suppress(csv.Error):
        for cells in reader:
            if reader.line_num < end:
                yield line, cells
                line = reader.line_num + 1
    if line < end:
        raise table.fault(messages.OPEN_QUOTE(), line)


def tidy_rows(rows: Iterable[Row], table: Table) -> Iterator[Row]:
    """Drop blank rows, ruled lines, comments, and the spaces around cells."""
    comment, verbatim = table.dialect.comment, table.dialect.verbatim
    for line, cells in rows:
        if not (text := "".join(cells)).isdecimal():
            if _RULE.fullmatch(text) and text not in verbatim:
                continue
            if comment and "#" in text:
                cells = _without_comment(cells, comment, table)
            cells = [cell.replace("\n", " ").strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield line, cells


def _without_comment(cells: list[str], comment: str, table: Table) -> list[str]:
    """Return the cells before a comment, and add the comment to the table's."""
    for index, cell in enumerate(cells):
        heading = cell.strip() == "#" and any(cells[1:]) and table.separator != " "
        kept = heading or cell.strip() in table.dialect.verbatim or ERROR_CELL.match(cell.strip())
        if not kept and (found := re.search(comment, cell)):
            rest = [cell[found.end() :], *cells[index + 1 :]]
            table.comments.append(table.separator.join(filter(None, rest)).strip())
            return [*cells[:index], cell[: found.start()]]
    return cells
