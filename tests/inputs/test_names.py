import json
import random
import re
from fractions import Fraction

import pytest
import yaml

from class_list_layouts import as_choices, follow_answers
from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.core.wording import Style
from fab.inputs.class_lists.reader import read_names
from fab.inputs.class_lists.roster import Choices
from fab.inputs.config.weights import Percentage
from problems import codes, refused

CLASS = ["Mia Arden", "Tom Boyle", "Zoë Cruz"]


def names(text, encoding=None, **choices):
    content = text.encode() if isinstance(text, str) else text
    return read_names(Upload("class.csv", content), Choices(**choices), encoding)


def weighted(text, **choices):
    return [(name.label, name.weight) for name in names(text, **choices).entries]


def labels(text, **choices):
    return [name.label for name in names(text, **choices).entries]


def export(header, row):
    people = enumerate(map(str.split, CLASS), 1)
    return header + "\n" + "".join(row.format(n=n, f=f, s=s) + "\n" for n, (f, s) in people)


def problems_of(text, **choices):
    try:
        return names(text, **choices).warnings
    except InputError as error:
        return error.problems


class FormStyle(Style):
    reader = "form"


@pytest.mark.parametrize(
    "text",
    [
        "name,weight\nAnn Lee,1.5\nBo Ng,\nZoë Roe,2\n",
        "Ann Lee;1,5\nBo Ng\nZoë Roe;2\n",
        "Class 5B\n\nWEIGHT\tStudent name\n1.5\tAnn Lee\n1\tBo Ng\n2\tZoë Roe\n",
        "Last name,First name,Weight\nLee,Ann,3/2\nNg,Bo,1\nRoe,Zoë,2\n",
        "1,Ann Lee,1.5\n2,Bo Ng,1\n3,Zoe\u0308 Roe,2\nTotal,4.5\n",
        "Name,Ann Lee,Bo Ng,Zoë Roe\nWeight,1.5,,2\n",
        "```csv\nname,weight\n-,kg\n  Ann  Lee ,1.5\n# away: Cy\nBo Ng,1\nZoë Roe,2\n```\n",
        "Prize,Count\nAnn Lee,1.5\nBo Ng,1\nZoë Roe,2\n",
        "Nombre,Peso\nAnn Lee,1.5\nBo Ng,1\nZoë Roe,2\nSuma,4.5\n",
    ],
)
def test_every_form_of_a_list_gives_the_same_names(text):
    assert weighted(text) == [("Ann Lee", 1.5), ("Bo Ng", 1), ("Zoë Roe", 2)]


EXPORTS = {
    "moodle": (
        '"First name","Last name","ID number",Institution,"Email address"',
        "{f},{s},,,{s}@x.org",
    ),
    "classroom": ("Last Name,First Name,Email Address,Quiz 1", "{s},{f},{s}@x.org,{n}"),
    "sims": ("Surname,Forename,Reg Group,Admission No,DOB", "{s},{f},5B,00{n},0{n}/03/2015"),
    "powerschool": ("Student_Number,LastFirst,First_Name,Last_Name", '900{n},"{s}, {f}",{f},{s}'),
    "untis": ("longName;foreName;gender;birthDate;id", "{s};{f};f;0{n}.03.2015;{n}"),
    "pronote": ("Nom;Prénom;Né(e) le;Classe", "{s};{f};0{n}/03/2015;5B"),
    "teams": (
        "Full Name,First Name,Last Name,Email Address,Points",
        "{f} {s},{f},{s},{s}@x.org,{n}",
    ),
    "sims, legal": ("Legal Surname,Legal Forename,UPN", "{s},{f},A8000{n}"),
    "german": ("Nr.;Name;Vorname", "{n};{s};{f}"),
    "a part beside the whole": ("First name,Full name", "{f},{f} {s}"),
    "the whole beside a part": ("Name,Surname", "{f} {s},{s}"),
    "an id": ("Name,Student ID", "{f} {s},{n}"),
}


