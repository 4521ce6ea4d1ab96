"""The printed die's pages, card and summary in other languages."""

import html
import io
import re
import shlex

import lxml.html
import numpy as np
import pytest
from pypdf import PdfReader

from fab import build
from fab.core.language import ENGLISH, languages, use_language
from fab.export.paper.printout import Printout
from fab.products import PRODUCTS
from fab.products.fairdie.check_command import fab_check_command, tabletop_check_command
from fab.products.fairdie.pocket_card import PANEL_WIDTH
from fab.render.readers import reword_for_app
from made_up_language import english_in, texts_of_page

pytestmark = pytest.mark.slow

# Slicers, and the command that checks a tally.
ALLOWED = "Prusa Bambu Orca fairdie rolls"
OTHERS = [code for code in languages() if code != ENGLISH]
QUICK = {"genetic": {"population": 20, "generations": 5}, "filaments": 1}


def without_fingerprints(found):
    """A shape's fingerprint has the letters a to f, which are no words."""
    return [line for line in found if not re.match(r"[^:]+: [a-f]+( [a-f]+)*: ", line)]


def write_tally(path, counts):
    path.write_text("face,count\n" + "".join(f"{f},{n}\n" for f, n in enumerate(counts, 1)))
    return path


@pytest.mark.parametrize(
    "config",
    [
        {"sides": 7, "filaments": 4, "round": "1.5 mm"},
        {"sides": 22, "filaments": 1},
        {"odds": "1, 1.5, 2", "shape": "steady"},
        {"sides": 6, "shape": "symmetric", "calibrate": True, "size": "30 mm"},
        {"sides": 5, "shape": "classic", "calibrate": True} | QUICK,
        {"sides": "3-4", "shape": "classic"} | QUICK,
        {"universal": True, "filaments": 1},
        {"set": "tabletop", "sides": "4,100", "filaments": 3},
    ],
    ids=lambda config: "-".join(config),
)
def test_no_english_is_left(made_up, config):
    assert without_fingerprints(made_up.english_left("fairdie", config, ALLOWED)) == []


def test_no_english_is_left_with_a_tally(made_up, tmp_path):
    tally = write_tally(tmp_path / "tally.csv", np.repeat([150, 50], [6, 30]))
    config = {"shape": "classic", "rolls": str(tally)} | QUICK
    left = made_up.english_left("fairdie", config, f"{ALLOWED} face count")
    assert without_fingerprints(left) == []


@pytest.mark.parametrize("config", [{"sides": "3-4"}, {"set": "tabletop", "sides": 6}])
def test_no_english_is_left_in_the_preview(made_up, config):
    product = PRODUCTS["fairdie"]
    spec, _ = product.read(config)
    with use_language("de"):
        model = product.design(spec)
        assert english_in([model.odds_note, *texts_of_page(f"<p>{model.picture}</p>")]) == []


@pytest.mark.parametrize(
    "config",
    [{"calibrate": True, "shape": "classic"} | QUICK, {"set": "tabletop", "sides": "4,6"}],
    ids=["calibration", "tabletop"],
)
def test_solids_rolls_and_figures_are_the_same_in_every_language(config):
    english, german = (build("fairdie", config | {"language": code}) for code in ("en", "de"))
    assert (english.name, list(english.files)) == (german.name, list(german.files))
    for name in english.files:
        if name.endswith((".stl", ".3mf", ".csv")):
            assert english.files[name] == german.files[name], name
    for key in ("shape", "conditions", "print", "dice", "regions", "kept", "limit"):
        assert english.data.get(key) == german.data.get(key)
    assert b"language" not in english.files.get("check.yaml", b"")


