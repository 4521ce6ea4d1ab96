import functools
import re
import subprocess
import zipfile

import lxml.etree
import lxml.html
import networkx as nx
import numpy as np
import pytest
import shapely
import trimesh

from fab.chance.grouping import tuning
from fab.drawing.lettering import Typeface
from fab.geometry.random_shape import spread_points
from fab.reading.meshes import load_shape

QUICK = "genetic: {population: 40, generations: 20}\n"
FEW_ROLLS = "simulation: {fresh-rolls: 10000%s}\n"


@pytest.fixture(scope="module")
def fairdie(fab):
    def run(*arguments, config="", simulation=""):
        rolling = FEW_ROLLS % simulation if simulation or "--mesh" in arguments else ""
        return fab("fairdie", *arguments, config=QUICK + rolling + config)

    return run


@pytest.fixture(scope="module")
def d7(fairdie, root):
    return fairdie("--sides", 7, "--rolls", root / "data" / "rolls.csv")


@pytest.fixture(scope="module")
def d20(fairdie):
    return fairdie("--sides", 20)


@pytest.fixture(scope="module")
def calibration(fairdie):
    return fairdie("--calibrate")


@pytest.fixture(scope="module")
def cube(tmp_path_factory):
    path = tmp_path_factory.mktemp("cube") / "cube.stl"
    trimesh.creation.box((16, 16, 16)).export(path)
    return path


def counts_in(path):
    return np.array(re.findall(r"^\d+,(\d+)", path.read_text(encoding="utf-8-sig"), re.M), int)


def text_of(path):
    return " ".join(lxml.html.parse(path).getroot().body.text_content().split())


def write_tally(path, counts):
    path.write_text("face,count\n" + "".join(f"{f},{n}\n" for f, n in enumerate(counts, 1)))
    return path


def faces_in_place(run):
    """The die as printed, and the blank's triangles where they lie in it."""
    die, blank = (trimesh.load(run.folder / name) for name in ("die.stl", "shape.stl"))
    hull = outer_triangles(die)
    sides = np.sort(np.linalg.norm(blank.triangles - np.roll(blank.triangles, 1, 1), axis=2))
    for start in hull:
        if np.allclose(
            np.sort(np.linalg.norm(start - np.roll(start, 1, 0), axis=1)), sides[0], atol=1e-3
        ):
            for turn in range(3):
                pair = [
                    np.vstack([t, t[0] + np.cross(t[1] - t[0], t[2] - t[0]) / 10])
                    for t in (blank.triangles[0], np.roll(start, turn, 0))
                ]
                move, _, cost = trimesh.registration.procrustes(
                    *pair, reflection=False, scale=False
                )
                placed = blank.copy().apply_transform(move)
                if cost < 1e-6 and np.allclose(placed.bounds, die.bounds, atol=1e-3):
                    return die, placed
    raise AssertionError("die.stl is not shape.stl, turned")


def outer_triangles(die):
    """The triangles between the die's true corners."""
    hull = die.convex_hull
    return trimesh.convex.convex_hull(hull.vertices[hull.vertex_defects > 0.01]).triangles


def engravings(run):
    """What is cut into each face, as seen from outside, scaled to an area of 1."""
    die, blank = faces_in_place(run)
    for corners, normal in zip(blank.triangles, blank.face_normals, strict=True):
        depths = (corners[0] - die.triangles) @ normal
        floor = die.triangles[np.isclose(depths, 0.6, atol=1e-3).all(axis=1)]
        ways = []
        for edge in np.roll(corners, -1, 0) - corners:
            x = edge / np.linalg.norm(edge)
            flat = shapely.polygons(floor @ np.array([x, np.cross(normal, x)]).T)
            ways.append(normalised(shapely.union_all(shapely.buffer(flat, 1e-4, quad_segs=1))))
        yield ways


def normalised(shape):
    return shapely.transform(shape, lambda p: (p - shape.centroid.coords[0]) / shape.area**0.5)


def read_die(run, texts):
    """The text on each face of die.stl, by its likeness to each of `texts`."""
    forms = {text: normalised(Typeface(tabular=True).numeral(text)) for text in texts}
    for ways in engravings(run):
        likeness = {t: max(form.intersection(w).area for w in ways) for t, form in forms.items()}
        yield from [text for text in texts if likeness[text] > 0.97] or ["?"]


def labels_by_face(report):
    owners = {face: side for side, faces in enumerate(report["regions"]) for face in faces}
    return [report["labels"][owners[face]] for face in sorted(owners)]


