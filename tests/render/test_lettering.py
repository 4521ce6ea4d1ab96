import numpy as np
import pytest
import shapely
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.sbixStrike import Strike
from hypothesis import given
from hypothesis import strategies as st

from fab.geometry.flat import polygons
from fab.inputs.config.fields import label as label_field
from fab.inputs.files import DATA
from fab.render.contours import fill_contours
from fab.render.text import writing_systems
from fab.render.text.lettering import Typeface, reads_upside_down, to_outlines
from problems import codes, refused

FACE = Typeface()


def width(shape):
    return shape.bounds[2] - shape.bounds[0]


@pytest.mark.parametrize("letter", "HO8gëΩЖ&")
def test_a_glyph_has_the_area_that_fonttools_finds(letter):
    font = TTFont(DATA / "fonts" / "FiraSans-Bold.ttf")
    glyphs = font.getGlyphSet()
    pen = AreaPen(glyphs)
    glyphs[font.getBestCmap()[ord(letter)]].draw(pen)
    scale = 10 / font["glyf"]["H"].yMax
    assert FACE.line(letter, 10).area == pytest.approx(abs(pen.value) * scale**2, rel=0.005)


@pytest.mark.parametrize("space", "\u00a0\u202f")
def test_a_no_break_space_is_drawn_as_a_space_and_ends_no_line(space):
    assert FACE.line(f"1{space}000").equals(FACE.line("1 000"))
    assert len(FACE.blocks(f"1{space}000 points")) == 2


@pytest.mark.parametrize(
    "words",
    [["Perdu !"], ["Gagne", "50 %"], ["« Oui »", "ou", "non ?"], ["Win", "€5"], ["a", ":b"]],
)
def test_a_sign_stays_on_the_line_of_its_word(words):
    assert writing_systems.split_words(f" {' '.join(words)} ") == words


def test_size_is_the_height_of_a_capital():
    assert FACE.line("H", 12).bounds[1::2] == pytest.approx((-6, 6))


def test_pairs_are_kerned():
    assert (
        width(FACE.line("HTAH"))
        < width(FACE.line("HTHAH")) - (width(FACE.line("HHH")) - width(FACE.line("HH"))) - 0.03
    )


def test_overlapping_contours_leave_no_gap():
    square = np.array([(0, 0), (2, 0), (2, 2), (0, 2), (0, 0)], dtype=float)
    assert fill_contours([square, square + 1]).area == 7
    assert fill_contours([square * 3, square[::-1] + 1]).area == 32


def test_arabic_letters_join():
    assert len(polygons(FACE.line("سلم"))) == 1


def test_the_fallback_font_fills_in():
    assert len(polygons(FACE.line("H★"))) == 2


def test_a_users_font_comes_first(tmp_path):
    own = Typeface(DATA / "fonts" / "DejaVuSans-Bold.ttf")
    assert width(own.line("Hello")) > 1.05 * width(FACE.line("Hello"))
    (tmp_path / "bad.ttf").write_text("not a font")
    with refused("unreadable-font"):
        Typeface(tmp_path / "bad.ttf").line("Hello")


@pytest.mark.parametrize(
    ("label", "code", "font"),
    [
        ("抹茶", "missing-glyph", "Noto Sans SC, TC or JP"),
        ("इनाम", "missing-glyph", "Noto Sans Devanagari"),
        ("선물", "missing-glyph", "Noto Sans KR"),
        ("\u200b", "nothing-to-draw", None),
    ],
)
def test_what_cannot_be_drawn_is_refused_by_name(label, code, font):
    with refused(code, label=label) as found:
        FACE.line(label, key="title")
    assert (found[0].key, found[0].values.get("font")) == ("title", font)


def test_text_wraps_to_fill_its_box():
    one, two = (FACE.fit("Lose a Spin", 40, 30, lines=lines) for lines in (1, 2))
    assert two.size > 1.4 * one.size
    for fitted in (one, two):
        assert fitted.shape.is_valid
        assert np.all(np.abs(fitted.shape.bounds) <= np.array([20, 15, 20, 15]) + 1e-9)
    with refused("label-too-small", label="Lose a Spin"):
        FACE.fit("Lose a Spin", 10, 30)


def test_only_numbers_that_turn_into_others_are_underlined():
    assert [n for n in range(70) if reads_upside_down(str(n))] == [6, 9, 66, 68]
    assert [len(polygons(FACE.numeral(n))) for n in "689"] == [2, 1, 2]


