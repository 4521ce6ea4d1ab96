import pytest

from fab.core.errors import InputError
from fab.core.names import read_names


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "class.csv").write_text(text, encoding="utf-8")
        names = read_names(tmp_path / "class.csv")
        return [(name.label, name.weight) for name in names.entries], names.warnings

    return read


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
    ],
)
def test_every_form_of_a_list_gives_the_same_names(read, text):
    assert read(text) == ([("Ann Lee", 1.5), ("Bo Ng", 1), ("Zoë Roe", 2)], ())


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Doe, J.\nTeam #1\nNo\n010\n", ["Doe, J.", "Team #1", "No", "010"]),
        ("Ann, Bob, Cy\n", ["Ann", "Bob", "Cy"]),
        ("Names\nPlayer 1\nPlayer 2\n", ["Player 1", "Player 2"]),
        ("Player 1\nPlayer 2\n", ["Player 1", "Player 2"]),
        ("Dwight\nWright\nAnn\n", ["Dwight", "Wright", "Ann"]),
        ("1\n2\n3\n", ["1", "2", "3"]),
        ("Class 5B\nAnn\nBob\n", ["Ann", "Bob"]),
    ],
)
def test_names_stay_as_typed(read, text, labels):
    assert read(text)[0] == [(label, 1) for label in labels]


def test_a_name_listed_twice_is_pointed_out(read):
    assert "'Ann' is listed 2 times" in read("Ann\nBob\nAnn\n")[1][0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,weight\nAnn,two\nBob,-1\n", r"(?s)line 2, weight.*'two'.*line 3, weight.*'-1'"),
        ("name,weight\nAnn,#REF!\n", "line 2, weight"),
        ("name,weight\nDoe, J.,1\n", "line 2: .*double quotes"),
        ("name,weight\n,2\n", "line 2, name: .*empty"),
        ("Ann,2\nBob,x\n", "line 2: 'x' could be part of the name or a weight"),
        ("Owls\n\nAnn\nBob\nCy\n", "line 1: 'Owls' could be a title or a name"),
        ("name,weight\n", "no names"),
        ("Ann\n" * 1001, "over the limit"),
    ],
)
def test_faults_are_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
