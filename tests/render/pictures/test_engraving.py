"""What a picture engraves, against known geometry."""

import io
import math

import numpy as np
import pytest
import resvg_py
import shapely
import svgelements
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage, optimize
from shapely import affinity

from fab import api
from fab.core.sources import Upload
from fab.render.artwork import load_picture
from fab.render.pictures import picture_tracing
from fab.render.pictures.morphology import dilate, erode
from picture_files import SQUARE, load, saved, svg
from problems import codes

pytestmark = pytest.mark.slow


def disc(x, y, radius):
    return shapely.Point(x, y).buffer(radius, quad_segs=256)


def distance(first, second):
    """The farthest that either outline strays from the other."""
    outlines = first.boundary, second.boundary
    points = [shapely.get_coordinates(each.segmentize(each.length / 3000)) for each in outlines]
    return max(
        shapely.distance(shapely.points(each), other).max()
        for each, other in zip(points, outlines[::-1], strict=True)
    )


@pytest.mark.parametrize("name", ["selector", "p3"])
def test_the_sample_squares_have_a_round_hole(samples, name):
    art = load_picture(samples / "inputs" / f"picture-{name}.svg", "logo").fit(90, 90)
    assert distance(art.engrave, shapely.box(-45, -45, 45, 45) - disc(-20, 20, 20)) < 0.12


def test_the_sample_spot_shows_through_its_square(samples):
    art = load_picture(samples / "inputs" / "picture-shaded.svg", "logo").fit(91.6, 91.6)
    frame, spot = sorted(art.engrave.geoms, key=lambda part: part.area)
    assert distance(spot, disc(-20, 20, 20)) < 0.15
    assert frame.covers(shapely.box(-45, -45, 45, 45).exterior)
    # A quarter of #3399ff, over white and over black.
    assert [list(bytes.fromhex(colour[1:])) for _, colour in art.paint] == [
        pytest.approx([204, 230, 255], abs=2),
        pytest.approx([13, 38, 64], abs=2),
    ]


def test_the_sample_disc_is_painted_over_its_stroke(samples):
    # The white stroke reaches from the page's edge to 62.
    art = load_picture(samples / "inputs" / "picture-paint-order.svg", "logo").fit(62, 62)
    assert distance(art.engrave, disc(-1, 1, 20)) < 0.2


def test_the_sample_photo_is_a_dark_oval(samples):
    (oval,) = load_picture(samples / "inputs" / "picture-photo.jpg", "logo").engrave.geoms
    assert oval.area == pytest.approx(math.pi / 4 * oval.envelope.area, rel=0.02)
    assert 0.7 < oval.envelope.area < 0.9


STAR = shapely.Polygon(
    [
        (
            30 + radius * math.sin(n * math.pi / 5 + 0.2),
            32 + radius * math.cos(n * math.pi / 5 + 0.2),
        )
        for n, radius in enumerate([22, 8.4] * 5)
    ]
)
KNOWN = shapely.box(0, 0, 100, 100) - disc(68, 66, 25) - STAR


def known_picture(kind):
    """KNOWN, whose y is up."""
    star = " ".join(f"{x},{100 - y}" for x, y in STAR.exterior.coords)
    holes = f'<g fill="#fff"><circle cx="68" cy="34" r="25"/><polygon points="{star}"/></g>'
    drawing = svg(f'<g fill="#125">{SQUARE}</g>{holes}', 'viewBox="-7 -3 120 110"')
    return drawing if kind == "svg" else resvg_py.svg_to_bytes(drawing.decode(), width=1400)


def engraved_in(sheet):
    """The engraved rings of a written sheet, in mm with y up."""
    for shape in svgelements.SVG.parse(io.BytesIO(sheet), ppi=25.4).elements():
        if isinstance(shape, svgelements.Path) and shape.fill == "black":
            for ring in shape.as_subpaths():
                yield shapely.Polygon([(step.end.x, -step.end.y) for step in ring])


