"""Reads any CSV, text or .xlsx file as rows of text, and writes CSV that is safe to open."""

import contextlib
import csv
import io
import itertools
import re
import unicodedata
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.core.wording import Remedy
from fab.inputs.archives import is_zip, unpack
from fab.inputs.files import read_bytes
from fab.inputs.tables import messages
from fab.inputs.text import DecodedText, decode

LARGEST_FILE = 50_000_000
LARGEST_WORKBOOK = 20_000_000
MOST_LINES = 5_000_000

TOTALS = {"total", "totals", "sum", "totaal", "totale", "totaux", "somme", "suma"}
TOTALS |= {"summe", "gesamt", "insgesamt", "gesamtsumme", "gesamtergebnis"}

T = TypeVar("T")
# A line number and its cells, trimmed, with no empty ones at the end.
Row = tuple[int, list[str]]

# A class list's file name may tell whose class it is, so warnings give this in its place.
_PRIVATE_FILE = "the class list"
_USUAL_ENCODINGS = ("windows-1252", "windows-1250", "mac-roman")
_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 2000
_NUMBER = re.compile(r"[-+]?\d+(?:[.,' \xa0\u202f]\d+)* ?%?")
_QUOTED = re.compile(r'"[^"]*"')
_SPACES = re.compile(r"\s*[:=]\s+|\s+")
# Two numbers as they are jotted down: `3=14`, `3 - 14`, `3. 14`, `3: 14 times`.
_JOTTED = re.compile(r"^(\d+)(?: ?[:=]| [-–x×] |[.)] ) ?(\d+)(?: times?)? *$", re.MULTILINE)
# A ruled line, or the fence around text pasted from a web page.
_RULE = re.compile(r"[-=_*+|:~ ]{3,}|```\w*")
ERROR_CELL = re.compile(r"#(N/A|NV|DIV/0!|[A-Z]+[!?])$")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Dialect:
    """What one kind of table may hold.

    Attributes:
        numbers: It holds only numbers, so spaces may separate cells and accents do not matter.
        comment: A pattern for what starts a comment inside a cell.
        verbatim: Cells that are never a comment or a ruled line.
        encoding: The encoding that the user stated, if any.
        private: It is a class list, so warnings quote neither its name nor its text.
    """

    numbers: bool = False
    comment: str | None = None
    verbatim: Collection[str] = ()
    encoding: str | None = None
    private: bool = False


@dataclass
class Table:
    """A file or a sheet that is being read, with the warnings about it so far.

    Attributes:
        spaced: Whether a space follows its commas, as in typed text but not in an export.
        rows: The rows that are not blank. They can be iterated over once.
        comments: Those of the rows that have been read so far.
    """

    path: Source
    dialect: Dialect
    separator: str = "\t"
    guessed_encoding: str = ""
    spaced: bool = False
    rows: Iterator[Row] = field(init=False)
    comments: list[str] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def fault(self, problem: Problem, line: int | None = None) -> InputError:
        """Return an error that is placed in this file, for the caller to raise."""
        return InputError(problem, file=self.path, line=line)

    def warn(self, problem: Problem) -> None:
        """Add a warning about this file, unless it has been given already."""
        warning = problem.at(_PRIVATE_FILE if self.dialect.private else self.path.name)
        if warning not in self.warnings:
            self.warnings.append(warning)

    def encoding_warning(self, text: str) -> Problem | None:
        """Return a warning that shows the words of `text` that depend on a guessed encoding."""
        warning = DecodedText(text, self.guessed_encoding).warning
        others = [Remedy("encoding", e) for e in _USUAL_ENCODINGS if e != self.guessed_encoding]
        return warning.then(messages.SET_ENCODING(remedies=others)) if warning else None


def read_table(path: Source, interpret: Callable[[Table], T], dialect: Dialect) -> T:
    """Read a CSV, text or .xlsx file, and return what `interpret` makes of its table.

    Each sheet of a workbook is tried, and `interpret` must accept exactly one.
    """
    content = read_bytes(path, LARGEST_FILE)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(messages.OLD_WORKBOOK(), file=path)
    if is_zip(content):
        return _interpret_workbook(content, path, interpret, dialect)
    decoded = decode(content, path, dialect.encoding)
    table = _text_table(decoded.text, Table(path, dialect, guessed_encoding=decoded.guess))
    if dialect.numbers or not (warning := table.encoding_warning(decoded.text)):
        return interpret(table)
    if not dialect.private:
        table.warn(warning)
    try:
        return interpret(table)
    except InputError as error:
        raise InputError.of([*error.problems, warning.at(path)]) from None


def _interpret_workbook(
    content: bytes, path: Source, interpret: Callable[[Table], T], dialect: Dialect
) -> T:
    """Interpret the only sheet that can be. If none can, raise the longest sheet's error."""
    sheets = _read_sheets(content, path)
    understood, errors = {}, []
    for number, (name, rows) in enumerate(sheets.items(), 1):
        table = Table(path, dialect)
        table.rows = _tidy(rows, table)
        if len(sheets) > 1 and dialect.private:
            table.warn(messages.ONE_NUMBERED_SHEET_READ(sheets=len(sheets), number=number))
        elif len(sheets) > 1:
            table.warn(messages.ONE_SHEET_READ(sheets=len(sheets), name=name))
        try:
            understood[name] = interpret(table)
        except InputError as error:
            errors.append((len(rows), error))
    if len(understood) > 1:
        raise InputError(messages.SEVERAL_SHEETS(names=list(understood)), file=path)
    if not understood:
        raise max(errors, key=lambda pair: pair[0])[1]
    return next(iter(understood.values()))