@pytest.mark.parametrize("system", EXPORTS)
def test_a_school_s_export_needs_no_word(system):
    found = names(export(*EXPORTS[system]))
    assert [(name.label, name.weight) for name in found.entries] == [(n, 1) for n in CLASS]
    assert found.warnings == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Doe, J.\nTeam #1\nNo\n010\n", ["Doe, J.", "Team #1", "No", "010"]),
        ("Room # 4\n#1 fan\nC#\n", ["Room # 4", "#1 fan", "C#"]),
        ("name;class\nTeam #1;a\nTeam #2;b\n", ["Team #1", "Team #2"]),
        ("Ann, Bob and Cy\n", ["Ann", "Bob", "Cy"]),
        ("Ann, Bob, Cy\n", ["Ann", "Bob", "Cy"]),
        ("Ann, Bob, and Flo.\n", ["Ann", "Bob", "Flo"]),
        ("Ann B., Bob C.\n", ["Ann B.", "Bob C."]),
        ("Class 5B: Ann, Bob and Cy\n", ["Ann", "Bob", "Cy"]),
        ("Mrs Lee\nPupils\nAnn\nBob\n", ["Ann", "Bob"]),
        ("j.smith\na. jones\nm.lee\n", ["j.smith", "a. jones", "m.lee"]),
        ("a. Ann\nb. Bob\n", ["Ann", "Bob"]),
        ("0\n1\n2\n", ["0", "1", "2"]),
        ("Name,,Marks\nFirst,Last,Test\nAnn,Lee,7\nBo,Ng,8\n", ["Ann Lee", "Bo Ng"]),
        ("Names\nPlayer 1\nPlayer 2\n", ["Player 1", "Player 2"]),
        ("Player 1\nPlayer 2\n", ["Player 1", "Player 2"]),
        ("Dwight\nWright\nAnn\n", ["Dwight", "Wright", "Ann"]),
        ("García López, Ana\nRey, Luis\n", ["García López, Ana", "Rey, Luis"]),
        ("Ticket 1001\nTicket 1002\n", ["Ticket 1001", "Ticket 1002"]),
        ("1001\n1002\n", ["1001", "1002"]),
        ("$1000 cash\n$5000 car\n2 @ $1\n", ["$1000 cash", "$5000 car", "2 @ $1"]),
        ("1\n2\n3\n", ["1", "2", "3"]),
        ("Class 5B\nAnn\nBob\n", ["Ann", "Bob"]),
        ("Owls:\n1. Ann\n2) Bob\n", ["Ann", "Bob"]),
        ("1. Preis\n2. Preis\n", ["1. Preis", "2. Preis"]),
        ("Schüler/in\nAnn\nBob\n", ["Ann", "Bob"]),
        ("Nom de l'élève\nAnn\nBob\n2 élèves\n", ["Ann", "Bob"]),
        ("Learner\nAnn\nBob\n", ["Ann", "Bob"]),
        ("• Ann\n• Bob\n", ["Ann", "Bob"]),
        ("Ann\nBob\nChild\nCy\n", ["Ann", "Bob", "Child", "Cy"]),
        ('To: "Lee, Al" <a@x.org>; Bo <b@x.org>;\nCy <c@x.org>', ["Lee, Al", "Bo", "Cy"]),
        ("Ann\nSum\nBob\nSuma\n", ["Ann", "Sum", "Bob", "Suma"]),
        ("First\nSecond\nLast\n", ["First", "Second", "Last"]),
        ("Name,Weight (kg),Share of marks\nAnn,31,2\nBob,35,3\n", ["Ann", "Bob"]),
    ],
)
def test_names_stay_as_typed(text, expected):
    assert weighted(text) == [(label, 1) for label in expected]


