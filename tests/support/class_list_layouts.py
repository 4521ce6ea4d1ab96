"""Writes class lists in many layouts, and follows the answers to fab's questions about them.

An ordinary list is one that a person reads in one way at a glance: one of the typed FORMATS or the
EXPORTS, in any separator, letter case and encoding or as a workbook, perhaps with blank rows, a
total, and a title. With no header, that title has a word such as "class" or ends in a colon. A
tricky list is an ordinary one with one of the TRICKS, or has one of the TRICKY_EXPORTS.

Run this file to count how many of each kind need a question.
"""

import csv
import io
import random
from collections import Counter
from dataclasses import dataclass, replace

import openpyxl

from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.inputs.class_lists.reader import read_names
from fab.inputs.class_lists.roster import Choices

GIVEN = "Mia,Tom,Ana,Eli,Flo,Zoë,Suma,Łukasz,Jean-Luc,Wei,Omar,Priya,Chloé,Max,Ida,Noah,Mary Ann,JJ"
GIVEN += ",Grace,James"
FAMILY = "Arden,Boyle,Cruz,Dunn,Egan,O'Neil,Ng,Child,Long,King,Müller,Rao,Park,Smith-Lee"
FAMILY += ",van der Berg,García López"

# Each is a row's cells, and the name that they mean. Only {w} is a weight.
FORMATS = [
    (["{f}"], "{f}"),
    (["{f} {s}"], "{f} {s}"),
    (["{s}, {f}"], "{s}, {f}"),
    (["{n}. {f} {s}"], "{f} {s}"),
    (["{n}) {f}"], "{f}"),
    (["• {f} {s}"], "{f} {s}"),
    (["- {f}"], "{f}"),
    (["{f} {s} <{mail}>"], "{f} {s}"),
    (["{f} {s}", "{mail}"], "{f} {s}"),
    (["{n}", "{f} {s}"], "{f} {s}"),
    (["{f} {s}", "{w}"], "{f} {s}"),
    (["{id}", "{f} {s}", "{born}"], "{f} {s}"),
]
# Each is a header, and a row under it.
EXPORTS = [
    ("Name", "{f} {s}"),
    ("Students", "{f} {s}"),
    ("Name|Weight", "{f} {s}|{w}"),
    ("Tickets|Pupil", "{w}|{f} {s}"),
    ("First name|Last name|Chances", "{f}|{s}|{w}"),
    ("No.|Student|Age|House", "{n}|{f} {s}|{mark}|{house}"),
    ("Last Name|First Name|Email Address|Quiz 1", "{s}|{f}|{mail}|{mark}"),
    ("First name|Surname|ID number|Email address|Groups", "{f}|{s}|{id}|{mail}|{house}"),
    ("Legal Surname|Forename|Reg Group|DOB|UPN", "{s}|{f}|5B|{born}|{id}"),
    ("Student_Number|Last_Name|First_Name|Grade_Level|Status", "{id}|{s}|{f}|5|Active"),
    ("Timestamp|Email Address|What is your name?|Your house", "{born} 9:01|{mail}|{f} {s}|{house}"),
    ("Name (Original Name)|User Email|Duration (Minutes)|Guest", "{f} {s}|{mail}|{mark}|No"),
    ("Name|1|2|3", "{f} {s}|x||x"),
    ("Nr.|Name|Vorname|Geburtsdatum", "{n}|{s}|{f}|{born}"),
    ("Nom|Prénom|Né(e) le|Classe", "{s}|{f}|{born}|5B"),
    ("Apellidos|Nombre|Correo", "{s}|{f}|{mail}"),
]
TRICKY_EXPORTS = [
    ("Name|Height|Weight", "{f} {s}|13{n}|3{mark}"),
    ("Name|Email|Tickets", "{f} {s}|{mail}|{w}"),
    ("Uczeń|Wiek", "{f} {s}|{mark}"),
    ("Imię|Nazwisko", "{f}|{s}"),
    ("Timestamp|Who are you?|Your house", "{born} 9:01|{f} {s}|{house}"),
    ("", "{f}|{s}"),
    ("", "{s}|{f}|{w}"),
    ("", "{f} {s}|{house}"),
]
PLAIN_TITLES = ["Class 5B", "Year 4 list", "Klasse 7a", "Kestrels:", "Liste des élèves"]
OTHER_TITLES = ["Kestrels 2026", "Mrs Lee", "Period 3", "Oak School, autumn term"]


@dataclass
class Layout:
    above: list
    header: list
    rows: list
    wheel: list
    name_at: int


def pupils(chance, header, cells, name):
    layout = Layout([], header, [], [], next(i for i, c in enumerate(cells) if "{f}" in c))
    for n, given in enumerate(chance.sample(GIVEN.split(","), chance.randint(5, 20)), 1):
        values = {
            "f": given,
            "s": chance.choice(FAMILY.split(",")),
            "n": n,
            "w": chance.randint(1, 4),
            "id": f"QX{8800 + n}",
            "mail": f"pupil{n}@example.org",
            "born": f"{n:02}/03/2016",
            "mark": chance.randint(1, 9),
            "house": chance.choice(["Oak", "Elm", "Ash"]),
        }
        layout.rows.append([cell.format(**values) for cell in cells])
        layout.wheel.append((name.format(**values), values["w"] if "{w}" in cells else 1))
    return layout