@pytest.mark.parametrize(("kind", "diameter"), [("svg", 457), ("svg", 1500), ("png", 457)])
def test_the_written_outline_is_within_a_tenth_of_a_millimetre(kind, diameter):
    sectors = [{"picture": Upload("art", known_picture(kind))}, {"label": "I"}]
    keys = {"sectors": sectors, "diameter": diameter, "only": "face"}
    result = api.build("wheel", keys | {"machine": {"bed": "1600 x 1600 mm"}})
    rings = sorted(engraved_in(result.files["sheet-01.svg"]), key=lambda ring: -ring.area)
    square, hole, *others = rings
    star = next(ring for ring in others if square.contains(ring))
    side, centre = math.sqrt(square.area), square.centroid
    assert side > 0.24 * diameter
    found = affinity.translate(square - hole - star, -centre.x, -centre.y)
    wanted = affinity.scale(affinity.translate(KNOWN, -50, -50), side / 100, side / 100, 1, (0, 0))
    toward = math.degrees(math.atan2(hole.centroid.y - centre.y, hole.centroid.x - centre.x))
    guess = toward - math.degrees(math.atan2(16, 18))
    turn = optimize.minimize_scalar(
        lambda turn: (affinity.rotate(wanted, turn, (0, 0)) ^ found).area,
        bounds=(guess - 1, guess + 1),
    ).x
    error = distance(found, affinity.rotate(wanted, turn, (0, 0)))
    print(f"{side:.0f} mm across, {error:.3f} mm out")
    assert error < 0.1


def test_a_picture_is_traced_as_finely_as_its_size_on_the_wheel_needs(monkeypatch):
    asked, trace = [], picture_tracing.trace_picture
    monkeypatch.setattr(
        picture_tracing, "trace_picture", lambda *given: asked.append(given[1]) or trace(*given)
    )
    square, pole = (Upload(f"{n}.svg", svg(f'<rect width="{n}" height="99"/>')) for n in (99, 9))
    sectors = [{"picture": square}, {"picture": pole}, {"label": "I", "weight": 22}]
    api.build("wheel", {"sectors": sectors, "only": "face"})
    # Only the pole can be over 75 mm long in so narrow a sector.
    assert asked[:2] == [600, 600]
    assert len(asked) == 3 and asked[2] > 700


def test_the_outline_of_a_light_colour_is_centred_on_its_edge():
    body = (
        '<circle cx="50" cy="50" r="40" fill="gold"/><circle cx="50" cy="50" r="20" fill="#0cf"/>'
    )
    ink = load_picture(Upload("art", svg(body)), "logo", 200).fit(200, 200).engrave
    inner, outer = sorted(ink.geoms, key=lambda ring: ring.area)
    width = outer.exterior.distance(outer.interiors[0])
    radius = 100 - width / 2
    wanted = [disc(0, 0, each).exterior.buffer(width / 2) for each in (radius / 2, radius)]
    assert max(distance(inner, wanted[0]), distance(outer, wanted[1])) < 0.1


@pytest.mark.parametrize("colour", ["black", "yellow", "white", "#f008"])
def test_one_colour_is_engraved_solid_and_fits_its_box(colour):
    art = load(svg(f'<ellipse cx="9" cy="7" rx="8" ry="4" fill="{colour}"/>', "")).fit(30, 10)
    assert art.engrave.bounds == pytest.approx((-10, -5, 10, 5), abs=0.03)
    assert art.engrave.area == pytest.approx(math.pi * 50, rel=0.005)


@settings(max_examples=8)
@given(st.floats(10, 100), st.floats(10, 100), st.sampled_from([100, 900, 20_000]))
def test_a_picture_is_cropped_from_any_page_and_touches_its_circle(width, height, page):
    content = svg(f'<path d="M0 0H{width}L0 {height}Z"/>', f'viewBox="-3 -5 {page + 9} {page + 9}"')
    ink = load(content).fit_circle(20).engrave
    assert np.hypot(*shapely.get_coordinates(ink).T).max() == pytest.approx(10, abs=0.05)
    assert ink.area == pytest.approx(200 * width * height / (width**2 + height**2), rel=0.03)