@pytest.mark.parametrize(
    "line",
    [
        "{f} {s} <{s}@students.x.org>",
        "{f} {s}<{s}@x>;",
        '"{f} {s}" <{f}.{s}+5b@x.org>,',
        "'{f} {s}' <{s}@x.org<mailto:{s}@x.org>>",
        "{f} {s} ({s}@x.org)",
        "{f} {s} [mailto:{s}@x.org]",
        "[{f} {s}](mailto:{s}@x.org)",
        "{f} {s} - Email: {s}@x.org",
        "{f} {s} {s}(at)x.org",
        "{s}@x.org ({f} {s})",
        "{s}@x.org {f} {s}",
        "{f} {s},{s}@x.org",
        "{f} {s}\t{s}@x.org",
        "• {f} {s} <{s}@x.org>",
        "{f} {s} (ID: 8804{n})",
        "{f} {s} #8804{n}",
        "QX-8804{n} - {f} {s}",
        "{f} {s} 1{n}/01/2016",
        "QX8804{n},{f} {s},1{n} Jan 2016",
    ],
)
@pytest.mark.parametrize("header", ["", "Name"])
def test_an_address_or_an_id_is_no_part_of_a_name(header, line):
    text = export(header, line)
    found = names(text)
    assert ([name.label for name in found.entries], found.warnings) == (CLASS, ())
    assert labels(text, skip=("Tom Boyle",)) == ["Mia Arden", "Zoë Cruz"]


def test_a_column_of_ids_is_not_the_names_whatever_its_heading():
    assert labels("Student,Surname\n88041,Lee\n88042,Ng\n") == ["Lee", "Ng"]


def test_the_summary_says_who_a_warning_means():
    found = names("Mrs Lee\nName\nAnn\nBob\n", skip=("Bop",))
    assert found.summary[1:] == (
        "Left out as a title: 'Mrs Lee' (line 1).",
        "No row matches 'bop'.",
    )
    assert codes(found.warnings) == ["title-left-out", "skip-unmatched"]


def test_a_percentage_stays_one():
    ann, bob = names("name,weight\nAnn,10%\nBob,0.1\n").entries
    assert (type(ann.weight), type(bob.weight)) == (Percentage, Fraction)


def test_the_summary_shows_the_reading():
    assert names("Class 5B\nSurname,Forename,Tickets\nLee,Ann,2\nNg,Bo,1\n").summary == (
        "class.csv: 2 names, 'Ann Lee' to 'Bo Ng', from 'Forename' and 'Surname', with the header"
        " on line 2. Weights are from 'Tickets'.",
        "Left out as a title: 'Class 5B' (line 1).",
    )


@pytest.mark.parametrize(
    ("text", "code", "values"),
    [
        ("Ann\nBob\nAnn\n", "repeated-name", {"name": "Ann", "times": 2}),
        ("Mrs Lee\nName\nAnn\nBob\n", "title-left-out", {"lines": [1]}),
        ("Ann\nBob\nTotal\n", "total-left-out", {"lines": [3]}),
        ("Name,Votes\nAnn,2\nBob,1\n", "column-ignored", {"column": "'Votes'"}),
        ("Lee, Ann\nNg, Bea\n", "comma-in-name", {}),
        ("No,Name\n1,Ann\n2,Bob\n3,\n", "nameless-row-left-out", {"lines": [4]}),
        ("Ann,10%\nBob,20%\n", "weights-guessed", {"number": 2}),
        (
            "Name,Email\nAnn,a@x.org\nBob,\nCy,c@x.org\n",
            "incomplete-rows",
            {"columns": ["'Email'"], "rows": ["'Bob' (line 3)"]},
        ),
    ],
)
def test_whatever_is_guessed_is_said_once(text, code, values):
    (warning,) = names(text).warnings
    assert warning.code == code and values.items() <= warning.values.items()


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ("Name,Votes #\nAnn,2\nBob,2\n", "weight-column: 2", {"Ann": 2, "Bob": 2}),
        ("Name,Votes\nAnn,2\nBob,2\n", "weight-column: Votes", {"Ann": 2, "Bob": 2}),
        ("Name,Owls 5B\nAnn,2\nBob,2\n", "weight-column: 2", {"Ann": 2, "Bob": 2}),
        ("Ann,9\nBob,10\n", "weight-column: none", {"Ann": 1, "Bob": 1}),
        ("1,Ann,9\n2,Bob,10\n", "weight-column: 3", {"Ann": 9, "Bob": 10}),
        ("Wer, wo;Wann\nAnn;a\nBob;b\n", 'name-columns: "Wer, wo"', {"Ann": 1, "Bob": 1}),
        ("Name\nAnn\nClass 5B\nBob\nTotal\n", "skip: [3, 5]", {"Ann": 1, "Bob": 1}),
        (
            "First name,Middle name,Surname\nAnn,Jo,Lee\nBo,,Ng\n",
            "name-columns: [First name, Middle name, Surname]",
            {"Ann Jo Lee": 1, "Bo Ng": 1},
        ),
    ],
)
def test_a_remedy_works_as_a_line_of_a_config_and_as_a_button(text, line, expected):
    offered = {f"{r.key}: {r.typed}": (p, r) for p in problems_of(text) for r in p.remedies}
    problem, remedy = offered[line]
    assert f"`{line}`" in str(problem) and "`" not in problem.worded(FormStyle())
    for key, value in [*yaml.load(line, yaml.BaseLoader).items(), (remedy.key, remedy.value)]:
        found = names(text, **as_choices(key, value))
        assert {name.label: name.weight for name in found.entries} == expected
        assert found.warnings == ()


