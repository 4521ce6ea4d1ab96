"""The errors and warnings about fonts and lettering."""

from fab.core.problem import Message

UNREADABLE_FONT = Message("unreadable-font", "fab cannot read this font: name a .ttf or .otf file")
COLOUR_FONT = Message(
    "colour-font",
    "the font {name:quoted} has colour bitmaps and no outlines, so it is not used: fab draws "
    "emoji with its own outline font.",
)
FONT_NOT_USED = Message(
    "colour-font", "The font {name:quoted} has colour bitmaps and no outlines, so it is not used."
)
NOTHING_TO_DRAW = Message(
    "nothing-to-draw", "the label {label:quoted} has nothing to draw: write some text"
)
MISSING_GLYPH = Message(
    "missing-glyph",
    "the label {label:quoted} needs the glyph {glyph:quoted} (U+{code_point:04X}), which the font "
    "lacks: name a font file that has it, like `font: MyFont.ttf`",
    form="the label {label:quoted} needs the glyph {glyph:quoted} (U+{code_point:04X}), which the "
    "font lacks: choose a font file that has it under `font`",
)
FREE_FONT = Message("free-font", "{font} has it, free from fonts.google.com")
LABEL_TOO_SMALL = Message(
    "label-too-small",
    "the label {label:quoted} would be {height:.1f} mm high, too small to read (under "
    "{least:number} mm): shorten it, or make the part larger",
)
