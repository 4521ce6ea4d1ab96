"""What a picture may not do: open a file, take for ever, mislead, or say where it was taken."""

import io
import zipfile

import numpy as np
import pypdf
import pytest
import resvg_py
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from fab import api
from fab.app.save_design import save_design
from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.inputs.pictures.errors import PictureError
from fab.inputs.pictures.metadata import strip_metadata
from fab.inputs.pictures.reading import read_picture
from fab.render.pictures import svg_drawing
from picture_files import SQUARE, data_link, load, saved, svg
from problems import codes, refused

SIZE = 'width="99" height="99"'
FILTERED = f'<filter id="f">{{}}</filter><rect {SIZE} fill="#0001" filter="url(#f)"/>'
LINKS = {
    "image": f'<image href="FILE" {SIZE}/>',
    "xlink": f'<image xlink:href=" FILE" {SIZE}/>',
    "both": f'<image href="#no" xlink:href="FILE" {SIZE}/>',
    "feImage": FILTERED.format('<feImage href="FILE"/>'),
    "pattern": f'<pattern id="p" {SIZE}><image href="FILE" {SIZE}/></pattern>'
    f'<rect {SIZE} fill="url(#p)"/>',
}


def has_red(image):
    red, green, _, alpha = np.asarray(image.convert("RGBA"), dtype=int).T
    return bool(((red - green > 200) & (alpha > 200)).any())


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize("name", LINKS)
def test_no_other_file_is_opened(tmp_path, name, nested):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "other.png")
    content = svg(LINKS[name].replace("FILE", str(tmp_path / "other.png")))
    if name in ("image", "feImage", "pattern"):
        assert has_red(Image.open(io.BytesIO(resvg_py.svg_to_bytes(content.decode()))))
    if nested:
        content = svg(f'<image href="{data_link(content, "svg+xml")}" {SIZE}/>')
    picture = read_picture(content)
    assert not has_red(svg_drawing.draw_svg(picture, (0, 0, 100, 100), (50, 50)))
    assert name == "both" or [each.code for each in picture.findings.left_out] == ["link-left-out"]


@pytest.mark.parametrize("element", ['<image href="#a" width="99" height="99"/>', "feImage"])
def test_an_id_is_not_taken_for_a_file(tmp_path, monkeypatch, element):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "#a", "PNG")
    monkeypatch.chdir(tmp_path)
    body = FILTERED.format('<feImage href="#a"/>') if element == "feImage" else element
    picture = read_picture(svg(f'<title id="a"/>{body}'))
    assert not picture.root.xpath("//@href")
    assert not has_red(svg_drawing.draw_svg(picture, (0, 0, 100, 100), (50, 50)))


def test_an_entity_does_not_read_another_file(tmp_path):
    (tmp_path / "part.xml").write_text(SQUARE)
    doctype = f'<!DOCTYPE svg [<!ENTITY part SYSTEM "{(tmp_path / "part.xml").as_uri()}">]>'
    with refused("damaged-picture"):
        load(doctype.encode() + svg("&part;"))


def test_what_is_left_out_or_replaced_is_named():
    body = (
        '<script>alert(1)</script><use href="other.svg#c"/><foreignObject/><set to="1"/>'
        '<text y="50" font-family="Comic Sans MS, serif">Hi שלום</text>'
        '<text y="80" font-family="DejaVu Sans">Hi</text><text display="none">猫</text>'
        "<switch><g/><text>Unseen</text></switch>"
    )
    font, part = load(svg(body)).warnings
    assert (font.code, font.values["font"]) == ("picture-font-replaced", "Comic Sans MS")
    assert codes(part.sequel) == ["link-left-out", "html-left-out", "animation-left-out"]


def styled(style, more=""):
    return svg(f'<rect {SIZE} style="{style}" {more}/>')


def sheet(rules, body=SQUARE):
    return svg(f"<style>{rules}</style>{body}")


UNSUPPORTED = {
    "color-mix(": styled("fill:color-mix(in srgb, red, blue)"),
    "rgb(from": styled("fill:rgb(from red b g r)"),
    "CanvasText": styled("fill:CanvasText"),
    "calc(": styled("stroke-width:calc(1px + 2px)"),
    "2vw": styled("", 'x="2vw"'),
    "circle(": styled("clip-path:circle(40%)"),
    "rotateY(": styled("transform:rotateY(30deg)"),
    "rotate: 9deg": styled("rotate:9deg"),
    "direction: rtl": svg('<g direction="rtl"><text>Hi</text></g>'),
    "transform-box": styled("transform-box:fill-box", 'transform="scale(.5)"'),
    "pathLength": styled("stroke:red;stroke-dasharray:1", 'pathLength="9"'),
    "non-scaling": styled("stroke:red;vector-effect:non-scaling-stroke", 'transform="scale(2)"'),
    "@media (min-width": sheet("@media (min-width: 9px){rect{fill:red}}"),
    "@supports": sheet("@supports (fill:red){rect{fill:red}}"),
    "rect{": sheet("svg{rect{fill:red}}"),
    "rect:dir": sheet("rect:dir(ltr){fill:red}"),
    "var() inside": svg('<path id="a" fill="var(--c)"/><use href="#a" style="--c:red"/>'),
}