FIVE = "Mia Arden\nTom Boyle\nAna Cruz\nEli Dunn\nFlo Egan\n"
QUESTIONS = {
    "pupils-or-not": [
        (export("Last Name,First Name,Email\nDate,,\nPoints,,", "{s},{f},{s}@x.org"), CLASS),
        ("Kestrels\n" + FIVE, FIVE.splitlines()),
        ("Kestrels 2026\nAnn\nBob\n", ["Ann", "Bob"]),
        ("Owls\n\nAnn\nBob\nCy\n", ["Ann", "Bob", "Cy"]),
        ("Kestrels Reading Circle\n" + FIVE, FIVE.splitlines()),
        (FIVE + "Remember to bring a hat\n", FIVE.splitlines()),
        ("Owls\nAnn\nBob\n\nFoxes\nCy\nDi\n", ["Ann", "Bob", "Cy", "Di"]),
        ("Table 1\nAnn\nBob\n", ["Ann", "Bob"]),
        ("Table tennis\nTea\nCake\n", ["Table tennis", "Tea", "Cake"]),
        ("Owls\n- Ann\n- Bob\nFoxes\n- Cy\n", ["Ann", "Bob", "Cy"]),
        ("Name\nAnn\nBob\nPrinted on 5 May\n", ["Ann", "Bob"]),
        ("Ann\nBob\nCy\nName\nTom\n", ["Ann", "Bob", "Cy", "Tom"]),
        ("Name,Mark,Set\nAnn,4,a\nBob,5,a\nClass average,4.5\n", ["Ann", "Bob"]),
        ("Name,Status\nAnn,On roll\nBob,Off roll\nCy,On roll\n", ["Ann", "Cy"]),
        ("Name,Note\nAnn,\nBob,withdrawn in May\nCy,\n", ["Ann", "Cy"]),
        ("Ann\nBob (left)\nCy\n", ["Ann", "Cy"]),
        ("1. Ann\n2. Bob\n3.\n4.\n5.\n6. ____\n", ["Ann", "Bob"]),
        ("Name\nAnn\nBob\n0\n???\n", ["Ann", "Bob"]),
        ("TA: Sam Fox\n" + FIVE, FIVE.splitlines()),
        ("Known as\n" + FIVE, FIVE.splitlines()),
        ("Name,Mon\nAnn,/\nBob,x\nPresent,1\n", ["Ann", "Bob"]),
        ("Ann\nStudent\nBob\nStudent\n", ["Ann", "Bob"]),
        ("Name,Joined\nAnn,9:00\nBob,9:01\nAnn,9:20\n", ["Ann", "Bob"]),
    ],
    "several-tables": [
        ("Name,In\nAl,a\nBo,b\nOwls\nName,Out\nAl,c\n", ["Al", "Bo"]),
        ("Name,In\nAl,a\nBo,b\nOwls\nName,Out\nAl,c\nCy,d\nAl,e\n", ["Al", "Cy"]),
        ("Owls\nName,Set\nAl,a\nBo,b\nFoxes\nName,Set\nCy,c\n", ["Al", "Bo", "Cy"]),
    ],
    "ambiguous-name-columns": [
        ("Al,Lee\nTom,Child\nJo,Ng\n", ["Al Lee", "Tom Child", "Jo Ng"]),
        ("Tom,Child\nBob,Lee\n", ["Tom Child", "Bob Lee"]),
        ("Sıra,Adı Soyadı\n1,Ali Kaya\n2,Can Er\n", ["Ali Kaya", "Can Er"]),
        ("Name,First,Second\nAnn,Chess,Art\nBob,Art,Choir\n", ["Ann", "Bob"]),
        ("No,Name,No,Name\n1,Ann,3,Cy\n2,Bob,,\n", ["Ann", "Cy", "Bob"]),
        ("Owls: Ann, Bob\nFoxes: Cy, Di, Ed\n", ["Ann", "Bob", "Cy", "Di", "Ed"]),
        ("Year 1,Ann\nNursery,Bob\nNursery,Cy\n", ["Ann", "Bob", "Cy"]),
        ("Uczeń;Wiek\nOla;9\nJan;8\n", ["Ola", "Jan"]),
        ("Timestamp,Email,Who is it?\n9:00,a@x.org,Ann\n9:01,b@x.org,Bob\n", ["Ann", "Bob"]),
        ("Surname,Chosen name\nLee,Ann\nNg,Bo\n", ["Ann Lee", "Bo Ng"]),
        ("Name,Label\nAnn,A\nBob,B\n", ["A", "B"]),
        ("Ann, Bob, Cy\nDi, Ed, Flo\n", ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]),
        ("Ann Lee, Bo Ng\nCy Roe, Di Fox\n", ["Ann Lee", "Bo Ng", "Cy Roe", "Di Fox"]),
        ("Ann Lee,Asthma\nBo Ng,None\n", ["Ann Lee", "Bo Ng"]),
        ("Ann Lee\nBo Ng, left\nCy Roe\n", ["Ann Lee", "Cy Roe"]),
        ("Name,,\nAnn,,\nBob,,away\n", ["Ann", "Bob"]),
        (
            "Nombre;Apellido 1;Apellido 2\nAna;Cruz;Gil\nLuz;Rey;Sol",
            ["Ana Cruz Gil", "Luz Rey Sol"],
        ),
    ],
    "row-too-wide": [("Name,Age\nAnn,9,new\nBob,8\n", ["Ann", "Bob"])],
    "name-missing": [
        ("Ann\nbob@x.org\nCy\n", ["Ann", "Cy"]),
        ("Mrs Lee\n1,Ann\n2,Bob\n", ["Ann", "Bob"]),
        ("name,weight\nAnn,1\n,2\nBob,1\nTotal,4\n", ["Ann", "Bob"]),
    ],
    "remark-or-name": [
        ("Mia (asthma)\nTom - nut allergy\nAna*\n", ["Mia", "Tom", "Ana"]),
        ("Up (2009)\nCars (2006)\n", ["Up (2009)", "Cars (2006)"]),
        ("1 Ann\n2 Bob\n3 Cy\n", ["Ann", "Bob", "Cy"]),
        ("Ann\nBob 88141\nCy\n", ["Ann", "Bob", "Cy"]),
    ],
    "ambiguous-weight-column": [
        ("Name,Height,Weight\nAnn,131,27\nBob,135,30\n", ["Ann", "Bob"]),
        ("Name,Set,Tickets\nAnn,a,2\nBob,b,3\n", [("Ann", 2), ("Bob", 3)]),
        ("Name,Raffle tickets\nAnn,2\nBob,3\n", [("Ann", 2), ("Bob", 3)]),
        ("name,weight,weight\nAl,1,2\nBo,1,3\n", [("Al", 2), ("Bo", 3)]),
        ("3,Ann\n2,Bob\n", [("Ann", 3), ("Bob", 2)]),
        ("Ann,9,2\nBob,8,3\n", [("Ann", 2), ("Bob", 3)]),
    ],
}


