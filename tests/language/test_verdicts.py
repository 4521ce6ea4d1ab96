"""`fab check`, `fab judge` and `fab roll` in other languages."""

import json
import random

import pytest
from manifold3d import Manifold

import fab
from fab.core.language import languages, use_language
from fab.core.wording import pgettext
from fab.inputs.stored_dice import stored_die
from fab.products.judge.fairdie_report import read_report
from fab.products.judge.summary import pose_name
from fab.simulation import conditions
from fab.simulation.throw import CONDITIONS, SURFACES, THROWS
from made_up_language import english_in
from problems import refused

WHEEL = ("wheel.yaml", b"sectors: [A, B, C]")
STALL = "sectors: [{label: A, stock: 20}]\ngame: {players: 200}\n"
LOG = random.Random(2).choices("ABC", k=150)
A4_TEXT_WIDTH = 680  # CSS pixels


def counts(*each):
    return "".join(f"{label},{count}\n" for label, count in zip("ABC", each, strict=True))


def several(*each):
    rows = [["", *(f"D {n + 1}" for n in range(len(each)))], *zip("ABC", *each, strict=True)]
    return "\n".join(",".join(map(str, row)) for row in rows)


def check(tally, **keys):
    return {"tally": ("t.csv", tally.encode()), **keys}


TALLIES = {
    "too few": counts(1, 0, 2),
    "too even": counts(900, 900, 900),
    "doubt": counts(130, 85, 85),
    "slight": counts(101_500, 99_250, 99_250),
    "biased": counts(1130, 935, 935),
    "large": counts(100, 600, 600),
    "log": "\n".join(LOG),
    "pattern": "A\nB\nC\n" * 40,
    "sorted": "\n".join(sorted(LOG)),
    "several fair": several((100, 95, 105), (90, 110, 100)),
    "several too few": several((100, 95, 105), (1, 2, 1)),
    "one of several": several((200, 50, 50), (50, 125, 125)),
    "only pooled": several(*[(42, 29, 29)] * 8),
    "many in doubt": several(*[(200, 50, 50)] * 8),
}


@pytest.mark.parametrize("keys", [{"labels": "A,B,C"}, {"wheel": WHEEL}], ids=["die", "wheel"])
@pytest.mark.parametrize("name", TALLIES)
def test_a_check_has_no_english(made_up, name, keys):
    assert made_up.english_left("check", check(TALLIES[name], **keys)) == []


def test_a_check_of_totals_or_formulas_has_no_english(made_up):
    assert made_up.english_left("check", check("7\n4\n9\n" * 20, odds="2d6")) == []
    log = check("Formula,Result\n1d6,3\n1d20+5,14\n")
    assert made_up.english_left("check", log, allowed="Formula Result") == []


@pytest.mark.slow
def test_a_check_of_a_shape_has_no_english(made_up):
    tally = f"# shape fingerprint {stored_die('classic').shape.fingerprint}\n"
    tally += "".join(f"{face},100\n" for face in range(1, 37))
    assert made_up.english_left("check", check(tally, sides=36)) == []


def no_luck(language):
    with use_language(language):
        return pgettext("on a sector", "No luck")


@pytest.mark.parametrize(
    ("in_config", "built_in", "checked_in"),
    [("de", "de", "en"), (None, "en", "de"), (None, "de", "en"), (None, "de", "de")],
)
def test_a_wheel_s_added_label_is_known_as_it_was_built(made_up, in_config, built_in, checked_in):
    wheel = STALL + (f"language: {in_config}\n" if in_config else "")
    tally = f"A,10\n{no_luck(built_in)},140\n"
    config = check(tally, wheel=("wheel.yaml", wheel.encode()), language=checked_in)
    assert fab.build("check", config).data["counts"] == {"A": 10, no_luck(built_in): 140}


def test_a_label_that_the_wheel_has_in_no_language_is_refused():
    config = check("A\nA\nNo lukc\n", wheel=("wheel.yaml", STALL.encode()))
    with refused("unknown-label"):
        fab.build("check", config)


