"""Writes known rolls in the layouts that people keep, for testing the reader.

A layout is *ordinary* if it is one of the forms in docs/reference/files.md, with usual headings or
none, and has 5 to 30 rolls for each side. It may have any separator, letter case, line ending,
title, blank rows or total. Whether its numbers happen to fit another form too is left to chance.
A *tricky* one has unknown headings, stray columns of small numbers, or sizes that fit two forms.
"""

import random
from dataclasses import dataclass

from fab.core.errors import InputError
from fab.inputs.tallies.layout import Settings
from fab.inputs.tallies.outcomes import Outcomes
from fab.inputs.tallies.reader import read_tally

PEOPLE = ["Ann", "Bo", "Max", "Mary Jane", "Zoë", "Eli", "Flo", "Omar", "Li", "Priya"]
PRIZES = ["Sticker", "Spin Again", "Pencil", "Big prize", "Nothing"]
TITLES = [["Dice experiment"], ["Class 5b"], ["Our results", "March"], ["Year", "2026"]]


@dataclass
class Sample:
    form: str
    text: str
    outcomes: Outcomes
    counts: tuple


class Writer:
    """Each public method returns the rows of one form, and adds the rolls that it made."""

    def __init__(self, rng, outcomes, tricky):
        self.rng, self.outcomes, self.tricky = rng, outcomes, tricky
        self.faces = list(outcomes.labels) or [str(n + 1) for n in range(outcomes.size)]
        self.rolled = []
        self.many = outcomes.size * rng.randint(5, 30)
        if tricky and rng.random() < 0.5:
            self.many = rng.choice([outcomes.size, outcomes.size + 1, 3 * outcomes.size])

    def _roll(self, count):
        rolls = self.rng.choices(self.faces, k=count)
        self.rolled += rolls
        return rolls

    def _count(self, count):
        rolls = self._roll(count)
        return [rolls.count(face) for face in self.faces]

    def _pick(self, usual, unusual=()):
        return self.rng.choice([*usual, *(unusual if self.tricky else ())])

    def _people(self):
        count = self.rng.randint(2, 8)
        groups = [f"Group {n + 1}" for n in range(count)]
        numbers = [str(n + 1) for n in range(count)]
        return self._pick([self.rng.sample(PEOPLE, count), groups], [numbers])

    def tally(self):
        header = self._pick(
            [["Face", "Count"], ["Result", "Frequency"], ["Number", "How many"], ["Side", "Tally"],
             ["Augenzahl", "Anzahl"], ["Roll", "Times rolled"], ["Outcome", "Total"], None],
            [["Ściana", "Liczba"], ["Throw", "Number"], ["x", "y"]],
        )  # fmt: skip
        rows = [[f, n] for f, n in zip(self.faces, self._count(self.many), strict=True)]
        total = [["Total", self.many]] * self.rng.randint(0, 1)
        return [header] * bool(header) + rows + total

    def tally_with_more_columns(self):
        rows = [["Face", "Tally", "Frequency", "Relative frequency", "Expected"]]
        for face, n in zip(self.faces, self._count(self.many), strict=True):
            rows.append([face, "/" * n, n, n / self.many, self.many / len(self.faces)])
        return rows

    def tally_marks(self):
        counts = self._count(self.many)
        marks = ("卌 " * (n // 5) + "|" * (n % 5) or "0" for n in counts)
        return [["Face", "Tally"], *map(list, zip(self.faces, map(str.strip, marks), strict=True))]

    def tally_across(self):
        top, below = self._pick([(["Face"], ["Count"]), (["Score"], ["Frequency"]), ([], [])])
        return [top + self.faces, below + self._count(self.many)]

    def counts_by_row(self):
        corner = self._pick(["Name", "Group", "Die", ""])
        return [[corner, *self.faces], *([who, *self._count(self.many)] for who in self._people())]

    def counts_by_column(self):
        names = self._pick([["Red", "Blue"], ["Trial 1", "Trial 2", "Trial 3"], PEOPLE[:4]])
        columns = [self._count(self.many) for _ in names]
        rows = [[face, *row, sum(row)] for face, *row in zip(self.faces, *columns, strict=True)]
        end = self._pick([None, -1])
        return [row[:end] for row in [["Face", *names, "Total"], *rows]]

    def log(self):
        header = self._pick(["Result", "Roll", "Rolls", None], ["Rzut"])
        return [[cell] for cell in [header] * bool(header) + self._roll(self.many)]

    def numbered_log(self):
        header = self._pick(
            [
                ["Roll", "Result"],
                ["#", "Roll"],
                ["Trial", "Outcome"],
                ["Throw no.", "Number"],
                None,
            ],
            [["a", "b"]],
        )
        rows = [[n, roll] for n, roll in enumerate(self._roll(self.many), 1)]
        return [header] * bool(header) + rows

    def form_responses(self):
        beside = self._pick(["Period", "Class", "What period are you in?"], ["Stunde", "Block"])
        asked = self._pick(["What did you roll?", "Result", "Number rolled"], ["Answer", "Zahl"])
        rows = [["Timestamp", "Name", beside, asked]]
        for n, roll in enumerate(self._roll(self.many)):
            when = f"2026/09/14 9:{n % 60:02}:00"
            rows.append([when, self.rng.choice(PEOPLE), self.rng.randint(1, 4), roll])
        return rows

    def grid(self):
        width = self._pick([5, 10, 12, 20], [2, 3, len(self.faces)])
        rolls = self._roll(self.many)
        return [rolls[at : at + width] for at in range(0, len(rolls), width)]

    def labelled_lines(self):
        mark, between = self._pick([": ", " - ", " = "], [" ", ":"]), self._pick([", ", ","])
        between = between if self.outcomes.labels else self._pick([between, " "])
        length = self._pick([10, 12, 20], [2, len(self.faces)])
        lines = (who + mark + between.join(self._roll(length)) for who in self._people())
        return "\n".join(lines)

    def rolls_by_row(self):
        length = self._pick([5, 10], [2, len(self.faces)])
        heading = self._pick(["Roll {}", "Trial {}", "{}", None], ["R{}"])
        header = ["Name", *((heading or "").format(n + 1) for n in range(length))]
        return [header] * bool(heading) + [[who, *self._roll(length)] for who in self._people()]

    def rolls_by_column(self):
        names = self._pick(
            [["Die 1", "Die 2"], ["red", "blue", "green"], ["Group 1", "Group 2"]],
            [PEOPLE[:3], ["Player", "Dealer"]],
        )
        rows = [[n + 1, *self._roll(len(names))] for n in range(self.many)]
        start = self.rng.randint(0, 1)
        return [row[start:] for row in [["Roll", *names], *rows]]

    def named_dice(self):
        rolls = self._roll(self.many)
        return [["Die", "Result"], *([self.rng.choice(["old", "new"]), roll] for roll in rolls)]


FORMS = [name for name in vars(Writer) if not name.startswith("_")]


def make_sample(seed, tricky):
    rng = random.Random(seed)
    dice = [Outcomes("side", sides) for sides in (4, 6, 6, 6, 8, 10, 12, 20)]
    labelled = [Outcomes("side", 2, ["Heads", "Tails"]), Outcomes("sector", 5, PRIZES)]
    writer, form = Writer(rng, rng.choice(dice + labelled), tricky), FORMS[seed % len(FORMS)]
    rows = getattr(writer, form)()
    text = rows if isinstance(rows, str) else _save(rows, rng)
    counts = tuple(map(writer.rolled.count, writer.faces))
    return Sample(form, text, writer.outcomes, counts)


def _save(rows, rng):
    """Return the rows as a spreadsheet or a person might save them."""
    mark, case = (
        rng.choice([",", ",", ", ", ";", "\t"]),
        rng.choice([str, str, str.upper, str.lower]),
    )
    if rng.random() < 0.3:
        rows = [rng.choice(TITLES), *[[]] * rng.randint(0, 1), *rows]
    width = rng.choice([0, max(map(len, rows))])

    def write(cell):
        if isinstance(cell, float):
            return f"{cell:.3f}".replace(".", "," if mark == ";" else ".")
        return case(str(cell))

    lines = (mark.join([*map(write, row), *[""] * (width - len(row))]) for row in rows)
    return rng.choice(["\n", "\r\n"]).join(lines)


def settings_of(answer):
    return Settings(**{setting.key: setting.value for setting in answer.settings})


def read_sample(sample, path):
    """Return whether the reader asked, and the counts that it gave: one for each answer."""
    path.write_bytes(sample.text.encode())
    try:
        return False, [read_tally(path, sample.outcomes).counts]
    except InputError as error:
        if not (question := error.problems[0].question):
            raise
    answers = map(settings_of, question.answers)
    return True, [read_tally(path, sample.outcomes, settings).counts for settings in answers]