@pytest.mark.parametrize(
    ("code", "text", "meant"), [(code, *case) for code in QUESTIONS for case in QUESTIONS[code]]
)
def test_a_list_in_doubt_gets_a_question_and_some_answer_gives_what_is_meant(code, text, meant):
    with refused(code):
        names(text)
    wheel = [(each, 1) if isinstance(each, str) else each for each in meant]
    assert wheel in follow_answers(Upload("class.csv", text.encode()))


@pytest.mark.parametrize(
    "text",
    [
        "Name\nTea\nEli\nTable tennis\nCake\n",
        "Name,In\nTea,a\nEli,b\nCake,c\nOwls\nName,Out\nEli,c\nAl,d\n",
        "Name,Email\nTea,a@x.org\nEli,b@x.org\n,c@x.org\nCake,d@x.org\n",
    ],
)
def test_every_answer_keeps_out_a_pupil_who_was_skipped_by_name(text):
    wheels = list(follow_answers(Upload("class.csv", text.encode()), Choices(skip=("Eli",))))
    assert [("Tea", 1), ("Cake", 1)] in wheels
    assert not any(("Eli", 1) in wheel for wheel in wheels)


def test_a_stray_second_cell_is_not_offered_as_the_names_or_as_a_header():
    with refused("ambiguous-name-columns") as found:
        names("Ann Lee\nBo Ng, Jr.\nCy Roe\nDi Fox\n")
    offered = [answer.settings[0].value for answer in found[0].question.answers]
    assert offered == ["1", ("1", "2"), "each"]