def exported(chance, exports):
    header, row = chance.choice(exports)
    case = chance.choice([str, str, str.upper, str.lower])
    return pupils(chance, case(header).split("|") if header else [], row.split("|"), "{f} {s}")


def ordinary(chance):
    headed = chance.random() < 0.6
    layout = exported(chance, EXPORTS) if headed else pupils(chance, [], *chance.choice(FORMATS))
    if chance.random() < 0.3:
        layout.above = [[chance.choice(PLAIN_TITLES + OTHER_TITLES * headed)]]
        layout.above += [[]] * chance.randrange(2)
    return layout


def add_title(layout, chance):
    layout.above.append([chance.choice(OTHER_TITLES)])


def add_groups(layout, chance):
    titles = chance.choice([("Group 1", "Group 2"), ("Owls:", "Foxes:"), ("BOYS", "GIRLS")])
    layout.rows[3:3] = [[], [titles[1]]]
    layout.rows.insert(0, [titles[0]])


def add_footer(layout, chance):
    layout.rows += [[], [chance.choice(["Printed on 5 May", "Page 1 of 1", "Class average"])]]


def add_remark(layout, chance):
    chance.choice(layout.rows)[layout.name_at] += chance.choice([" (asthma)", " [new]", " *"])


def add_status(layout, chance):
    gone = chance.randrange(len(layout.rows))
    word = chance.choice(["Withdrawn", "Left", "Inactive"])
    for n, row in enumerate(layout.rows):
        row.append(word if n == gone else "Active")
    layout.header += ["Status"] * bool(layout.header)
    del layout.wheel[gone]


def add_second_join(layout, chance):
    layout.rows += [[*row, "9:20"] for row in chance.sample(layout.rows, 2)]
    layout.rows[:-2] = [[*row, "9:00"] for row in layout.rows[:-2]]
    layout.header += ["Join time"] * bool(layout.header)


def add_second_table(layout, chance):
    if len(layout.header) > 1:
        layout.rows += [[], ["3. Activities"], ["Name", "Joined"], ["Kim Fox", "9:00"]]


TRICKS = [add_title, add_groups, add_footer, add_remark, add_status, add_second_join]
TRICKS += [add_second_table]


def tricky(chance):
    if chance.random() < 0.25:
        return exported(chance, TRICKY_EXPORTS)
    layout = ordinary(chance)
    chance.choice(TRICKS)(layout, chance)
    return layout


def as_file(layout, chance):
    body = list(layout.rows)
    if chance.random() < 0.2:
        body.insert(chance.randint(2, len(body)), [])
    if chance.random() < 0.1:
        body.append([f"Total: {len(layout.wheel)}"])
    rows = [*layout.above, *[layout.header] * bool(layout.header), *body]
    if chance.random() < 0.1:
        book, content = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
        book.save(content)
        return Upload("class.xlsx", content.getvalue())
    width, text = max(map(len, rows)), io.StringIO()
    if width == 1 and not layout.header:
        text.write("\n".join(map("".join, rows)))
    else:
        padded = [row + [""] * (width - len(row)) for row in rows]
        csv.writer(text, delimiter=chance.choice(",,;\t")).writerows(chance.choice([rows, padded]))
    encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16"])
    return Upload("class.csv", text.getvalue().encode(encoding))


def as_choices(key, value):
    """A setting, as an argument of Choices."""
    listed = key in ("name-columns", "skip") and isinstance(value, str | list)
    return {
        key.replace("-", "_"): tuple([value] if isinstance(value, str) else value)
        if listed
        else value
    }


def follow_answers(file, choices=None, asked=()):
    """Each wheel that some answers lead to. No question may come up again on the way."""
    choices = choices or Choices()
    try:
        yield [(name.label, name.weight) for name in read_names(file, choices).entries]
    except InputError as error:
        problem = error.problems[0]
        assert str(problem) not in asked, (choices, str(problem))
        for answer in problem.question.answers if problem.question else ():
            answered = choices
            for setting in answer.settings:
                answered = replace(answered, **as_choices(setting.key, setting.value))
            yield from follow_answers(file, answered, (*asked, str(problem)))


def outcome(write, seed):
    """`right`, `asked` if some answers give the right wheel, `stuck` if none does, or `wrong`."""
    chance = random.Random(seed)
    layout = write(chance)
    file = as_file(layout, chance)
    try:
        found = [(name.label, name.weight) for name in read_names(file).entries]
    except InputError:
        # An answer may put `Doe, Jo` in spoken order.
        spoken = [(" ".join(name.split(", ")[::-1]), weight) for name, weight in layout.wheel]
        offered = any(wheel in (layout.wheel, spoken) for wheel in follow_answers(file))
        return "asked" if offered else "stuck"
    return "right" if found == layout.wheel else "wrong"


if __name__ == "__main__":
    for write in (ordinary, tricky):
        print(write.__name__, Counter(outcome(write, seed) for seed in range(10_000, 12_000)))
