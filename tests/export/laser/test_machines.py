import html
import re
import shlex

import pytest

from fab.export.laser.parts import Part, Stock
from fab.geometry.flat import rectangle


def first_sheet(run):
    assert run.status == 0, run.stderr
    return (run.folder / "sheet-01.svg").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "bed"),
    [
        ("Glowforge", (495, 279)),
        ("K40", (300, 200)),
        ("xTool S1", (498, 319)),
        ("xtool", (498, 319)),
        ("Epilog Mini 24", (600, 300)),
        ("epilog-helix", (610, 457)),
        ("lightburn", (609.6, 609.6)),
        ("glowforge aura", (304, 292)),
        ("XTOOL D1-Pro", (430, 390)),
        ("xtool p2", (600, 308)),
        ("Creality Falcon 2", (400, 415)),
        ("flux_beamo", (300, 210)),
    ],
)
def test_a_machine_sets_the_bed(fab, read, name, bed):
    run = fab("coupon", "--machine", name)
    assert read(first_sheet(run)).size == bed
    epilog = "pilog" in name
    assert (b'stroke-width="0.0254"' in first_sheet(run)) == epilog
    assert ("sheet-01.pdf" in run.report["files"]) == epilog


@pytest.mark.slow
def test_ponoko_cuts_blue_and_scores_red_on_the_configs_bed(fab, read):
    run = fab("coupon", "--machine", "ponoko", config="bed: 384 x 384")
    sheet = read(first_sheet(run), cut="#0000ff", score="#ff0000")
    sheet.check()
    assert sheet.size == (384, 384)


def test_ponoko_has_a_sheet_of_its_own(fab):
    assert fab("coupon", "--machine", "Ponoko").report["sheets"][0]["size"] == [790, 384]


def test_a_brand_that_stands_for_one_model_says_so(fab):
    (warning,) = fab("coupon", "--machine", "xTool").report["warnings"]
    assert "xTool S1" in warning
    assert "xtool-p2" in warning
    assert fab("coupon", "--machine", "xtool s1").report["warnings"] == []
    assert "not the smaller Aura" in fab("coupon", "--machine", "glowforge").stdout


@pytest.mark.parametrize(
    ("name", "listed"),
    [
        ("epilog", "epilog-helix (610 x 457 mm)"),
        ("Creality", "creality-falcon2"),
        ("xtool f1", "xtool-m1"),
        ("xtool d1", "xtool-d1-pro"),
        ("epilog mini 18", "epilog-mini (600 x 300 mm)"),
    ],
)
def test_any_other_brand_or_model_gets_no_bed_and_no_guess(fab, name, listed):
    refusal = fab("coupon", "--machine", name).refusal
    assert listed in refusal
    assert "bed" in refusal
    assert "Did you mean" not in refusal


def test_an_epilog_engraves_the_scores_and_cuts_only_the_cuts(fab):
    svg = first_sheet(fab("coupon", "--machine", "epilog-mini")).decode()
    widths = dict(re.findall(r'stroke="(#\w+)" stroke-width="(.*?)"', svg))
    assert float(widths["#ff0000"]) <= 0.007 * 25.4
    assert float(widths["#0000ff"]) >= 0.008 * 25.4


@pytest.mark.slow
@pytest.mark.parametrize("product", ["board", "plates", "wheel"])
def test_a_report_names_the_coupon_for_its_stock_and_machine(fab, product):
    options = ["--machine", "epilog helix", "--bed", "22x17in", "--thickness", 3.1, "--kerf", 0.17]
    run = fab(product, *options)
    (command,) = re.findall(
        "<code>(fab coupon .*?)<", (run.folder / "report.html").read_text("utf-8")
    )
    coupon = fab(*shlex.split(html.unescape(command))[1:]).report
    assert coupon["cutting"]["kerf"] == 0.17
    for key in ("size", "thickness", "files"):
        assert coupon["sheets"][0][key] == run.report["sheets"][0][key]


@pytest.mark.slow
def test_the_option_replaces_the_configs_machine_and_bed_but_not_the_bed_option(fab, read):
    config = "machine: {cut: green}\nbed: 24 x 24 in"
    assert read(first_sheet(fab("coupon", "--machine", "k40", config=config))).size == (300, 200)
    larger = fab("coupon", "--bed", "325x220", "--machine", "k40", config=config)
    assert read(first_sheet(larger)).size == (325, 220)
    assert not larger.report["warnings"]


def test_a_bed_beyond_the_machines_reach_gets_a_warning(fab):
    (warning,) = fab("coupon", config="machine: glowforge\nbed: 24 x 24 in").report["warnings"]
    assert "Glowforge reaches only 495 x 279 mm" in warning


def test_a_users_own_machine_and_material_come_from_files(fab, read, root, tmp_path):
    stock = tmp_path / "stock.yaml"
    stock.write_text("thickness: 5.4\nkerf: 0.31")
    run = fab("coupon", "--machine", root / "configs/my-laser.yaml", "--material", stock)
    assert read(first_sheet(run), score="#00e000").size == (400, 400)
    assert b'stroke-width="0.05"' in first_sheet(run)
    assert (run.report["sheets"][0]["thickness"], run.report["cutting"]["kerf"]) == (5.4, 0.31)


@pytest.mark.slow
def test_a_machine_may_start_from_a_known_one(fab, read):
    run = fab("coupon", config="machine: {like: glowforge, cut: magenta}")
    assert read(first_sheet(run), cut="#ff00ff").size == (495, 279)


@pytest.mark.parametrize(
    ("arguments", "config", "words"),
    [
        (["--machine", "glowforg"], None, "--machine: 'glowforg' is not one of"),
        ([], "machine:\n  cut: blue", "line 2, machine.cut: cut and score have one colour"),
        (["--format", "svg,png"], None, "'png' is not one of svg, dxf, pdf"),
        (["--bed", "20x12"], None, "Did you mean 20 in"),
    ],
)
def test_slips_are_refused(fab, arguments, config, words):
    assert words in fab("coupon", *arguments, config=config).refusal


@pytest.mark.parametrize(
    ("thickness", "told"), [(6.35, True), (3, True), (3.175, True), (5.6, False), (2.95, False)]
)
def test_a_nominal_thickness_is_to_be_measured(job, thickness, told):
    summary = " ".join(job([Part("tile", rectangle(20, 20), Stock("ply", thickness))]).summary)
    assert ("Measure" in summary and "fab coupon" in summary) == told


def test_the_report_gives_material_cut_length_and_time(job):
    def data(thickness):
        tiles = Part("tile", rectangle(100, 50), Stock("ply", thickness), copies=4)
        return job([tiles], machine="k40").data

    (sheet,) = data(3)["sheets"]
    assert sheet["cut_length"] == data(3)["cutting"]["cut_length"] == round(4 * 300.8)
    assert sheet["fill"] == round(4 * 5000 / 60000, 3)
    assert 1 <= sheet["minutes"] < data(9)["cutting"]["minutes"] <= 10


def test_a_kerf_that_looks_like_inches_is_warned_of(fab):
    (warning,) = fab("coupon", "--kerf", ".008").report["warnings"]
    assert "0.008 in" in warning
    assert fab("coupon", "--kerf", "0").report["warnings"] == []