def test_the_names_of_one_line_are_skipped_by_their_place():
    assert labels("Ann, Bob, Cy", skip=("2",)) == ["Ann", "Cy"]


def saved_wheel(entries, **settings):
    return read_names(Upload("a.wheel", json.dumps({"entries": entries, **settings}).encode()))


def test_a_saved_wheel_has_the_entries_that_it_shows_with_their_weights():
    entries = [{"text": "Total", "weight": 2.5}, {"text": "Bo", "enabled": False}]
    entries += [{"text": "Cy, Jr", "color": "#fff"}] * 2
    found = saved_wheel(entries, allowDuplicates=False)
    assert [(name.label, name.weight) for name in found.entries] == [("Total", 2.5), ("Cy, Jr", 1)]
    assert found.summary[1].startswith("2 entries")
    assert len(saved_wheel(entries).entries) == 3
    with refused("name-missing", lines=[2]):
        saved_wheel([{"image": "data:,"}, *entries])
    with refused("not-a-saved-wheel"):
        saved_wheel("Ann")


@pytest.mark.parametrize("skip", [("tom boyle",), ("3",), ("Boyle",), ("[3, 99]",), ("3,99",)])
def test_a_pupil_is_skipped_by_name_or_line(skip):
    found = names(export("Surname,Forename", "{s},{f}"), skip=skip)
    assert [name.label for name in found.entries] == ["Mia Arden", "Zoë Cruz"]
    assert "Left out as asked: 'Boyle, Tom' (line 3)." in found.summary
    assert bool(found.warnings) == ("99" in skip[0])


def test_either_apostrophe_skips_a_pupil():
    assert labels("Ann\nO’Neil\nBob\n", skip=("O'Neil",)) == ["Ann", "Bob"]


def test_weights_may_come_first():
    assert weighted("2,Ann\n3,Bob\n", weight_column="1") == [("Ann", 2), ("Bob", 3)]


def test_a_column_that_is_not_there_gets_the_file_s_own():
    with refused("no-such-column", name="nmae", columns=["1 for 'Name'", "2 for 'Age'"]):
        names("Name,Age\nAnn,9\n", name_columns=("Nmae",))