def _text_table(text: str, table: Table) -> Table:
    """Find the text's separator, and give the table its rows."""
    if text.count("\n") > MOST_LINES:
        raise table.fault(messages.TOO_MANY_LINES(most=MOST_LINES))
    sample = [line for line in text[:_SAMPLE_WIDTH].split("\n") if line[:1].isdigit()]
    jotted = list(filter(_JOTTED.match, sample))
    if table.dialect.numbers and 2 * len(jotted) > len(sample):
        text = _JOTTED.sub(r"\1 \2", text)
    if declared := re.match(r'"?sep=([^\w"\n])"?[,;\t]*(?=\n)', text, re.IGNORECASE):
        table.separator, text = declared[1], text[declared.end() :]
    else:
        table.separator = _detect_separator(text, table.dialect)
    table.spaced = not re.search(r",[^\s,]", text)
    # Below its first lines, a long log is mostly bare digits, which need no tidying.
    cell, mark = r'(?:\d++|"\d++")', re.escape(table.separator)
    bare = rf"(?:.*\n){{{_SAMPLE_LINES}}}(?:{cell}(?:{mark}{cell})*+(?:\n|\Z))*+"
    rows = _split(text.removesuffix("\n"), table)
    untidy = itertools.islice(rows, _SAMPLE_LINES if re.fullmatch(bare, text) else None)
    table.rows = itertools.chain(_tidy(untidy, table), rows)
    return table


def _detect_separator(text: str, dialect: Dialect) -> str:
    """Return the mark that leaves the most numbers whole: `1;0,5` is `1` and `0,5`."""
    content = (line[0].strip() for line in re.finditer(".+", text))
    content = (line for line in content if line and not line.startswith(("#", '"#')))
    sample = [line[:_SAMPLE_WIDTH] for line in itertools.islice(content, _SAMPLE_LINES)]
    if dialect.comment:
        sample = [line.partition(" #")[0] for line in sample]
    sample = [_QUOTED.sub("0", line).strip() for line in sample]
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
        return enumerate((line.split(table.separator) for line in text.split("\n")), 1)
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


def _tidy(rows: Iterable[Row], table: Table) -> Iterator[Row]:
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


def _read_sheets(content: bytes, path: Source) -> dict[str, list[Row]]:
    """Return the rows of each visible sheet that is not empty, by its name."""
    if not any(name.startswith("xl/") for name in unpack(content, path, LARGEST_WORKBOOK)):
        raise InputError(messages.NOT_A_WORKBOOK(), file=path)
    import openpyxl

    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                values = itertools.islice(sheet.iter_rows(values_only=True), MOST_LINES)
                rows = [(n, list(map(_cell_text, row))) for n, row in enumerate(values, 1) if row]
                if sheet.sheet_state == "visible" and any(any(cells) for _, cells in rows):
                    sheets[sheet.title] = rows
    except Exception:  # openpyxl passes on whatever its XML parser raises
        raise InputError(messages.DAMAGED_WORKBOOK(), file=path) from None
    return sheets or {"": []}


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        text = f"{value:.12f}".rstrip("0").rstrip(".")
        # With three places, 1.125 could be taken for a thousands mark.
        return text + "0" if text[-4:-3] == "." else text
    return "" if value is None else str(value)


def csv_bytes(rows: Iterable[Sequence[object]], comments: Iterable[str] = ()) -> bytes:
    """Return a CSV file in which no text can run as a spreadsheet formula."""
    text = io.StringIO()
    # A separator in a comment would start a new cell, and that cell could be a formula.
    text.writelines(f"# {re.sub(r'[,;](?=[=+@-])', ', ', ' '.join(c.split()))}\n" for c in comments)
    inert = (
        [f"'{c}" if isinstance(c, str) and c.startswith(_FORMULA_STARTS) else c for c in row]
        for row in rows
    )
    csv.writer(text, lineterminator="\n").writerows(inert)
    # Excel takes a file for UTF-8 only if it starts with the mark.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def words(heading: str) -> set[str]:
    """Return the words of a heading, without its case and punctuation."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", heading[:200]))
    found = set(re.findall(r"[^\W\d_]+|[%#]", spaced.casefold()))
    # `n` alone heads a count, but `n/a` does not.
    return {word for word in found if len(found) == 1 or len(word) > 1 or word in "%#"}


def is_total(cell: str) -> bool:
    """Return whether a cell holds a word for a total."""
    return bool(words(cell) & TOTALS)


def cell_at(cells: Sequence[str], column: int) -> str:
    """Return a row's cell, or empty text if the row ends before it."""
    return cells[column] if column < len(cells) else ""


def column_title(header: Sequence[str], column: int) -> Problem:
    """Return how a message refers to a column: by its heading, or else by its number."""
    if heading := cell_at(header, column):
        return messages.HEADED_COLUMN(heading=heading)
    return messages.NUMBERED_COLUMN(number=column + 1)