@pytest.mark.parametrize("language", languages())
def test_a_check_s_figures_are_the_same_in_every_language(language):
    config = check(TALLIES["one of several"], labels="A,B,C")
    english, other = (fab.build("check", config | {"language": c}).data for c in ("en", language))
    assert (other["dice"], other["verdict"]) == (english["dice"], english["verdict"])


def test_every_table_throw_and_fault_has_a_shown_name(made_up):
    with use_language("de"):
        shown = [*map(conditions.table_name, SURFACES), *map(conditions.table_title, SURFACES)]
        shown += [*map(conditions.throw_name, THROWS), *map(conditions.throw_title, THROWS)]
        shown += map(conditions.describe_rolling, CONDITIONS)
    assert english_in(shown) == []


@pytest.mark.slow
@pytest.mark.parametrize("keys", [{"throw": "bowl", "step": 0.002}, {"bounce": 0.45}])
def test_a_roll_has_no_english_and_writes_the_same_roll_file(made_up, keys):
    config = {"count": 50, **keys}
    english = fab.build("roll", config)
    allowed = f"ms {english.data['fingerprint']}"
    assert made_up.english_left("roll", config, allowed) == []
    rolls = made_up.build("roll", config).files["rolls.csv"]
    assert rolls == english.files["rolls.csv"]
    checked = made_up.build("check", check(rolls.decode(), sides=36))
    assert "simulated-rolls" in [problem.code for problem in checked.problems]


@pytest.fixture
def judged(benchmark_module, monkeypatch):
    """`judged(solid)` is a config that is quick to build."""
    monkeypatch.setattr("fab.products.judge.report.PICTURE_SIZE", 40)

    def config(*solids, **keys):
        file = benchmark_module("dice_meshes").stl(*solids)
        return {"mesh": ("a.stl", file.content), "count": 60, **keys}

    return config


CUBE, BRICK = Manifold.cube((16, 16, 16)), Manifold.cube((10, 16, 24))
HOLLOW = CUBE - Manifold.cube((5, 9, 9)).translate((2, 2, 2))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solids", "keys"),
    [
        ([HOLLOW], {}),
        ([CUBE], {"sides": 3}),
        ([CUBE], {"sides": 8}),
        ([BRICK], {"odds": "1,1,2,2,9,9"}),
        ([CUBE, CUBE.translate((40, 0, 0)), BRICK.translate((80, 0, 0))], {}),
    ],
    ids=["hollow", "repeated", "too few", "odds", "set"],
)
def test_a_judgement_has_no_english(made_up, judged, solids, keys):
    assert made_up.english_left("judge", judged(*solids, **keys), allowed="rad") == []


@pytest.mark.slow
@pytest.mark.parametrize("keys", [{}, {"sides": 7}])
def test_a_judgement_of_a_stored_shape_has_no_english(made_up, judged, keys):
    solid = Manifold.hull_points(stored_die("steady-set").shape.vertices)
    names = " ".join(["rad", "steady-set", *map(pose_name, range(36))])
    assert made_up.english_left("judge", judged(solid, **keys), allowed=names) == []


@pytest.mark.slow
def test_judge_reads_a_report_in_any_language(made_up, tmp_path):
    config = {"sides": 7, "roll-again": True}
    sides = []
    for language in ("en", "de"):
        report = fab.build("fairdie", config | {"language": language}).data
        (tmp_path / "report.json").write_text(json.dumps(report))
        sides.append(read_report(tmp_path / "report.json", None).sides)
    assert sides[0].regions == sides[1].regions and sides[0].labels == sides[1].labels
    assert sides[0].odds.tolist() == sides[1].odds.tolist()


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
def test_the_widest_tables_fit_on_paper(browser, language):
    page = browser.new_page(viewport={"width": A4_TEXT_WIDTH, "height": 800})
    page.emulate_media(media="print")
    configs = {"roll": {"count": 50}, "check": check(TALLIES["one of several"], labels="A,B,C")}
    for product, config in configs.items():
        result = fab.build(product, config | {"language": language})
        page.set_content(result.files["report.html"].decode())
        assert page.evaluate("document.documentElement.scrollWidth") <= A4_TEXT_WIDTH, product
    page.close()