def eye(ground, kind="PNG"):
    """A yellow disc with a black pupil, up and to the right."""
    image = Image.new("RGB" if kind == "JPEG" else "RGBA", (300, 260), ground)
    ImageDraw.Draw(image).ellipse((50, 30, 250, 230), "gold")
    ImageDraw.Draw(image).ellipse((160, 80, 200, 120), "black")
    return saved(image, kind)


EYE = '<circle cx="50" cy="50" r="40" fill="gold"/><circle cx="62" cy="38" r="8"/>'
EYES = {
    "svg": svg(EYE),
    "svg on white": svg('<rect x=".3" width="99" height="98.7" fill="#fff"/>' + EYE),
    "png on white": eye("white"),
    "clear png": eye(0),
    "clear webp": eye(0, "WEBP"),
    "jpeg on cream": eye("#f4efe2", "JPEG"),
}


@pytest.mark.parametrize("name", EYES)
def test_dark_is_solid_and_light_is_outlined(name):
    art = load(EYES[name])
    pupil, rim = disc(0.15, 0.15, 0.09), disc(0, 0, 0.491).exterior
    assert art.engrave.is_valid
    assert art.engrave.contains(pupil)
    assert art.engrave.intersection(rim).length > 0.95 * rim.length
    assert art.engrave.difference(pupil.buffer(0.025).union(rim.buffer(0.025))).is_empty
    gold = next(colour for shape, colour in art.paint[::-1] if shape.contains(shapely.Point(0, 0)))
    assert list(bytes.fromhex(gold[1:])) == pytest.approx([255, 215, 0], abs=20)
    # Other bytes, so that it is traced afresh.
    assert load(EYES[name] + b" ").engrave.wkb == art.engrave.wkb


LOGO = '<rect width="100" height="60" fill="{}"/><circle cx="50" cy="45" r="8" fill="#300"/>'
LETTERS = (
    '<text x="10" y="25" font-size="16" fill="{0}">Oak Hill</text>'
    '<rect x="2.5" y="2.5" width="95" height="55" fill="none" stroke="{1}"/>'
)


@pytest.mark.parametrize(
    ("letters", "ground"),
    [("#3366cc", "#ffd"), ("gold", "#eef"), ("#339", "#9c6"), ("white", "#e33")],
)
def test_small_letters_of_any_colour_are_engraved_as_black_ones_are(letters, ground):
    inside = shapely.box(-0.45, 0, 0.45, 0.25)
    frame = "#09f" if letters == "white" else "white"
    found, wanted = (
        load(svg(LOGO.format(ground) + LETTERS.format(colour, frame))).engrave & inside
        for colour in (letters, "black")
    )
    assert wanted.area > 0.01
    assert distance(found, wanted) < 0.003


def test_text_that_runs_off_the_page_is_whole():
    body = '<rect width="9" height="20"/><text x="15" y="15" font-size="16">Oakfield</text>'
    note = '<text x="-12" y="20" font-size="4">note</text><rect x="-9" width="5" height="5"/>'
    narrow = load(svg(body + note, 'viewBox="0 0 70 20"')).engrave
    assert distance(narrow, load(svg(body, 'viewBox="0 0 99 20"')).engrave) < 0.003


def test_a_shadow_on_white_is_see_through_and_has_no_outline():
    disc_on_white = (
        '<rect width="100" height="100" fill="#fff"/><radialGradient id="s"><stop/>'
        '<stop offset="1" stop-opacity="0"/></radialGradient>'
        '<circle cx="50" cy="52" r="36" fill="url(#s)"/><circle cx="50" cy="45" r="30" '
        'fill="#76f"/><circle cx="50" cy="45" r="9" fill="gold"/>'
    )
    art = load(svg(disc_on_white))
    assert [len(ring.interiors) for ring in art.engrave.geoms] == [1, 1]
    *colour, opacity = art.bitmap.picture.draw(600).getpixel((300, 560))
    assert colour == [0, 0, 0] and 17 < opacity < 85


FLAGS = {
    "stripes": '<path d="M0 30h90v30H0z" fill="crimson"/>',
    "emblem": '<path d="M0 0h25v60H0zM65 0h25v60H65zM38 25h14v10H38z" fill="red"/>',
}


