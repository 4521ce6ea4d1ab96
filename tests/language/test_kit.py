"""The dice kit, the coupon, and the sheets and printouts of every product, in other languages."""

import io
import json

import pytest
import yaml
from pypdf import PdfReader

import fab
from fab.core.errors import InputError
from fab.core.language import use_language
from fab.export.laser.machines import PROFILES
from fab.export.laser.parts import Part, Stock
from fab.export.laser.split import split_part
from fab.export.laser.split_joints import Knob
from fab.export.paper.printout import Printout
from fab.geometry.flat import rectangle
from fab.inputs.files import DATA
from fab.parts.hardware import CABLE_TIES, Bearing
from made_up_language import CODE, english_in, make_up

REAL = ("de", "es", "fr")
NAMED = {"dice": {"А": [1, 4, 4], "Б": [3]}}
KITS = {
    "one sheet": {"sum": 9},
    "class": {
        "sum": 14,
        "students": 5,
        "share": 2,
        "tray": True,
        "marks": True,
        "tabs": 0.5,
        "machine": "k40",
        "material": {"thickness": 2.9},
        "format": ["svg", "lbrn2"],
    },
    "economy": NAMED | {"economy": True, "plate-size": 28, "machine": "glowforge"},
    "recut": {"sum": 5, "min-face": 0, "style": "pips", "only": ["rib", "plate 1"]},
    "printed": {"sum": 8, "core": "printed", "tray": True},
    "wooden plates": {"sum": 8, "core": "printed", "wooden-plates": True},
    "paper": {"sum": 14, "core": "paper", "stickers": 16, "students": 3},
    "named paper": NAMED | {"core": "paper", "stickers": 12.5},
}


@pytest.mark.slow
@pytest.mark.parametrize("kit", KITS)
def test_no_english_is_left_in_a_kit(made_up, kit):
    assert made_up.english_left("plates", KITS[kit]) == []


@pytest.mark.parametrize(
    "config",
    [
        {"machine": "ponoko", "bed": "900x400", "material": {"kerf": 0.008}},
        {"machine": {"watts": 5.5, "cut": "green"}, "tabs": 0.5, "material": {"thickness": 9}},
    ],
)
def test_no_english_is_left_on_a_coupon(made_up, config):
    assert made_up.english_left("coupon", config) == []


def test_no_english_is_left_in_advice_on_machines_or_in_the_sizes_of_hardware(made_up):
    with use_language(CODE):
        texts = [profile.shown_advice for profile in PROFILES.values()]
        texts += [size for tie in CABLE_TIES for size in (tie.metric, tie.unified)]
        texts.append(Bearing(name="R4").description)
    assert english_in(texts) == []


def test_a_users_own_stock_is_not_translated(made_up):
    with use_language(CODE):
        assert Stock("plywood", 3).shown_name == make_up("plywood")
        assert Stock("laser", 3).shown_name == "laser"


def test_parts_keep_their_english_names_for_programs_and_for_typing(made_up):
    english = fab.build("plates", {"sum": 9})
    result = made_up.build("plates", {"sum": 9})
    sheets = [json.loads(each.files["report.json"])["sheets"][0] for each in (english, result)]
    assert sheets[0]["parts"] == sheets[1]["parts"]
    assert sheets[1]["material"] == "plywood"
    assert (
        f'{make_up("wall")} = <code lang="en">wall</code>' in result.files["report.html"].decode()
    )
    assert "<code lang" not in english.files["report.html"].decode()
    with pytest.raises(InputError) as raised:
        made_up.build("plates", {"sum": 9, "only": make_up("wall")})
    assert f"wall ({make_up('wall')})" in str(raised.value)


def test_the_pieces_and_bridges_of_a_split_part_have_both_kinds_of_name(made_up):
    beam = Part("beam", rectangle(400, 60), Stock("plywood", 3), title="балка")
    with use_language(CODE):
        parts = split_part(beam, (290, 190), Knob.for_stock(3)).parts
    assert [part.name for part in parts] == ["beam 1", "beam 2", "beam bridge 1-2"]
    assert english_in([*(part.shown_name for part in parts), *made_up.lettered]) == []


@pytest.mark.parametrize("space", ["\u00a0", "\u202f"])
@pytest.mark.parametrize("bold", [False, True])
def test_a_no_break_space_is_printed_as_text_and_never_ends_a_line(space, bold):
    printout, text = Printout("A4", "Test"), f"12{space}345 points{space}!"
    printout.new_page(footer=False)
    assert printout.wrapped(text, 1, bold=bold) == text.split(" ")
    printout.text(text, (0, 0), bold=bold)
    printed = PdfReader(io.BytesIO(printout.pdf())).pages[0].extract_text()
    assert printed.split() == ["12", "345", "points", "!"]


@pytest.mark.slow
@pytest.mark.parametrize("language", REAL)
def test_the_words_fit_on_the_smallest_coupon_in_a_wide_font(language):
    font = str(DATA / "fonts" / "DejaVuSans-Bold.ttf")
    config = {"language": language, "font": font, "bed": "100x100", "bearing": "R4"}
    assert fab.build("coupon", config | {"material": {"thickness": 3}}).files


@pytest.mark.slow
@pytest.mark.parametrize("language", REAL)
def test_the_paper_kits_guide_and_hints_keep_to_their_places(language, monkeypatch):
    drawn, draw = [], Printout.paragraph

    def paragraph(printout, text, top_left, width, size=2.6, **style):
        lines = len(printout.wrapped(text, width, size))
        drawn.append((printout.pages, top_left[1] - (1.9 * lines - 0.9) * size))
        return draw(printout, text, top_left, width, size, **style)

    monkeypatch.setattr(Printout, "paragraph", paragraph)
    config = {"sum": 14, "core": "paper", "paper": "Letter", "plate-size": 28}
    fab.build("plates", config | {"language": language})
    assert min(bottom for page, bottom in drawn if page == 1) > 0
    assert min(bottom for page, bottom in drawn if page == 2) > -28 / 2 - 1


@pytest.mark.slow
def test_the_coupons_page_tells_faults_in_its_language_and_saves_plain_numbers(
    made_up, browser, tmp_path
):
    result = made_up.build("coupon", {"material": {"thickness": 5.6}})
    (tmp_path / "report.html").write_bytes(result.files["report.html"])
    with browser.new_page() as page:
        page.goto((tmp_path / "report.html").as_uri())
        page.select_option("#slot", label="5,40")
        faults = []
        for name, typed in [
            *(("thickness", typed) for typed in ("?", "0,22", "20", "5,62")),
            ("dowel", "20"),
            ("row", "20"),
            ("row", "75,1"),
        ]:
            page.fill(f"#{name}", typed)
            faults.append(page.inner_text("#doubt"))
        assert all(faults)
        assert english_in(faults, allowed="thickness peg 5.62 0.221") == []
        page.fill("#dowel", "6,3")
        page.select_option("#slot", label="5,80")
        material = yaml.safe_load(page.inner_text("#settings"))["material"]
    assert (material["thickness"], material["slip-fit"]) == ("5.62 mm", "0.16 mm")