@pytest.mark.parametrize(
    ("text", "code", "line", "values"),
    [
        ("name,weight\nAnn,#REF!\n", "error-cell", 2, {"cell": "B2"}),
        ("Ann\n#N/A\nBob\n", "error-cell", 2, {"cell": "A2"}),
        ("a@x.org\nb@x.org\n", "address-without-name", None, {}),
        ("name,weight\n", "no-names", None, {}),
        ("<html>\n<table><tr><td>Ann</td></tr>\n", "not-a-workbook", None, {}),
        ("{\\rtf1\\ansi\nAnn\\\nBob}", "not-a-workbook", None, {}),
        ("Ann," * 1001, "class-list-too-large", None, {}),
        ("Ann\n" * 1001, "class-list-too-large", None, {}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_faults_are_named(text, code, line, values):
    with refused(code, **values) as found:
        names(text)
    assert found[0].line == line


def test_every_bad_weight_is_named():
    with refused("bad-number") as found:
        names("name,weight\nAnn,two\nBob,-1\n")
    assert [(p.line, p.key, p.values["text"]) for p in found] == [
        (2, "weight", "two"),
        (3, "weight", "-1"),
    ]


PEOPLE = [
    "Ann",
    "Suma",
    "Sum",
    "Child",
    "Last",
    "Total",
    "Name",
    "Class 5",
    "#Bo",
    "Team #1",
    "7",
    "",
]
COLUMNS = {
    "Name": PEOPLE,
    "First name": PEOPLE,
    "Surname": ["Lee", "Child", "Long", "Student", ""],
    "Preferred name": ["Mo", ""],
    "Weight": ["1", "2", ""],
    "Absence Count": ["0", "3"],
    "Student #": ["{n}001"] * 6 + [""],
    "Email": ["p{n}@x.org"] * 6 + [""],
}


def awkward_list(chance):
    header = [
        chance.choice(["Name", "First name"]),
        *chance.sample(list(COLUMNS)[2:], chance.randrange(4)),
    ]
    chance.shuffle(header)
    rows = [
        [chance.choice(COLUMNS[h]).format(n=n) for h in header] for n in range(chance.randint(2, 9))
    ]
    above = chance.choices([["Class 5B"], ["Mrs Lee"], [], ["# notes"]], k=chance.randrange(3))
    below = chance.choices([["Total", "4"], ["9 pupils"], header], k=chance.randrange(2))
    return [*above, *[header] * chance.randrange(2), *rows, *below]


@pytest.mark.slow
@pytest.mark.parametrize("mark", ",;\t")
def test_each_row_becomes_a_sector_or_is_named(mark):
    read = 0
    for seed in range(120):
        chance = random.Random(f"{mark}{seed}")
        rows = awkward_list(chance)
        choices = chance.choice(
            [{}, {}, {"skip": ("none",)}, {"name_columns": ("1",)}, {"skip": ("2",)}]
        )
        text = "\n".join(map(mark.join, rows))
        try:
            found = names(text, **choices)
        except InputError as error:
            assert re.search(r"line|`|addresses", str(error)), rows
            list(follow_answers(Upload("class.csv", text.encode()), Choices(**choices)))
            continue
        read += 1
        said = " ".join(found.summary)
        named = {int(line) for line in re.findall(r"(?:\(|header on )line (\d+)", said)}
        filled = {line for line, cells in enumerate(rows, 1) if any(cells)}
        assert named | {name.line for name in found.entries} == filled, rows
        assert f"{len(found.entries)} names" in found.summary[0]
    assert read > 30


@pytest.mark.parametrize("seed", range(20))
def test_a_row_without_the_email_that_the_rest_have_is_named(seed):
    chance = random.Random(seed)
    header = ["Name", chance.choice(["Email", "Correo", "ID"]), "Mark"]
    rows = [[f"Pupil {chr(65 + n)}", f"p{n}@x.org", str(n)] for n in range(chance.randint(2, 20))]
    rows.insert(chance.randrange(len(rows) + 1), ["Visitor Jo", "", "5"])
    order = chance.sample(range(3), 3)
    (warning,) = names("\n".join(",".join(r[i] for i in order) for r in [header, *rows])).warnings
    assert "Visitor Jo" in warning.values["rows"][0]


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("cp1252", "Jürgen Käthe Weiß Anna"),
        ("cp1252", "José Chloé Tom Ben"),
        ("cp1252", "Anna Tom Weiß"),
        ("cp1250", "Łukasz Małgorzata Dvořák"),
        ("cp1251", "Иван Мария Ольга"),
    ],
)
def test_a_list_that_is_not_unicode_shows_its_accents(encoding, people):
    found = names("\r\n".join(["name", *people.split()]).encode(encoding))
    assert [name.label for name in found.entries] == people.split()
    (warning,) = found.warnings
    assert warning.values["words"] == [word for word in people.split() if not word.isascii()]
    assert {remedy.key for remedy in warning.remedies} == {"encoding"}


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("windows-1252", "Íñigo Begoña Núñez Muñoz Peña"),
        ("windows-1252", "Hélène Inès Lefèvre"),
        ("windows-1252", "Søren Zoë Tom Ben"),
        ("windows-1250", "Kamińska Zieliński Sosiński"),
        ("windows-1254", "Ayşe Çağla Gökhan Yılmaz"),
    ],
)
def test_accents_that_spell_two_sets_of_names_are_asked_about(encoding, people):
    content = "\r\n".join(["name", *people.split()]).encode(encoding)
    with refused("ambiguous-accents") as found:
        names(content)
    offered = [answer.settings[0].value for answer in found[0].question.answers]
    (right,) = (e for e in offered if labels(content, encoding=e) == people.split())
    assert (offered[0], right) == ("windows-1252", encoding)