@pytest.mark.slow
def test_the_regions_are_contiguous_and_as_fair_as_reported(d7, root):
    report, counts = d7.report, counts_in(root / "data" / "rolls.csv")
    graph = nx.Graph((trimesh.load(d7.folder / "shape.stl").face_adjacency + 1).tolist())
    assert sorted(face for faces in report["regions"] for face in faces) == list(range(1, 37))
    assert all(nx.is_connected(graph.subgraph(faces)) for faces in report["regions"])
    totals = [counts[np.array(faces) - 1].sum() for faces in report["regions"]]
    assert len(totals) == 7 and report["spread"] == np.ptp(totals)
    assert report["spread"] == report["searches"]["exact"] <= report["searches"]["genetic"]
    assert (report["proven"], report["read"], report["simulated"]) == (True, "top", True)
    assert all(
        low < p < high for p, (low, high) in zip(report["chances"], report["bounds"], strict=True)
    )
    assert report["chances"] != pytest.approx(
        totals / counts.sum(), abs=1e-4
    )  # not the fitted ones


@pytest.mark.slow
@pytest.mark.parametrize("name", ["d7", "d20"])
def test_every_face_shows_its_regions_numeral(name, request):
    run = request.getfixturevalue(name)
    assert list(read_die(run, run.report["labels"])) == labels_by_face(run.report)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["d7", "d20", "calibration"])
def test_the_die_is_one_watertight_body_lying_on_a_face(name, request):
    die = trimesh.load(request.getfixturevalue(name).folder / "die.stl")
    assert die.is_volume and die.body_count == 1 and die.euler_number == 2
    assert die.bounds[0, 2] == 0
    assert die.area_faces[(die.triangles[:, :, 2] < 1e-4).all(axis=1)].sum() > 50
    assert np.linalg.norm(die.center_mass - die.convex_hull.center_mass) < 0.02


@pytest.mark.parametrize("name", ["d7", "d20"])
def test_the_3mf_gives_each_region_its_colour(name, request, need):
    run = request.getfixturevalue(name)
    wrapper = need.module("lib3mf").get_wrapper()
    model = wrapper.CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(run.folder / "die.3mf"))
    objects = model.GetMeshObjects()
    objects.MoveNext()
    mesh = objects.GetCurrentMeshObject()
    assert mesh.IsManifoldAndOriented()
    points = np.array([list(vertex.Coordinates) for vertex in mesh.GetVertices()])
    middles = points[[list(t.Indices) for t in mesh.GetTriangleIndices()]].mean(axis=1)
    _, blank = faces_in_place(run)
    gaps = ((middles[:, None] - blank.triangles_center) * blank.face_normals).sum(axis=2)
    properties = mesh.GetAllTriangleProperties()
    materials = model.GetBaseMaterialGroupByID(properties[0].ResourceID)
    names = [materials.GetName(each.PropertyIDs[0]) for each in properties]
    assert names == np.array(labels_by_face(run.report))[gaps.argmax(axis=1)].tolist()
    colours = {bytes(materials.GetDisplayColor(index)) for index in materials.GetAllPropertyIDs()}
    assert len(colours) == len(run.report["regions"])


def paint_codes(path, attribute):
    model = lxml.etree.fromstring(zipfile.ZipFile(path).read("3D/3dmodel.model"))
    return [triangle.get(attribute) for triangle in model.iterfind(".//{*}triangle")]


