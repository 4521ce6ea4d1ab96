import random
import re
from fractions import Fraction

import pytest
import yaml

from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.inputs.config.weights import Percentage
from fab.inputs.tables.names import Choices, read_names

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


def typed(line):
    """The choices that a line from a message makes."""
    ((key, value),) = yaml.load(line, yaml.BaseLoader).items()
    value = value if key == "weight-column" else tuple([value] if isinstance(value, str) else value)
    return {key.replace("-", "_"): value}


@pytest.mark.parametrize(
    "text",
    [
        "name,weight\nAnn Lee,1.5\nBo Ng,\nZoë Roe,2\n",
        "Ann Lee;1,5\nBo Ng\nZoë Roe;2\n",
        "Class 5B\n\nWEIGHT\tAge\tStudent name\n1.5\t9\tAnn Lee\n1\t9\tBo Ng\n2\t8\tZoë Roe\n",
        "#,Last name,First name,Weight\n1,Lee,Ann,3/2\n2,Ng,Bo,1\n3,Roe,Zoë,2\n",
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
        ("Ann, Bob, Cy\n", ["Ann", "Bob", "Cy"]),
        ("Names\nPlayer 1\nPlayer 2\n", ["Player 1", "Player 2"]),
        ("Player 1\nPlayer 2\n", ["Player 1", "Player 2"]),
        ("Dwight\nWright\nAnn\n", ["Dwight", "Wright", "Ann"]),
        ("García López, Ana\nRey, Luis\n", ["García López, Ana", "Rey, Luis"]),
        ("Ticket 1001\nTicket 1002\n", ["Ticket 1001", "Ticket 1002"]),
        ("1001\n1002\n", ["1001", "1002"]),
        ("Up (2009)\nCars (2006)\n", ["Up (2009)", "Cars (2006)"]),
        ("$1000 cash\n$5000 car\n2 @ $1\n", ["$1000 cash", "$5000 car", "2 @ $1"]),
        ("1\n2\n3\n", ["1", "2", "3"]),
        ("Class 5B\nAnn\nBob\n", ["Ann", "Bob"]),
        ("Table 1\nAnn\nBob\n", ["Ann", "Bob"]),
        ("Schüler/in\nAnn\nBob\n", ["Ann", "Bob"]),
        ("Nom de l'élève\nAnn\nBob\n2 élèves\n", ["Ann", "Bob"]),
        ("Learner\nAnn\nBob\n", ["Ann", "Bob"]),
        ("• Ann\n• Bob\n", ["Ann", "Bob"]),
        ("Name,,\nAnn,,\nBob,,away\n", ["Ann", "Bob"]),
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
    assert (labels(text), names(text).warnings) == (CLASS, ())
    assert labels(text, skip=("Tom Boyle",)) == ["Mia Arden", "Zoë Cruz"]


def test_an_id_that_another_column_holds_is_taken_off_the_name():
    assert labels("Name,Login,No\nAnn (alee),alee,71\nBo 72b,bng,72b\n") == ["Ann", "Bo"]
    assert labels("Student,Surname\n88041,Lee\n88042,Ng\n") == ["Lee", "Ng"]


def test_the_summary_says_who_a_warning_means():
    found = names("Mrs Lee\nName\nAnn\nBob\n", skip=("Bop",))
    assert found.summary[1:] == (
        "Left out as a title: 'Mrs Lee' (line 1).",
        "No row matches 'bop'.",
    )
    assert len(found.warnings) == 2


def test_a_percentage_stays_one():
    ann, bob = names("name,weight\nAnn,10%\nBob,0.1\n").entries
    assert (type(ann.weight), type(bob.weight)) == (Percentage, Fraction)


def test_the_summary_shows_the_reading():
    assert names("Class 5B\nSurname,Forename,Tickets\nLee,Ann,2\nNg,Bo,1\n").summary == (
        "class.csv: 2 names, 'Ann Lee' to 'Bo Ng', from 'Forename' + 'Surname', with the header "
        "on line 2. Weights are from 'Tickets'.",
        "Left out as a title: 'Class 5B' (line 1).",
    )


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Ann\nBob\nAnn\n", "'Ann' is listed 2 times"),
        ("Mrs Lee\nName\nAnn\nBob\n", "as a title: line 1"),
        ("Ann\nBob\nTotal\n", "as a total: line 3"),
        ("Ann\nBob\nSum\n", "kept as a name: 'Sum' (line 3)"),
        ("Name\nTea\nTable tennis\nCake\n", "kept as a name: 'Table tennis' (line 3)"),
        ("Name,Votes\nAnn,2\nBob,1\n", "'Votes' is ignored"),
        ("Al,Ann\nBob,Bea\n", "taken for one name"),
        ("Tom,Child\nBob,Lee\nCy,Ng\n", "line 1 was taken for the header"),
        ("No,Name\n1,Ann\n2,Bob\n3,\n", "having no name: line 4"),
        ("Name,Email\nAnn,a@x.org\nBob,\nCy,c@x.org\n", "'Email', but not 'Bob' (line 3)"),
    ],
)
def test_whatever_is_guessed_is_said_once(text, warning):
    (said,) = names(text).warnings
    assert warning in said


