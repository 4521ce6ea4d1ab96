"""The PDF, as Poppler reads it back."""

import io
import subprocess

import numpy as np
import pytest
import shapely
from PIL import Image

from fab.core.errors import InputError
from fab.export.paper.printout import Printout
from fab.export.paper.sizes import FOOT, MARGIN
from fab.geometry.flat import rectangle

PER_MM = 5


@pytest.fixture(autouse=True)
def poppler(need):
    need.program("pdftoppm")


def pixels(pdf):
    command = ["pdftoppm", "-r", str(25.4 * PER_MM), "-png", "-singlefile", "-"]
    png = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))[::-1].astype(int)


def extent(pdf, colour):
    """The bounds and area of one colour, in the printable area's millimetres."""
    up, across = np.nonzero(np.abs(pixels(pdf) - colour).sum(axis=2) < 120)
    bounds = np.array([across.min(), up.min(), across.max() + 1, up.max() + 1]) / PER_MM
    return bounds - (MARGIN, MARGIN + FOOT) * 2, len(up) / PER_MM**2


def page(paper="A4", **how):
    printout = Printout(paper, "Test")
    printout.new_page(**how)
    return printout


@pytest.mark.parametrize(
    ("paper", "landscape", "size"), [("A4", False, (297, 210)), ("Letter", True, (215.9, 279.4))]
)
@pytest.mark.slow
def test_a_shape_is_placed_turned_and_clipped_at_true_size(paper, landscape, size):
    printout = page(paper, landscape=landscape)
    with printout.placed((60, 80), 90), printout.clipped(shapely.box(-50, -50, 10, 50)):
        printout.fill(rectangle(80, 40).difference(rectangle(10, 10)), "#ff0000")
    pdf = printout.pdf()
    assert np.divide(pixels(pdf).shape[:2], PER_MM) == pytest.approx(size, abs=0.3)
    bounds, area = extent(pdf, (255, 0, 0))
    assert bounds == pytest.approx((40, 40, 80, 90), abs=0.5)
    assert area == pytest.approx(50 * 40 - 100, rel=0.03)
    assert b"/PrintScaling /None" in pdf


def test_a_picture_keeps_its_clear_half():
    picture, png = Image.new("RGBA", (40, 40), (0, 0, 255, 0)), io.BytesIO()
    picture.paste((0, 0, 255, 255), (0, 0, 40, 20))
    picture.save(png, "PNG")
    printout = page()
    printout.image(png.getvalue(), (10, 10, 50, 30))
    assert extent(printout.pdf(), (0, 0, 255))[0] == pytest.approx((10, 20, 50, 30), abs=0.5)


@pytest.mark.slow
@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("text", ["HEH", "HΞH", "HꓔH"])
def test_capitals_have_the_size_asked_for_in_any_font(text, bold):
    printout = page()
    printout.text(text, (100, 50), 20, align="centre", bold=bold, colour="#ff0000")
    (left, bottom, right, top), _ = extent(printout.pdf(), (255, 0, 0))
    assert ((left + right) / 2, bottom, top) == pytest.approx((100, 50, 70), abs=0.6)


@pytest.mark.slow
def test_a_paragraph_keeps_to_its_width_and_stays_text():
    words = "Roll (both) dice \\ <b>twice</b> & add them up. " * 4

    def made():
        printout = page()
        printout.paragraph(words, (20, 200), 70, 4, colour="#ff0000")
        return printout.pdf()

    (left, _, right, _), _ = extent(made(), (255, 0, 0))
    assert 20 <= left < 80 < right <= 90.2
    read = subprocess.run(["pdftotext", "-", "-"], input=made(), capture_output=True).stdout
    assert words.strip() in " ".join(read.decode().split())
    assert made() == made()


def test_a_letter_that_no_font_has_is_refused():
    with pytest.raises(InputError) as caught:
        page().text("\U00013000", (0, 0))
    assert caught.value.problems[0].key == "font"