@pytest.mark.slow
def test_prusaslicer_slices_both_files_and_keeps_the_colours(d7, need, tmp_path):
    def slicer(*arguments):
        command = [need.program("prusa-slicer"), "--datadir", tmp_path, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    for name in ("die.stl", "die.3mf"):
        info = slicer("--info", d7.folder / name)
        assert "manifold = yes" in info and re.search(r"number_of_parts = +1\b", info)
        solid = ("--fill-density", "100%", "--fill-pattern", "rectilinear")
        slicer("-g", *solid, "-o", tmp_path / "die.gcode", d7.folder / name)
        used = re.search(r"filament used \[cm3\] = ([\d.]+)", (tmp_path / "die.gcode").read_text())
        volume = trimesh.load(d7.folder / "die.stl").volume
        assert 1000 * float(used[1]) == pytest.approx(volume, rel=0.05)

    slicer("--export-3mf", "-o", tmp_path / "saved.3mf", d7.folder / "die.3mf")
    saved = paint_codes(
        tmp_path / "saved.3mf", "{http://schemas.slic3r.org/3mf/2017/06}mmu_segmentation"
    )
    assert set(saved) == {"4", "8", "0C", "1C", "2C", "3C", "4C"}
    assert paint_codes(d7.folder / "die-bambu.3mf", "paint_color") == saved


def test_the_report_says_all_that_a_maker_needs(d7):
    page = lxml.html.parse(d7.folder / "report.html")
    text = text_of(d7.folder / "report.html")
    for words in (
        "fresh simulated rolls on each table",
        f"about {d7.report['rolls_to_notice']:,} rolls",
        "(80% power) with a chi-square test",
        "A perfect die",
        "Unoptimised grouping",
        "off, by the table",
        "0.2 mm short",
        "The limit is the table",
        "Kept. Proven",
    ):
        assert words in text
    assert len(page.xpath("//img[starts-with(@src, 'data:')]")) == len(page.xpath("//img")) > 0
    assert "<code>" not in text and "`" not in text
    assert page.xpath("//svg[@aria-label='The cost by generation']")
    assert all((d7.folder / link).is_file() for link in page.xpath("//a/@href"))


def test_the_guide_pairs_each_face_with_its_side(d7):
    words = lxml.html.parse(d7.folder / "painting-guide.html").xpath("//svg/text/text()")
    shown = dict(zip(words[1::2], words[::2], strict=True))
    assert [shown[f"#{face + 1}"] for face in range(36)] == labels_by_face(d7.report)


def test_a_coarse_die_suggests_tuning(d20):
    assert d20.report["worst"] > 0.02
    assert "try `tune` (--tune)" in d20.stderr


@pytest.mark.slow
def test_the_shape_and_its_rolls_can_be_given_back(d20, fairdie):
    files = ("--mesh", d20.folder / "shape.stl", "--rolls", d20.folder / "rolls.csv")
    assert fairdie("--sides", 20, *files).report["regions"] == d20.report["regions"]


def test_the_summary_says_how_the_roll_file_was_read(d7):
    assert "rolls.csv was read as a tally, with counts in 'count'." in d7.stdout


@pytest.mark.slow
def test_the_same_input_gives_the_same_bytes(d7, fairdie, root):
    again = fairdie("--sides", 7, "--rolls", root / "data" / "rolls.csv")
    for name in again.report["files"]:
        assert (again.folder / name).read_bytes() == (d7.folder / name).read_bytes(), name


@pytest.mark.slow
def test_a_tuned_die_is_fairer_and_can_be_given_back(fairdie, tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "tune", functools.partial(tuning.tune, effort=0.02))
    points = spread_points(6, np.random.default_rng(0), twinned=True)
    trimesh.convex.convex_hull(20 * np.vstack([points, -points])).export(tmp_path / "d20.stl")
    # Twenty equal faces leave one side of three a tenth short.
    tuned = fairdie(
        "--sides", 3, "--mesh", tmp_path / "d20.stl", "--tune", simulation=", rolls: 9000"
    )
    report, counts = tuned.report, counts_in(tuned.folder / "rolls.csv")
    assert report["kept"] == "tuned" and report["worst"] < 0.04
    assert report["spread"] == np.ptp([counts[np.array(r) - 1].sum() for r in report["regions"]])
    rolls = ("--rolls", tuned.folder / "rolls.csv")
    assert "another shape" in fairdie("--mesh", tmp_path / "d20.stl", *rolls).refusal
    again = fairdie("--sides", 3, "--mesh", tuned.folder / "shape.stl", *rolls)
    assert again.report["spread"] <= report["spread"]


@pytest.mark.slow
def test_the_calibration_die_shows_each_faces_number(calibration):
    numbers = [str(face + 1) for face in range(36)]
    assert list(read_die(calibration, numbers)) == numbers
    sheet = calibration.folder / "tally-sheet.html"
    assert lxml.html.parse(sheet).xpath("//table[@class='tally']/tbody/tr/th/text()") == numbers
    assert "it takes about 43,000 rolls" in text_of(sheet)


@pytest.mark.slow
@pytest.mark.parametrize(("load", "advice"), [(1, "no cause to regroup"), (2, "so regroup")])
def test_regrouping_is_advised_only_against_the_simulation(
    calibration, fairdie, tmp_path, load, advice
):
    weights = counts_in(calibration.folder / "rolls.csv") * np.repeat([load, 1], [6, 30])
    counts = iter(np.random.default_rng(0).multinomial(3000, weights / weights.sum()))
    blank = (calibration.folder / "tally.csv").read_text(encoding="utf-8")
    filled = re.sub(r"^(\d+,)$", lambda row: f"{row[1]}{next(counts)}", blank, flags=re.M)
    (tmp_path / "tally.csv").write_text(filled, encoding="utf-8")
    run = fairdie("--rolls", tmp_path / "tally.csv")
    assert advice in run.stdout and advice in text_of(run.folder / "report.html")
    assert (run.report["rolls"], run.report["simulated"]) == (3000, False)
    assert run.report["worst"] > 0.05
    assert "too few" in run.stderr and "43,000" in run.stderr


@pytest.mark.slow
def test_scattered_regions_are_fairer(d7, fairdie):
    report = fairdie("--scattered").report
    assert report["kept"] == "scattered" and report["spread"] < d7.report["spread"] / 10


@pytest.mark.slow
def test_the_genetic_search_alone_proves_nothing(fairdie):
    report = fairdie("--sides", 10, "--search", "genetic").report
    assert (list(report["searches"]), report["proven"]) == (["genetic"], False)


@pytest.mark.slow
def test_a_set_has_one_page_for_all(fairdie):
    run = fairdie(
        "--sides", "3-4", config="random-shape: {seed: 4, size: 30 mm}", simulation=", rolls: 5000"
    )
    assert [len(die["regions"]) for die in run.report["dice"]] == [3, 4]
    assert load_shape(run.folder / "shape.stl").size == pytest.approx(30, abs=0.01)
    page = lxml.html.parse(run.folder / "report.html")
    assert len(page.xpath("//img")) == 2
    links = page.xpath("//a/@href")
    assert "d4/die.stl" in links and all((run.folder / link).is_file() for link in links)


def test_labels_stay_text_on_a_cube(fairdie, cube, tmp_path):
    labels = ["<b>&", "No", "../x"]
    rolls = write_tally(tmp_path / "rolls.csv", [1000] * 6)
    run = fairdie("--mesh", cube, "--rolls", rolls, "--labels", ",".join(labels))
    assert run.report["labels"] == labels and run.report["spread"] == 0
    assert [len(faces) for faces in run.report["regions"]] == [2, 2, 2]
    assert "<b>&" in text_of(run.folder / "report.html")
    model = lxml.etree.fromstring(zipfile.ZipFile(run.folder / "die.3mf").read("3D/3dmodel.model"))
    assert [base.get("name") for base in model.iterfind(".//{*}base")] == labels


@pytest.mark.slow
def test_rolled_variations_and_step_on_request(fairdie, cube, need, tmp_path):
    cq = need.module("cadquery")
    rolls = write_tally(tmp_path / "rolls.csv", [1000] * 6)
    options = ("--variations", "roll", "--step", "--numeral-depth", "1 mm", "--numeral-size", 5)
    run = fairdie("--mesh", cube, "--rolls", rolls, "--sides", 4, *options)
    assert "tuning cannot mend this shape" in run.stderr
    assert "They come from simulated rolls" in text_of(run.folder / "report.html")
    areas = [Typeface(tabular=True).numeral(text, 5).area for text in labels_by_face(run.report)]
    solid = cq.importers.importStep(str(run.folder / "die.step")).val()
    for volume in (solid.Volume(), trimesh.load(run.folder / "die.stl").volume):
        assert 16**3 - volume == pytest.approx(sum(areas), rel=0.01)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--sides", 21), "2 to 20"),
        (("--sides", 61), "2 to 60"),
        (("--sides", "12-3"), "a range like 3-12"),
        (("--sides", "3-12", "--tune"), "one die"),
        (("--sides", 5, "--labels", "a,b"), "2 labels for 5 sides"),
        (("--labels", "a,Supercalifragilisticexpialidocious"), "too small to read"),
        (("--labels", "a,猫"), "--font"),
        (("--mesh", "CUBE"), "6 faces to rest on, too few for 7"),
        (("--mesh", "CUBE", "--sides", 4, "--tune"), "one triangle"),
    ],
)
def test_what_cannot_be_built_is_refused(fairdie, cube, arguments, words):
    assert words in fairdie(*(cube if a == "CUBE" else a for a in arguments)).refusal


@pytest.mark.slow
def test_a_shape_without_parallel_faces_is_read_from_below(fairdie, samples):
    dice = samples / "dice"
    run = fairdie("--mesh", dice / "lopsided.stl", "--rolls", dice / "lopsided.csv")
    assert (run.report["read"], run.report["spread"]) == ("bottom", 287)
    assert "face on the bottom" in text_of(run.folder / "report.html")
    assert list(read_die(run, run.report["labels"])) == labels_by_face(run.report)


@pytest.mark.slow
def test_shares_give_no_bounds_and_sixty_rolls_are_far_too_few(fairdie, samples):
    mesh = ("--mesh", samples / "dice" / "even.stl", "--rolls")
    shares = fairdie(*mesh, samples / "inputs" / "rolls-shares.csv")
    assert shares.report["bounds"] is None and "no error bounds" in shares.stderr
    few = fairdie(*mesh, samples / "inputs" / "rolls-few.csv")
    assert re.search(r"60 rolls are far too few.* 43,000 rolls", few.stderr)
