"""Users' pictures, against formulas and against librsvg."""

import io
import math
import subprocess
import sys

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.inputs.pictures import sanitise_svg
from fab.render.artwork import load_picture
from fab.render.svg_shapes import flatten_svg
from problems import codes, refused

SQUARE = '<rect width="100" height="100"/>'


def svg(body, box='viewBox="0 0 100 100"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {box}>{body}</svg>".encode()


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def load(content):
    return load_picture(Upload("art", content), "logo")


DRAWINGS = {
    "shapes": '<rect x="5" y="5" width="40" height="25" rx="9" fill="red"/>'
    '<ellipse cx="70" cy="30" rx="25" ry="12" fill="#08f"/><polygon points="5,95 50,50 60,95"/>',
    "transforms": '<g transform="translate(50 10) rotate(30)" fill="teal"><g transform="skewX(20)">'
    '<rect width="30" height="50" transform="scale(-1 1)"/></g></g>',
    "strokes": '<g fill="none" stroke="navy" stroke-width="9"><path d="M10 40L30 15L50 40"/>'
    '<path d="M10 60Q30 99 50 60T90 60" stroke-linecap="round"/>'
    '<circle cx="37" cy="25" r="8" transform="scale(2 1)" stroke-width="5"/></g>',
    "rules": '<path d="M5 5h40v40h-40zM15 15h20v20h-20z" fill-rule="evenodd"/>'
    '<path d="M55 5h40v40h-40zM65 15h20v20h-20z"/><path d="M20 90a30 20 10 1 1 50 5z"/>',
    "styles": '<circle class="a" cx="30" cy="30" r="25"/><style>.a{fill:#c60}</style>'
    '<circle cx="70" cy="70" r="25" style="fill:green"/><g display="none">' + SQUARE + "</g>"
    '<rect width="50" height="99" visibility="hidden"/><mask id="m">' + SQUARE + "</mask>",
    "use": '<defs><rect id="r" width="20" height="30"/></defs>'
    '<symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="5"/></symbol>'
    '<use xlink:href="#r" x="9" y="5" fill="red" transform="rotate(9)"/>'
    '<use href="#s" x="45" y="45" width="50" height="50" fill="blue"/>',
    "clips": '<g transform="translate(20 10)" clip-path="url(#c)">' + SQUARE + "</g>"
    '<clipPath id="c"><circle cx="20" cy="40" r="25" transform="translate(10)"/></clipPath>'
    '<circle cx="100" cy="100" r="30" fill="red"/>',
    "opacity": '<rect width="100%" height="100%" fill="orange"/>'
    '<g opacity="0.5"><circle cx="50" cy="50" r="30" fill="blue" fill-opacity="0.8"/></g>',
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_an_svg_is_painted_as_librsvg_paints_it(need, name):
    content = svg(DRAWINGS[name])
    command = [need.program("rsvg-convert"), "-w", "200", "-b", "white"]
    rendered = subprocess.run(command, input=content, capture_output=True, check=True).stdout
    theirs = np.array(Image.open(io.BytesIO(rendered)).convert("RGB"), dtype=int)
    x, y = np.meshgrid(*[(np.arange(200) + 0.5) / 2] * 2)
    ours = np.full_like(theirs, 255)
    edges = np.zeros(x.shape, dtype=bool)
    for shape, colour in flatten_svg(sanitise_svg(content)):
        ours[shapely.contains_xy(shape, x, -y)] = list(bytes.fromhex(colour[1:]))
        edges |= shapely.contains_xy(shape.boundary.buffer(0.5), x, -y)
    assert (theirs < 200).any()
    assert np.abs(ours - theirs)[~edges].max() <= 4


def test_a_gradient_is_its_mean_colour():
    stops = '<stop stop-color="#200"/><stop offset="1" style="stop-color: #a00"/>'
    body = f'<linearGradient id="a">{stops}</linearGradient><radialGradient id="b" href="#a"/>'
    assert load(svg(f'{body}<circle r="50" fill="url(#b)"/>')).paint[0][1] == "#660000"


@pytest.mark.parametrize("colour", ["black", "yellow", "white"])
def test_one_colour_is_engraved_solid_and_fits_its_box(colour):
    art = load(svg(f'<ellipse cx="9" cy="7" rx="8" ry="4" fill="{colour}"/>', "")).fit(30, 10)
    assert art.engrave.bounds == pytest.approx((-10, -5, 10, 5), abs=0.02)
    assert art.engrave.area == pytest.approx(math.pi * 50, rel=0.005)


@given(st.floats(1, 100), st.floats(1, 100))
def test_a_fitted_picture_touches_its_circle(width, height):
    art = load(svg(f'<path d="M0 0H{width}L0 {height}Z"/>')).fit_circle(20)
    assert np.hypot(*shapely.get_coordinates(art.engrave).T).max() == pytest.approx(10, abs=0.05)


def eye(ground):
    """A yellow disc with a black pupil, up and to the right."""
    image = Image.new("RGBA", (300, 260), ground)
    ImageDraw.Draw(image).ellipse((50, 30, 250, 230), "gold")
    ImageDraw.Draw(image).ellipse((160, 80, 200, 120), "black")
    return png(image)


EYE = '<circle cx="50" cy="50" r="40" fill="gold"/><circle cx="62" cy="38" r="8"/>'


@pytest.mark.slow
@pytest.mark.parametrize(
    "content",
    [svg(EYE), svg('<rect width="100" height="100" fill="#fff"/>' + EYE), eye("white"), eye(0)],
    ids=["svg", "svg on white", "png on white", "clear png"],
)
def test_dark_is_solid_and_light_is_outlined(content):
    art = load(content)
    pupil = shapely.Point(0.15, 0.15).buffer(0.09)
    rim = shapely.Point(0, 0).buffer(0.491).exterior
    assert art.engrave.is_valid
    assert art.engrave.contains(pupil)
    assert art.engrave.intersection(rim).length > 0.95 * rim.length
    assert art.engrave.difference(pupil.buffer(0.02).union(rim.buffer(0.02))).is_empty
    gold = next(colour for shape, colour in art.paint[::-1] if shape.contains(shapely.Point(0, 0)))
    assert list(bytes.fromhex(gold[1:])) == pytest.approx([255, 215, 0], abs=12)
    assert load(content).engrave.wkb == art.engrave.wkb


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["1", "L", "P", "LA", "I;16"])
def test_every_kind_of_png_is_read(mode):
    pixels = np.full((40, 80), 255, dtype=np.uint8)
    pixels[10:30, 20:60] = 0 if mode == "1" else 40
    image = Image.fromarray(pixels.astype(np.uint16) * 257 if mode == "I;16" else pixels)
    assert load(png(image.convert(mode))).engrave.area == pytest.approx(0.5, rel=0.03)


def test_a_python_with_no_tracer_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "vtracer", None)
    with refused("no-tracer"):
        load(eye("white"))