@pytest.mark.parametrize(
    "config",
    [{"sides": "3-4"}, {"universal": True}, {"set": "tabletop", "sides": "100"}],
    ids=["set", "universal", "tabletop"],
)
def test_german_calls_a_die_w_and_writes_its_own_figures(config):
    result = build("fairdie", config | {"language": "de", "filaments": 1})
    pages = [content.decode() for name, content in result.files.items() if name.endswith(".html")]
    text = " ".join([*result.summary, *(line for page in pages for line in texts_of_page(page))])
    assert re.search(r"\bW\d", text) and not re.search(r"\bd\d+\b(?!/)", text)
    assert not re.search(r"\d%|\d\.\d{1,2}\b", text)


def test_sides_may_be_typed_as_german_names_them():
    assert PRODUCTS["fairdie"].read({"sides": "W3-W5, w8"})[0].sides == (3, 4, 5, 8)


def test_the_check_commands_keep_decimal_points_and_the_language(fab, tmp_path, monkeypatch):
    spec, _ = PRODUCTS["fairdie"].read({"odds": "1, 1.5, 2"})
    with use_language("fr"):
        commands = fab_check_command(spec, 3), tabletop_check_command(["3", "1", "2"])
    monkeypatch.chdir(tmp_path)
    for name in ("my-rolls.csv", "rolls.csv"):
        write_tally(tmp_path / name, [200, 300, 400])
    weighted, even = (fab(*shlex.split(command)[1:]) for command in commands)
    assert weighted.report["p_value"] == 1 and even.report["p_value"] < 0.001
    assert all(
        b'lang="fr"' in (run.folder / "report.html").read_bytes() for run in (weighted, even)
    )


def test_a_calibration_is_checked_in_its_own_language(fab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    config = {"calibrate": True, "round": "0.5 mm", "filaments": 1, "language": "de"}
    folder = build("fairdie", config).save()
    blank = (folder / "tally.csv").read_text(encoding="utf-8")
    filled = re.sub(r"^(\d+,)$", r"\g<1>3", blank, flags=re.MULTILINE)
    (folder / "tally.csv").write_text(filled, encoding="utf-8")
    sheet = lxml.html.parse(folder / "tally-sheet.html")
    run = fab(*shlex.split(sheet.xpath("string(//*[@id='command'])"))[1:])
    assert run.report["rolls"] == 108
    assert b'lang="de"' in (run.folder / "report.html").read_bytes()


@pytest.mark.parametrize("language", OTHERS)
def test_a_warning_on_a_page_starts_with_a_capital(language):
    config = {"sides": 6, "scattered": True, "filaments": 1, "language": language}
    result = build("fairdie", config)
    shown = re.search(r'class="warning">(.)', html.unescape(result.files["report.html"].decode()))
    assert result.warnings[0][0].islower() and shown[1] == result.warnings[0][0].upper()


@pytest.mark.parametrize("language", OTHERS)
def test_the_tally_sheet_and_the_guide_each_fit_one_page(browser, language):
    # Naming the shape makes the sheet's command take two lines.
    config = {"calibrate": True, "shape": "steady", "filaments": 1, "language": language}
    files = build("fairdie", config).files
    sheet, guide = (files[name].decode() for name in ("tally-sheet.html", "painting-guide.html"))
    page = browser.new_page()
    for content in (sheet, reword_for_app(sheet, str), guide):
        page.set_content(content)
        for paper in ("A4", "Letter"):
            assert len(PdfReader(io.BytesIO(page.pdf(format=paper))).pages) == 1, page.title()
    page.close()


@pytest.mark.parametrize("language", OTHERS)
def test_the_words_of_the_card_fit_with_little_shrinking(language, monkeypatch):
    shrunk, write = {}, Printout.text

    def measure(page, text, at, size, *, within=PANEL_WIDTH, bold=False, **style):
        shrunk[text] = size * min(1, within / page.text_width(text, size, bold=bold))
        write(page, text, at, size, within=within, bold=bold, **style)

    monkeypatch.setattr(Printout, "text", measure)
    build("fairdie", {"universal": True, "filaments": 1, "language": language})
    assert {text: size for text, size in shrunk.items() if size < 1.5} == {}