CLASSROOM = export("Last Name,First Name,Email\nDate,,\nPoints,,", "{s},{f},{s}@x.org")


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        (CLASSROOM, "skip: [2, 3]", dict.fromkeys(CLASS, 1)),
        ("Name,Votes #\nAnn,2\nBob,2\n", 'weight-column: "Votes #"', {"Ann": 2, "Bob": 2}),
        ("Name,Owls 5B\nAnn,2\nBob,2\n", "weight-column: 2", {"Ann": 2, "Bob": 2}),
        ("Ann,9\nBob,10\n", "weight-column: none", {"Ann": 1, "Bob": 1}),
        ("Ann,9001\nBob,9002\n", "weight-column: none", {"Ann": 1, "Bob": 1}),
        ("1,Ann,9\n2,Bob,10\n", "weight-column: 3", {"Ann": 9, "Bob": 10}),
        (
            "Al,Lee\nTom,Child\nJo,Ng\n",
            "name-columns: [1, 2]",
            {"Al Lee": 1, "Tom Child": 1, "Jo Ng": 1},
        ),
        ("Uczeń;Wiek\nOla;9\nJan;8\n", "name-columns: Uczeń", {"Ola": 1, "Jan": 1}),
        (
            "Time,Email,Your name?\n9:00,a@x.org,Ann\n9:01,b@x.org,Bob\n",
            'name-columns: "Your name?"',
            {"Ann": 1, "Bob": 1},
        ),
        (
            "First name,Middle name,Surname\nAnn,Jo,Lee\nBo,,Ng\n",
            "name-columns: [First name, Middle name, Surname]",
            {"Ann Jo Lee": 1, "Bo Ng": 1},
        ),
        ("Name\nAnn\nBob\nPrinted on 5 May\n", "skip: 4", {"Ann": 1, "Bob": 1}),
        ("Name,Label\nAnn,A\nBob,B\n", "name-columns: Label", {"A": 1, "B": 1}),
        ("Mrs Lee\n1,Ann\n2,Bob\n", "skip: 1", {"Ann": 1, "Bob": 1}),
        ("Kestrels 2026\nAnn\nBob\n", "skip: 1", {"Ann": 1, "Bob": 1}),
        ("Ann\nbob@x.org\nCy\n", "skip: 2", {"Ann": 1, "Cy": 1}),
        ("Name\nAnn\nClass 5B\nBob\n", "skip: 3", {"Ann": 1, "Bob": 1}),
        ("Name,Mark,Set\nAnn,4,a\nBob,5,a\nClass average,4.5\n", "skip: 4", {"Ann": 1, "Bob": 1}),
        ("Name,In\nAl,a\nBo,b\nOwls\nName,Out\nAl,c\n", "skip: [4, 5, 6]", {"Al": 1, "Bo": 1}),
        ("Owls\n\nAnn\nBob\nCy\n", "skip: 1", {"Ann": 1, "Bob": 1, "Cy": 1}),
        ("name,weight\nAl,1\nBo,1\nSuma,2\n", "skip: none", {"Al": 1, "Bo": 1, "Suma": 2}),
        ("name,weight,weight\nAl,1,2\nBo,1,3\n", "weight-column: 3", {"Al": 2, "Bo": 3}),
    ],
)
def test_a_doubt_gives_the_line_that_settles_it(text, line, expected):
    try:
        said = " ".join(names(text).warnings)
    except InputError as error:
        said = str(error)
    assert f"`{line}`" in said
    assert dict(weighted(text, **typed(line))) == expected
    assert [w for w in names(text, **typed(line)).warnings if "ignored" not in w] == []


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
    with pytest.raises(InputError, match=r"no column 'nmae'.*1 for 'Name', 2 for 'Age'"):
        names("Name,Age\nAnn,9\n", name_columns=("Nmae",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,weight\nAnn,two\nBob,-1\n", r"(?s)line 2, weight.*'two'.*line 3, weight.*'-1'"),
        ("name,weight\nAnn,#REF!\n", "line 2, weight"),
        ("name,weight\nDoe, J.,1\n", "line 2: .*double quotes"),
        ("name,weight\n,2\n", "no name on line 2"),
        ("Ann,2\nBob,x\n", "line 2: 'Bob, x' is more than one cell"),
        ("Ann\nBob\nChild\nCy\n", "line 3: 'Child' could be a heading or a name"),
        ("Ann, Bob, Cy\nDi, Ed, Flo\n", "line 1: .*more than one cell"),
        ("Ann Lee,Asthma\nBo Ng,None\n", "line 1: .*more than one cell"),
        ("Ann Lee\nBo Ng, left\nCy Roe\n", "line 2: .*more than one cell.*double quotes"),
        ("a@x.org\nb@x.org\n", "an address and no name on lines 1 and 2"),
        ("name,weight\n", "no names"),
        ("Ann," * 1001, "over the limit"),
        ("Ann\n" * 1001, "over the limit"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        names(text)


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
    for seed in range(600):
        chance = random.Random(seed)
        rows = awkward_list(chance)
        choices = chance.choice(
            [{}, {}, {"skip": ("none",)}, {"name_columns": ("1",)}, {"skip": ("2",)}]
        )
        try:
            found = names("\n".join(map(mark.join, rows)), **choices)
        except InputError as error:
            assert re.search(r"line|`", str(error)), rows
            continue
        read += 1
        said = " ".join(found.summary + found.warnings)
        named = {int(line) for line in re.findall(r"(?:\(|header on )line (\d+)", said)}
        filled = {line for line, cells in enumerate(rows, 1) if any(cells)}
        assert named | {name.line for name in found.entries} == filled, rows
        assert f"{len(found.entries)} names" in found.summary[0]
    assert read > 200


@pytest.mark.parametrize("seed", range(20))
def test_a_row_without_the_email_that_the_rest_have_is_named(seed):
    chance = random.Random(seed)
    header = ["Name", chance.choice(["Email", "Correo", "ID"]), "Mark"]
    rows = [[f"Pupil {chr(65 + n)}", f"p{n}@x.org", str(n)] for n in range(chance.randint(2, 20))]
    rows.insert(chance.randrange(len(rows) + 1), ["Form tutor", "", "5"])
    order = chance.sample(range(3), 3)
    (warning,) = names("\n".join(",".join(r[i] for i in order) for r in [header, *rows])).warnings
    assert "Form tutor" in warning


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("cp1252", "Hélène Inès Chloé Hugo"),
        ("cp1252", "Muñoz Íñigo Ana Luis"),
        ("cp1252", "Søren Zoë Tom Ben"),
        ("cp1250", "Łukasz Małgorzata Dvořák"),
        ("cp1251", "Иван Мария Ольга"),
    ],
)
def test_a_list_that_is_not_unicode_shows_its_accents(encoding, people):
    found = names("\r\n".join(["name", *people.split()]).encode(encoding))
    assert [name.label for name in found.entries] == people.split()
    (warning,) = found.warnings
    assert [w for w in people.split() if f"'{w}'" in warning] == [
        w for w in people.split() if not w.isascii()
    ]
    assert "`encoding`" in warning


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_needs_no_warning(encoding):
    found = names("Zoë\nŁukasz\n".encode(encoding))
    assert ([name.label for name in found.entries], found.warnings) == (["Zoë", "Łukasz"], ())


def test_the_encoding_can_be_stated():
    found = names("Zoë\nAnn\n".encode("mac-roman"), "mac-roman")
    assert (found.entries[0].label, found.warnings) == ("Zoë", ())
    with pytest.raises(InputError, match="not text in the encoding 'utf-8'"):
        names("Zoë\nAnn\n".encode("cp1252"), "utf-8")
