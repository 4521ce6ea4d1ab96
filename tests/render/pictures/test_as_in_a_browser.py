"""Pictures as fab draws them, against Chromium's drawing of the same bytes."""

import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageCms
from scipy import ndimage

from fab.inputs.files import DATA
from fab.inputs.pictures.reading import read_picture
from fab.inputs.pictures.svg import Svg
from fab.render.pictures.svg_drawing import draw_svg
from picture_files import SQUARE, data_link, saved, svg

SIDE = 200
DRAW = """async ([link, side]) => {
    const image = new Image();
    image.src = link;
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), {width: side, height: side});
    canvas.getContext("2d").drawImage(image, 0, 0, side, side);
    return canvas.toDataURL();
}"""


def flag():
    image = Image.new("RGB", (SIDE, SIDE), (40, 90, 200))
    image.paste((220, 60, 40), (0, 0, 120, 64))
    return image


def turned(orientation):
    exif = Image.Exif()
    exif[274] = orientation
    return exif


def swapped_profile():
    """sRGB with its red and blue primaries exchanged."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")


def stripes(colours):
    return "".join(
        f'<rect y="{10 * n}" width="100" height="10" style="fill:gold;fill:{colour}"/>'
        for n, colour in enumerate(colours)
    )


DISC = '<circle cx="50" cy="50" r="35"'
BOXES = (
    '<g class="a"><rect id="i" width="30" height="30"/><rect x="35" width="30" height="30"/>'
    '<rect x="70" width="30" height="30" data-k="on off" style="fill:teal"/></g>'
    '<circle class="b" cx="50" cy="70" r="25" fill="grey"/>'
)
STOPS = '<stop stop-color="red"/><stop offset="1" style="stop-color:hsl(220deg 80% 40% / .5)"/>'
DRAWINGS = {
    "transforms": '<g transform="translate(50 10) rotate(30)" fill="teal"><g transform="skewX(20)">'
    '<rect width="30" height="50" transform="scale(-1 1)"/></g></g>',
    "css transforms": '<rect width="30" height="20" style="transform:translateX(40px) '
    'rotate(.1turn)"/><rect x="30" y="60" width="40" height="20" fill="red" '
    'style="transform:scale(.5,1);transform-origin:50% 50%"/>',
    "rules": '<path d="M5 5h40v40h-40zM15 15h20v20h-20z" fill-rule="evenodd"/>'
    '<path d="M55 5h40v40h-40zM65 15h20v20h-20z"/><path d="M20 90a30 20 10 1 1 50 5z"/>',
    "opacity": f'{DISC}/><g opacity="50%"><rect width="60%" height="60%" fill="orange"/>'
    '<rect x="30" y="30" width="60" height="60" fill="blue" fill-opacity="0.8"/></g>',
    "blending": f'{DISC} fill="cyan"/>'
    '<rect width="50" height="90" fill="yellow" style="mix-blend-mode:multiply"/>',
    "selectors": "<style>.a rect{fill:red} #i{fill:blue} rect:nth-child(2){stroke:lime;"
    "stroke-width:9} [data-k~=off]{fill:pink!important} g~:not(rect){fill:navy} "
    f"circle:hover{{fill:red}}</style>{BOXES}",
    "newer selectors": "<style>:is(.a,.z)>:last-of-type{opacity:.3} g:has(#i){FILL:Purple}"
    f":where(.b){{fill:green}}</style>{BOXES}",
    "media": "<style>@media print{rect{fill:red}} @media screen{.b{fill:blue}}"
    f"@media (prefers-color-scheme: dark){{*{{fill:white}}}}</style>{BOXES}",
    "variables": "<style>:root{--k:200 30 90;--w:6px} .a{--c:rgb(var(--k));fill:blue}"
    "#i{fill:var(--c)} .b{fill:var(--no,orange);stroke:#000;stroke-width:var(--w)}"
    f"#i+rect{{fill:var(--no)}}</style>{BOXES}",
    "css geometry": '<circle style="cx:30px;cy:30px;r:20px"/><rect y="60" width="5" height="2em" '
    'style="width:50%"/><path style="d:path(\'M60 5h30v40z\')"/>',
    "colours": stripes(
        [
            *("rebeccapurple", "rgb(10 200 90 / 50%)", "hsl(120deg 50% 30%)", "hwb(20 10% 20%)"),
            *("#f008", "transparent", "currentcolor", "nonsense", "initial", "unset"),
        ]
    ),
    "wide colours": stripes(
        [
            *("color(display-p3 .2 .6 .9)", "oklch(70% .15 30)", "oklab(.5 -.1 .1)"),
            *("lab(50% 40 -30)", "lch(60 50 140)", "color(srgb-linear .2 .5 .1)"),
            *("color(display-p3 0 1 0)", "color(rec2020 1 1 1)", "color(xyz .3 .2 .1)"),
        ]
    ),
    "draw.io": "<style>@supports (color: light-dark(#000, #fff)){svg{--bg:light-dark(gold,red)}}"
    f'</style>{DISC} stroke-width="9" style="fill:var(--bg,blue);stroke:light-dark(#000,#fff)"/>'
    '<switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/>'
    f"{SQUARE}</switch>",
    "paint order": f'{DISC} stroke="red" stroke-width="24" paint-order="stroke"/>',
    "use": '<defs><rect id="r" width="20" height="30"/></defs>'
    '<symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="5"/></symbol>'
    '<use xlink:href="#r" x="9" y="5" fill="red" transform="rotate(9)"/>'
    '<use href="#s" x="45" y="45" width="50" height="50" fill="blue"/>',
    "hidden": f'{DISC} fill="red"/><g style="display:none">{SQUARE}</g><rect width="50" '
    f'height="99" visibility="hidden"/><switch><g systemLanguage="xx">{SQUARE}</g></switch>',
    "masks": f'<mask id="m">{DISC} fill="#fff"/><rect width="50" height="50" fill="#555"/></mask>'
    '<rect width="100" height="100" fill="green" style="mask:url(\'#m\')"/>',
    "clips": f'<g clip-path="url(#c)">{SQUARE}</g><clipPath id="c" '
    'clipPathUnits="objectBoundingBox"><circle cx=".4" cy=".5" r=".3"/></clipPath>',
    "patterns": '<pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse">'
    f'<rect width="10" height="20" fill="navy"/></pattern>{DISC} fill="url(#p)"/>',
    "gradients": f'<linearGradient id="a">{STOPS}</linearGradient><radialGradient id="b" '
    f'href="#a"/><rect width="100" height="30" fill="url(#a)"/>{DISC} fill="url(#b)"/>',
    "dashes": '<path d="M10 20H90V80H10" fill="none" stroke="#000" stroke-width="8" '
    'stroke-linecap="round" style="stroke-dasharray:10px, 16px;stroke-dashoffset:4"/>',
    "markers": '<marker id="k" orient="auto" refY="1.5" overflow="visible"><path d="M0 0L3 1.5L0 '
    '3z" fill="context-stroke"/></marker><path d="M20 20L70 30L40 70" fill="none" stroke="red" '
    'stroke-width="6" style="marker:url(#k)"/>',
    "filters": '<filter id="f"><feColorMatrix type="hueRotate" values="90"/><feOffset dx="5"/>'
    f'</filter>{DISC} fill="red" filter="url(#f)"/>',
    "bitmap": f'<image x="9" width="80" height="80" href="{data_link(saved(flag(), "WEBP"))}"/>',
    "turned bitmap": '<image width="100" height="100" '
    f'href="{data_link(saved(flag(), "JPEG", exif=turned(6)), "jpeg")}"/>',
    "embedded svg": '<image width="80" height="80" href="'
    + data_link(svg(DISC + ' fill="oklch(.6 .1 200)"/>'), "svg+xml")
    + '"/>',
}
FONT = base64.b64encode((DATA / "fonts" / "FiraSans-Bold.ttf").read_bytes()).decode()
PICTURES = {name: svg(body) for name, body in DRAWINGS.items()} | {
    "text": svg(
        f"<style>@font-face{{font-family:F;src:url(data:font/ttf;base64,{FONT})}}"
        "text{font:40px/1 F;text-rendering:geometricPrecision}</style>"
        '<text x="50" y="60" text-anchor="middle">H<!-- -->'
        '<tspan fill="red" dy="9">é</tspan>Y</text>'
    ),
    "page styles": svg(
        f"{DISC}/>", 'viewBox="0 0 100 100" fill="red" style="background:gold;opacity:.5"'
    ),
    "page clip": svg(
        f'<clipPath id="c">{DISC}/></clipPath>{SQUARE}',
        'width="100" height="100" clip-path="url(#c)" '
        'style="transform:scale(.5,1);filter:invert(.2)"',
    ),
    "page size": svg(SQUARE + f'{DISC} fill="red"/>', 'width="1in" height="1in"'),
    "page shape": svg(f"{DISC}/>", 'width="200" height="200" viewBox="10 20 90 50"'),
    **{f"jpeg {n}": saved(flag(), "JPEG", exif=turned(n)) for n in range(1, 9)},
    "png turned": saved(flag(), exif=turned(6)),
    "png profile": saved(flag(), icc_profile=swapped_profile()),
    "jpeg profile": saved(flag(), "JPEG", icc_profile=swapped_profile()),
    "cmyk": saved(flag().convert("CMYK"), "JPEG"),
    "16 bits": saved(Image.fromarray(np.asarray(flag())[..., 0].astype(np.uint16) * 257)),
    "clear palette": saved(flag().quantize(2), transparency=0),
    **{
        f"moving {kind}": saved(flag(), kind, save_all=True, append_images=[flag().rotate(90)])
        for kind in ("PNG", "WEBP", "GIF")
    },
}


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    yield page
    page.close()


def on_grey(image):
    ground = Image.new("RGBA", image.size, "#ccc")
    return np.asarray(Image.alpha_composite(ground, image.convert("RGBA")), dtype=int)


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_drawn_as_chromium_draws_it(page, name):
    picture = read_picture(PICTURES[name])
    is_svg = isinstance(picture, Svg)
    ours = on_grey(draw_svg(picture, (0, 0, *picture.size), (SIDE, SIDE)) if is_svg else picture)
    link = page.evaluate(DRAW, [data_link(PICTURES[name], "svg+xml" if is_svg else "png"), SIDE])
    theirs = on_grey(Image.open(io.BytesIO(base64.b64decode(link.partition(",")[2]))))
    assert np.ptp(theirs[..., :3], axis=(0, 1)).max() > 50
    # The two smooth edges differently, so only a patch of two by two pixels counts.
    assert ndimage.minimum_filter(np.abs(ours - theirs).max(axis=2), 2).max() <= 12
