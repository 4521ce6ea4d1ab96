"""The wooden wheel's manual, marks and faces in other languages."""

import io
import json
import re

import pytest
from lxml import html
from pypdf import PdfReader

import fab
from fab.core.language import languages, use_language
from fab.export.laser import split
from fab.products.wheel import assembly
from fab.products.wheel.manual.steps import Steps
from fab.products.wheel.part_titles import title_of
from fab.products.wheel.spec import WheelSpec
from made_up_language import make_up

GAME = {"sectors": ["A", "B", "C"], "paper": "A4"}
SMALL = GAME | {"diameter": 260}
OTHER_LANGUAGES = list(languages())[1:]
slow = pytest.mark.slow


@pytest.fixture
def logo(tmp_path):
    path = tmp_path / "logo.svg"
    path.write_text('<svg xmlns="http://www.w3.org/2000/svg"><circle cx="9" cy="9" r="8"/></svg>')
    return str(path)


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"only": "face", "face": "paper"},
        {"only": "face", "bed": "200x200", "lettering": "scored"},
        pytest.param({"bed": "150x150", "face": "paper", "header": "H"}, marks=slow),
        pytest.param({"mount": "wall", "face": "blank", "stand": "router"}, marks=slow),
        pytest.param({"mount": "flat", "diameter": "9 in", "bearing": "R4"}, marks=slow),
        pytest.param(
            {"sectors": ["A", {"label": "B", "weight": 1.237}], "material": {"thickness": 2.1}},
            marks=slow,
        ),
    ],
)
def test_no_english_is_left(made_up, logo, keys):
    config = SMALL | keys | ({"logo": logo} if "face" in keys else {})
    assert made_up.english_left("wheel", config) == []


def test_programs_read_the_same_report_in_any_language_and_it_serves_for_a_face(made_up, tmp_path):
    content = made_up.build("wheel", SMALL).files["report.json"]
    translated, english = json.loads(content), fab.build("wheel", SMALL).files["report.json"]
    for key in ("shopping", "wheel", "built", "assembly", "sheets"):
        assert translated[key] == json.loads(english)[key]
    (tmp_path / "report.json").write_bytes(content)
    face = fab.build("wheel", GAME | {"for": str(tmp_path / "report.json")})
    assert face.summary[0] == "A new face with 3 sectors, for a 260 mm wheel with 3 pegs."


def test_a_title_keeps_the_mark_that_ends_its_name(made_up):
    with use_language("de"):
        assert title_of("tray floor B") == make_up("tray floor") + " B"
        assert title_of("backer 1-12") == make_up("backer") + " 1-12"
        assert Steps("", 1, 90).time == "1,5 " + make_up("hours")


@slow
@pytest.mark.parametrize("language", OTHER_LANGUAGES)
@pytest.mark.parametrize("mount", ["upright", "flat"])
def test_the_names_fit_on_the_parts_of_the_smallest_wheel(language, mount, monkeypatch):
    def names_that_fit(code):
        scored = set()

        def fit_label(text, within):
            label = original(text, within)
            scored.update([text] if label else [])
            return label

        monkeypatch.setattr(split, "fit_label", fit_label)
        spec = WheelSpec.model_validate(GAME | {"diameter": 120, "mount": mount})
        with use_language(code):
            parts = assembly.assemble(assembly.lay_out_wheel(spec)).parts
        return {part.name for part in parts if part.title in scored}

    original = split.fit_label
    assert names_that_fit(language) >= names_that_fit("en") >= {"front", "back", "side", "arm"}


@slow
@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_the_steps_call_each_part_by_its_mark(language):
    result = fab.build("wheel", SMALL | {"language": language})
    page = html.fromstring(result.files["report.html"])
    words = " ".join(page.xpath("//ol[@class='steps']/li/div//text()")).lower()
    for caption in page.xpath("//div[@class='tray']//figcaption/text()"):
        assert re.sub(r"( \d+)?( ×\d+)?$", "", caption).lower() in words


@slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_printed_face_keeps_its_pages(paper, logo):
    def count_pages(language):
        keys = {"only": "face", "face": "paper", "paper": paper, "logo": logo, "language": language}
        return len(PdfReader(io.BytesIO(fab.build("wheel", SMALL | keys).files["face.pdf"])).pages)

    assert len(set(map(count_pages, languages()))) == 1