@pytest.mark.parametrize("feature", UNSUPPORTED)
def test_what_resvg_would_draw_wrongly_is_refused_by_name(feature):
    with refused("unsupported-in-picture") as found:
        load(UNSUPPORTED[feature])
    assert found[0].values["feature"].startswith(feature)


@pytest.mark.parametrize(
    ("style", "more"),
    [
        ("direction:rtl;text-transform:uppercase", ""),
        ("stroke:red;vector-effect:non-scaling-stroke", 'transform="matrix(1 0 0 1 5 5)"'),
    ],
)
def test_a_style_that_changes_nothing_is_not_refused(style, more):
    assert read_picture(styled(style, more)).root.find("rect") is not None


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("HEIC", b"\0\0\0\x18ftypheic\0\0\0\0"),
        ("AVIF", b"\0\0\0\x1cftypavif\0\0\0\0"),
        ("PDF", b"%PDF-1.7\n<<"),
        ("TIFF", saved(Image.new("L", (4, 4)), "TIFF")),
        ("BMP", saved(Image.new("L", (4, 4)), "BMP")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_named(kind, content):
    with refused("not-a-picture", format=kind):
        load(content)


DOUBLING = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 2 + "</g>" for n in range(40))
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
VARIABLES = "".join(f"--v{n + 1}:var(--v{n}) var(--v{n});" for n in range(40))
GRADED = Image.linear_gradient("L")
REFUSED = {
    "empty": (b"", "not-a-picture"),
    "page": (b"<html></html>", "not-a-picture"),
    "cut short": (svg(SQUARE)[:-3], "damaged-picture"),
    **{
        f"half a {kind}": (saved(GRADED, kind)[:-150], "damaged-picture")
        for kind in ("PNG", "JPEG", "WEBP")
    },
    "bad bitmap": (svg('<image href="data:image/png;base64,AAAA"/>'), "damaged-picture"),
    "control code": (styled(r"font-family:a\1"), "damaged-picture"),
    "embedded text": (
        svg(f'<image href="{data_link(svg("<text>Hi</text>"), "svg+xml")}"/>'),
        "damaged-picture",
    ),
    "no shapes": (svg(""), "empty-picture"),
    "white": (saved(Image.new("RGB", (9, 9), "white")), "empty-picture"),
    "only a link": (svg('<image href="cat.png"/>'), "empty-picture link-left-out"),
    "no glyph": (svg('<text y="50">猫</text>'), "picture-glyph-missing"),
    "no size": (svg(SQUARE, 'viewBox="0 0 0 nan"'), "empty-view-box"),
    "loop": (svg('<g id="a"><use href="#a"/></g>'), "picture-too-intricate"),
    "doubling": (svg(f'<path id="g0" d="M0 0h1v1z"/>{DOUBLING}'), "picture-too-intricate"),
    "entities": (
        f'<!DOCTYPE svg [<!ENTITY e0 "ha">{ENTITIES}]>'.encode() + svg("<text>&e10;</text>"),
        "damaged-picture",
    ),
    "variables": (styled(f"--v0:1;{VARIABLES}fill:var(--v40)"), "picture-too-intricate"),
    "selector": (
        sheet("a " + "g " * 12 + "{fill:red}", "<g>" * 60 + "</g>" * 60),
        "picture-too-intricate",
    ),
    "filters": (svg(FILTERED.format("<feOffset/>" * 400)), "picture-too-intricate"),
    "octaves": (
        svg(FILTERED.format('<feTurbulence numOctaves="99999"/>')),
        "picture-too-intricate",
    ),
    "parts": (svg("<g/>" * 10_001), "picture-too-intricate"),
    "long": (svg(SQUARE + " " * 2_000_000), "picture-too-large"),
    "large": (saved(Image.new("1", (6000, 5000))), "picture-too-large"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_picture_is_refused_with_its_cause(name):
    content, cause = REFUSED[name]
    code, *sequel = cause.split()
    with refused(code, name="art") as found:
        load(content)
    assert (found[0].key, codes(found[0].sequel)) == ("logo", sequel)


def test_a_huge_page_is_no_more_work():
    content = svg('<circle cx="50%" cy="50%" r="40%"/>', 'width="900000" height="900000"')
    assert load(content).engrave.area == pytest.approx(np.pi / 4, rel=0.005)


@pytest.mark.slow
def test_a_drawing_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(svg_drawing, "_SECONDS", 0.3)
    monkeypatch.setattr(svg_drawing, "_SECONDS_PER_MEGAPIXEL", 0)
    with refused("picture-too-intricate"):
        load(svg(FILTERED.format('<feMorphology operator="dilate" radius="50"/>')))


SOUND = (
    '<style>@media screen{g>.a:not(b){--k:oklch(.5 .1 20);fill:var(--k,red);font:9px/1 "A",b}}'
    '</style><g style="transform:rotate(9deg);filter:blur(1px)"><rect class="a" x="9%" width="50" '
    f'height="40" fill="rgb(1 2 3)"/><image href="{data_link(saved(Image.new("1", (1, 1))))}"/></g>'
)
SLIPS = st.sampled_from(["", "0", "-", "e999", "%", " ", "x", "(", ")", "nan", "{", ",", "\\", ":"])


def damage(data):
    at = data.draw(st.integers(0, len(SOUND) - 1))
    return svg(SOUND[:at] + data.draw(SLIPS) + SOUND[at + 1 :])


@settings(max_examples=400)
@given(st.data())
def test_a_damaged_svg_is_read_or_refused(data):
    try:
        assert not read_picture(damage(data)).root.xpath("//style | //@class")
    except PictureError as error:
        assert error.message(name="art", **error.values).message


@pytest.mark.slow
@settings(max_examples=10)
@given(st.data())
def test_a_damaged_svg_is_drawn_or_refused(data):
    try:
        art = load(damage(data))
    except InputError as error:
        assert error.problems[0].key == "logo"
    else:
        assert art.engrave.is_valid
        assert max(np.abs(art.hull.bounds)) == pytest.approx(0.5)


def photo(kind):
    image = Image.new("RGB", (60, 40), "navy")
    image.paste("red", (0, 0, 20, 20))
    exif = Image.Exif()
    exif[274] = 6
    exif.get_ifd(0x8825)[18] = "Elm Street"
    return saved(image, kind, exif=exif, xmp=b"Elm Street", comment=b"Elm Street", progressive=True)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_copy_has_the_same_pixels_and_no_place(kind):
    original = photo(kind)
    copy = strip_metadata(original)
    assert b"Elm" in original and b"Elm" not in copy
    assert dict(Image.open(io.BytesIO(copy)).getexif()) == {274: 6}
    assert read_picture(copy) == read_picture(original)
    assert read_picture(copy).size == (40, 60)
    assert strip_metadata(copy) == copy
    embedded = [svg(f'<image href="{data_link(each)}"/>') for each in (original, copy)]
    assert strip_metadata(embedded[0]) == embedded[1]


def test_a_saved_design_has_no_place():
    config = {"logo": Upload("me.jpg", photo("JPEG") + b"Elm Street")}
    with zipfile.ZipFile(io.BytesIO(save_design("wheel", config, []).content)) as design:
        assert b"Elm" not in design.read("me.jpg")
        assert read_picture(design.read("me.jpg")) == read_picture(photo("JPEG"))


@pytest.mark.slow
def test_paper_has_no_place_and_a_drawing_is_sharp_on_it():
    drawing = Upload("a.svg", svg('<circle cx="50" cy="50" r="40" fill="#c0206080"/>'))
    sectors = [{"picture": Upload("me.jpg", photo("JPEG"))}, {"picture": drawing}]
    files = api.build("wheel", {"sectors": sectors, "card": True}).files
    assert not [name for name, content in files.items() if b"Elm" in content]
    images = pypdf.PdfReader(io.BytesIO(files["spinner.pdf"])).pages[0].images
    small, large = sorted((each.image for each in images), key=lambda image: image.width)
    assert small.size == (40, 60) and not small.getexif()
    assert large.width > 600
    assert large.getpixel((300, 300)) == pytest.approx((0xC0, 0x20, 0x60, 0x80), abs=2)


@pytest.mark.slow
def test_a_calibration_folder_has_no_place():
    pictures = [Upload(f"{kind}.{kind}", photo(kind)) for kind in ("jpeg", "webp")]
    files = api.build("fairdie", {"pictures": pictures, "calibrate": True}).files
    assert {"inputs/1.jpeg", "inputs/2.webp"} <= set(files)
    assert not [name for name, content in files.items() if b"Elm Street" in content]