def test_scripts_and_links_are_dropped_and_what_is_left_out_is_named(tmp_path):
    (tmp_path / "other.svg").write_bytes(svg('<circle id="c" r="90"/>'))
    other = (tmp_path / "other.svg").as_uri()
    body = (
        f'<script>alert(1)</script><image href="{other}" width="99" height="99"/>'
        f'<use href="{other}#c"/><text y="50">Hi</text><foreignObject>{SQUARE}</foreignObject>'
        f'<a href="{other}"><rect width="20" height="10"/></a>'
    )
    art = load(svg(body))
    assert art.engrave.area == pytest.approx(0.5)
    assert codes(art.warnings) == ["picture-partly-drawn"]
    assert codes(art.warnings[0].sequel) == ["bitmap-left-out", "text-left-out"]
    assert b"alert" not in sanitise_svg(svg(body)).content
    assert b"other" not in sanitise_svg(svg(body)).content


def test_an_entity_does_not_read_another_file(tmp_path):
    (tmp_path / "part.xml").write_text(SQUARE)
    doctype = f'<!DOCTYPE svg [<!ENTITY part SYSTEM "{(tmp_path / "part.xml").as_uri()}">]>'
    with refused("damaged-picture"):
        load(doctype.encode() + svg("&part;"))


DOUBLING = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 2 + "</g>" for n in range(40))
SCRIBBLE = " ".join(f"{n * 37 % 100},{n * n % 97}" for n in range(5000))
REFUSED = {
    "empty": (b"", "not-a-picture"),
    "jpeg": (b"\xff\xd8\xff\xe0<", "not-a-picture"),
    "page": (b"<html></html>", "not-a-picture"),
    "cut short": (svg(SQUARE)[:-3], "damaged-picture"),
    "half a png": (eye("white")[:300], "damaged-picture"),
    "no shapes": (svg(""), "empty-picture"),
    "white": (png(Image.new("RGB", (9, 9), "white")), "empty-picture"),
    "only text": (svg("<text>Hi</text>"), "empty-picture text-left-out"),
    "no size": (svg(SQUARE, 'viewBox="0 0 0 nan"'), "empty-view-box"),
    "bad path": (svg('<path d="M0 0L5 C"/>'), "unreadable-shape"),
    "endless": (svg('<path d="M0 0L1e999 5L3 9z"/>', ""), "unreadable-shape"),
    "loop": (svg('<g id="a"><use href="#a"/></g>'), "picture-too-intricate"),
    "doubling": (svg(f'<path id="g0" d="M0 0h1v1z"/>{DOUBLING}'), "picture-too-intricate"),
    "scribble": (svg(f'<polygon points="{SCRIBBLE}"/>'), "picture-too-intricate"),
    "tangle": (svg('<path d="M0 0L99 99"/>' * 200), "picture-too-intricate"),
    "long": (svg(SQUARE + " " * 2_000_000), "picture-too-large"),
    "large": (png(Image.new("1", (6000, 5000))), "picture-too-large"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_picture_is_refused_with_its_cause(name):
    content, cause = REFUSED[name]
    code, *sequel = cause.split()
    with refused(code, name="art") as found:
        load(content)
    assert (found[0].key, codes(found[0].sequel)) == ("logo", sequel)


@given(st.sampled_from(list(DRAWINGS.values())), st.data())
def test_a_damaged_svg_is_drawn_or_refused(body, data):
    at = data.draw(st.integers(0, len(body) - 1))
    slip = data.draw(st.sampled_from(["", "0", "-", "e9", "%", " ", "x", "(", "nan"]))
    try:
        art = load(svg(body[:at] + slip + body[at + 1 :]))
    except InputError as error:
        assert error.problems[0].key == "logo"
    else:
        assert art.engrave.is_valid
        assert max(np.abs(art.hull.bounds)) == pytest.approx(0.5)