def test_a_heading_s_accents_are_settled_before_its_column_is_chosen():
    content = "Élève;Classe\r\nHélène;6B\r\nInès;6B\r\nLouis;6B\r\n".encode("cp1252")
    with refused("ambiguous-accents"):
        names(content)
    assert labels(content, encoding="windows-1252") == ["Hélène", "Inès", "Louis"]


def test_an_accent_that_stays_off_the_wheel_is_not_asked_about():
    content = "Name,Carer\r\nTom,Begoña Núñez\r\nAmy,Íñigo Peña\r\n".encode("cp1252")
    assert labels(content) == ["Tom", "Amy"]


def test_no_western_list_is_misspelt_without_a_question():
    pool = (
        "María José Íñigo Lucía Álvaro Begoña Núñez Muñoz Ibáñez Peña Hélène Chloé Anaïs Maël Inès "
        "François Lefèvre Lemaître Jürgen Weiß João Søren Åsa Hugo Pablo Emma Louis Anna"
    )
    for seed in range(60):
        chosen = random.Random(seed).sample(pool.split(), 3 + seed % 20)
        content = "\r\n".join(["name", *chosen]).encode("cp1252")
        try:
            assert labels(content, skip=("none",)) == chosen, seed
        except InputError as error:
            (setting,) = error.problems[0].question.answers[0].settings
            assert labels(content, encoding=setting.value, skip=("none",)) == chosen, seed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_needs_no_warning(encoding):
    found = names("Zoë\nŁukasz\n".encode(encoding))
    assert ([name.label for name in found.entries], found.warnings) == (["Zoë", "Łukasz"], ())


def test_the_encoding_can_be_stated():
    found = names("Zoë\nAnn\n".encode("mac-roman"), "mac-roman")
    assert (found.entries[0].label, found.warnings) == ("Zoë", ())
    with refused("wrong-encoding", encoding="utf-8"):
        names("Zoë\nAnn\n".encode("cp1252"), "utf-8")


@pytest.mark.parametrize("first", ["Anna List", "Mia Arden Year 5"])
def test_a_first_name_that_ends_like_a_title_is_asked_about(first):
    text = "\n".join([first, *CLASS])
    with pytest.raises(InputError) as asked:
        names(text)
    assert asked.value.problems[0].question
    assert labels(text, skip=("none",)) == [first, *CLASS]
