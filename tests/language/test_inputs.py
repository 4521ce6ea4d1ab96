"""The command line, and what is said about class lists, tallies and models, in another language."""

import io

import pytest

from fab.core.errors import InputError
from fab.core.language import use_language
from fab.core.sources import Upload
from fab.geometry.symmetric_dice import SYMMETRIC_SIDES, symmetric_name
from fab.inputs.class_lists.reader import read_names
from fab.inputs.meshes.other_formats import identify_by_suffix
from fab.inputs.tallies.layout import Settings
from fab.inputs.tallies.outcomes import Outcomes
from fab.inputs.tallies.reader import read_tally
from made_up_language import CODE, english_in, make_up

DIE = Outcomes("face", 6)
ROLLS = "3\n1\n6\n6\n2\n5\n4\n1\n" * 5
# fab makes up headings for each of these.
UNHEADED = [
    ",1,2,3\nЯна,3,1,6\nИво,2,5,4\n",
    "1,2,3,4,5,6\n14,22,9,31,17,12\n20,12,19,11,17,26\n",
    "count\n14\n22\n9\n31\n17\n12\n",
    "1: 14, 22, 9, 31, 17, 12\n2: 20, 12, 19, 11, 17, 26\n",
]


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def english_printed(run, allowed=""):
    text = (run.stdout + run.stderr).replace(str(run.folder.parent), "")
    return english_in(text.splitlines(), f"out {allowed}")


@pytest.mark.parametrize(
    "text",
    [
        "Яна,2\nИво,1\nЯна,1\nTotal,4\n",
        "Name,Ряд\nЯна,3\nИво,1\n",
        "Яна (гость)\nИво\n",
        "Я,И\nА,Б\n",
    ],
)
def test_what_is_said_of_a_class_list(made_up, text):
    with use_language(CODE):
        try:
            names = read_names(Upload("5b.csv", text.encode()))
            said = [*names.summary, *map(str, names.warnings)]
        except InputError as error:
            said = str(error).splitlines()
    assert english_in(said, "Total Name") == []


@pytest.mark.parametrize("text", UNHEADED)
def test_what_is_said_of_a_tally(made_up, text):
    with use_language(CODE):
        try:
            tally = read_tally(Upload("5b.csv", text.encode()), DIE)
            said = [tally.reading, *(die.name for die in tally.dice), *map(str, tally.warnings)]
        except InputError as error:
            said = str(error).splitlines()
    assert english_in(said, "count") == []


def test_a_setting_of_columns_holds_in_every_language(made_up):
    settings = Settings("across", ("1", "line 3"))
    with use_language(CODE):
        tally = read_tally(Upload("5b.csv", UNHEADED[1].encode()), DIE, settings)
    assert tally.counts == (20, 12, 19, 11, 17, 26)


def test_solids_and_formats_have_no_english_names(made_up):
    with use_language(CODE):
        said = [str(identify_by_suffix(suffix)) for suffix in ("ctb", "html", "x3d", "xyz", "png")]
        said += map(symmetric_name, SYMMETRIC_SIDES)
    assert english_in(said) == []


@pytest.mark.parametrize("in_config", [False, True])
def test_the_command_line_speaks_the_language_of_the_files(fab, made_up, tmp_path, in_config):
    (tmp_path / "5b.csv").write_text(f"{ROLLS}конец игры\n", encoding="utf-8")
    config = f"sides: 6\ntally: {tmp_path / '5b.csv'}\n" + f"language: {CODE}" * in_config
    run = fab("check", *([] if in_config else ["--language", CODE]), config=config)
    assert run.status == 0 and run.stderr.startswith(make_up("warning: "))
    assert english_printed(run) == []


def test_an_error_before_the_config_is_read_is_in_the_language_asked_for(fab, made_up):
    assert english_printed(fab("wheel", "none.yaml", "--language", CODE)) == []
    assert english_printed(fab("wheel", "--language", CODE, config="\ttitle: 1")) == []


def test_an_error_in_saving_is_in_the_configs_language(fab, made_up, tmp_path):
    (tmp_path / "5b.csv").write_text(ROLLS)
    (tmp_path / "report.html").write_text("mine")
    config = f"sides: 6\ntally: {tmp_path / '5b.csv'}\nlanguage: {CODE}"
    run = fab("check", config=config, out=tmp_path)
    assert run.codes == ["file-in-the-way"]
    assert english_in([run.stderr.replace(str(tmp_path), "")]) == []


def test_a_question_is_asked_in_the_configs_language(fab, made_up, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", Keyboard("9\n1\n"))
    (tmp_path / "5b.csv").write_text("Яна,Иво\n" + "3,1\n6,6\n2,5\n4,1\n" * 5, encoding="utf-8")
    run = fab("check", config=f"sides: 6\ntally: {tmp_path / '5b.csv'}\nlanguage: {CODE}")
    assert run.status == 0 and run.stderr.count(make_up("Which is right?")) == 2
    asked = run.stderr.replace(str(tmp_path), "").splitlines()
    assert english_in(asked, "layout log columns") == []