@pytest.mark.parametrize("name", FLAGS)
def test_a_flag_keeps_its_white(name):
    art = load(svg('<path d="M0 0h90v60H0z" fill="#fff"/>' + FLAGS[name], 'viewBox="0 0 90 60"'))
    assert art.bitmap.picture.draw(90).getpixel((45, 5)) == (255, 255, 255, 255)
    assert art.engrave.intersects(shapely.box(-0.01, 0.32, 0.01, 0.34))


def test_a_white_spot_at_an_edge_leaves_no_gap_in_the_outline():
    body = (
        '<clipPath id="c"><circle id="a" cx="50" cy="50" r="40"/></clipPath><use href="#a" '
        'fill="red"/><circle cx="80" cy="25" r="12" fill="#fff" clip-path="url(#c)"/>'
        '<circle cx="40" cy="60" r="9"/>'
    )
    assert load(svg(body)).engrave.covers(disc(0, 0, 0.491).exterior)


def test_white_beside_a_dark_shape_is_outlined():
    ink = load(svg('<circle cx="15" cy="50" r="15"/><circle cx="70" cy="50" r="30" fill="#fff"/>'))
    assert sorted(len(part.interiors) for part in ink.engrave.geoms) == [0, 1]


@pytest.mark.parametrize("colour", ["navy", "gold"])
def test_shapes_that_abut_have_no_seam(colour):
    body = f'<g fill="{colour}"><path d="M0 0H99L0 80z"/><path d="M99 80V0L0 80z"/></g>'
    art = load(svg(body + '<rect y="90" width="9" height="9" fill="#500"/>'))
    largest = max(art.engrave.geoms, key=lambda part: part.envelope.area)
    assert len(largest.interiors) == (colour == "gold")


@pytest.mark.parametrize("pen", [(120, 120, 125), (40, 60, 170), (20, 20, 20)])
def test_a_photo_of_a_drawing_gives_only_its_strokes(pen):
    sheet = Image.new("RGB", (1600, 1200), "white")
    ImageDraw.Draw(sheet).ellipse((500, 300, 1100, 900), outline=pen, width=10)
    ImageDraw.Draw(sheet).line((700, 600, 900, 600), pen, 10)
    sheet.paste((90, 90, 90), (100, 100, 103, 103))
    y, x = np.mgrid[:1200, :1600]
    shadow = 1 - 0.25 / (1 + np.exp((1700 - x - y) / 60))
    light = ((1 - 0.2 * x / 1600) * shadow)[..., None] * (0.93, 0.89, 0.8)
    noise = np.random.default_rng(1).normal(0, 4, (1200, 1600, 1))
    photo = np.asarray(sheet.filter(ImageFilter.GaussianBlur(1.5))) * light + noise
    art = load(saved(Image.fromarray(photo.clip(0, 255).astype(np.uint8)), "JPEG")).fit(600, 600)
    assert len(art.engrave.geoms) == 2
    wanted = (disc(0, 0, 300) - disc(0, 0, 290)) | shapely.box(-100, -5, 100, 5)
    assert distance(art.engrave, wanted) < 4


def test_an_even_coloured_ground_is_part_of_the_picture():
    image = Image.new("RGB", (90, 90), "#bfe0ff")
    image.paste("black", (30, 30, 60, 60))
    assert [colour for _, colour in load(saved(image)).paint][:2] == ["#bfe0ff", "#000000"]


def test_noise_is_simplified_with_a_warning():
    noise = np.random.default_rng(0).integers(0, 2, (300, 300), dtype=np.uint8) * 250
    art = load(saved(Image.fromarray(noise)))
    assert codes(art.warnings) == ["picture-simplified"]
    assert art.engrave.length < 200


@given(st.integers(0, 99), st.integers(0, 9))
def test_dilation_and_erosion_agree_with_scipy(seed, reach):
    grid, window = np.random.default_rng(seed).integers(0, 256, (13, 17)), 2 * reach + 1
    assert (dilate(grid, window) == ndimage.maximum_filter(grid, window, mode="nearest")).all()
    assert (erode(grid, window) == ndimage.minimum_filter(grid, window, mode="nearest")).all()