def rows(block):
    """The bottom and top of each band of ink, from the lowest."""
    bands = shapely.union_all(
        [shapely.box(0, p.bounds[1], 1, p.bounds[3]) for p in polygons(block)]
    )
    return sorted(band.bounds[1::2] for band in polygons(bands))


def test_a_typed_break_is_drawn_but_the_label_is_one_line():
    text = label_field.read("HE \r\n\n HEFT LIFT")
    (block,) = FACE.blocks(text)
    assert len(rows(block)) == 2
    assert width(block) == pytest.approx(width(FACE.line("HEFT LIFT")))
    assert text == "HE HEFT LIFT"
    assert label_field.write(text) == "HE\nHEFT LIFT"
    assert len(rows(FACE.fit(text, 100, 100).shape)) == 1


@given(st.text("gjpyçịạ", min_size=1, max_size=4), st.text("ẪỄÅÁỆl", min_size=1, max_size=4))
def test_accents_keep_clear_of_the_line_above(above, below):
    (block,) = FACE.blocks(f"{above}\n{below}")
    heights = sum(np.ptp(FACE.line(row).bounds[1::2]) for row in (above, below))
    assert np.ptp(block.bounds[1::2]) > heights + 0.1


@given(st.lists(st.sampled_from(["שלום", "خصم", "10%", "3.5", "abc", "-", "٢٥", "!"]), min_size=1))
def test_the_order_is_that_of_another_bidi_implementation(words):
    from bidi import get_display  # in Rust; fab uses the one in Python

    text = " ".join(words)
    seen = writing_systems.visual_order(list(text), writing_systems.is_right_to_left(text))
    assert "".join(text[index] for index, _ in seen) == get_display(text)


@pytest.mark.parametrize("word", ["خصم", "הנחה"])
def test_digits_stand_to_the_left_of_a_leftward_word_and_read_rightward(word):
    line, digits = FACE.line(f"{word} 17"), FACE.line("17")
    moved = shapely.affinity.translate(digits, line.bounds[0] - digits.bounds[0])
    assert moved.difference(line).area < 1e-6
    assert line.area == pytest.approx(digits.area + FACE.line(word).area)


@pytest.mark.parametrize("emoji", ["🍕", "😀", "👩‍🚀", "👍🏽", "❤️", "1️⃣", "🇬🇧"])
def test_an_emoji_is_one_drawing_with_no_font_named(emoji):
    drawn = FACE.line(emoji)
    assert 1.1 < width(drawn) < 1.8
    assert drawn.equals(Typeface(DATA / "fonts" / "NotoEmoji-Bold.ttf").line(emoji))


def font_of_one_box(path, character, side):
    """With a side of 0 the glyph has no outline, and the font a table of bitmaps."""
    pen = TTGlyphPen(None)
    if side:
        pen.moveTo((0, 0))
        for corner in ((0, side), (side, side), (side, 0)):
            pen.lineTo(corner)
        pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "box"])
    builder.setupCharacterMap({ord(character): "box"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "box": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (0, 0), "box": (1000, 0)})
    builder.setupHorizontalHeader()
    builder.setupPost()
    if not side:
        builder.font["sbix"] = newTable("sbix")
        builder.font["sbix"].strikes = {64: Strike(ppem=64)}
    builder.save(path)
    return path


def test_each_letter_comes_from_the_first_font_that_has_it(tmp_path):
    boxes = [("抹", 700), ("茶", 350), ("抹", 70)]
    fonts = [font_of_one_box(tmp_path / f"{side}.ttf", letter, side) for letter, side in boxes]
    assert Typeface(fonts).line("抹茶").area == pytest.approx(1 + 0.25)
    assert not Typeface(fonts).warnings


def test_a_font_of_colour_bitmaps_is_named_as_such(tmp_path):
    colour = Typeface(font_of_one_box(tmp_path / "Colour.ttf", "🍕", 0))
    assert codes(colour.warnings) == ["colour-font"]
    assert colour.line("🍕").equals(FACE.line("🍕"))
    with refused("missing-glyph", name="Colour.ttf"):
        colour.line("茶")


def test_scored_outlines_are_every_edge_closed():
    letters = FACE.line("Bo8")
    lines = to_outlines(letters)
    assert lines.length == pytest.approx(letters.length)
    assert [line.is_closed for line in lines.geoms] == [True] * 8
