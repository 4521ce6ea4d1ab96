"""The errors and warnings in drawing a user's picture."""

from fab.core.problem import Message

CANNOT_OPEN = Message("cannot-open-picture", "{path:quoted}: {reason}")
UNREADABLE_SHAPE = Message(
    "unreadable-shape",
    "the picture {name:quoted} has a shape that fab cannot read: save it again, or as a PNG",
)
MISSING_GLYPH = Message(
    "picture-glyph-missing",
    "the picture {name:quoted} has the text {letters:quoted}, which fab's fonts lack: turn its "
    "text into paths, or save it as a PNG",
)
EMPTY_PICTURE = Message(
    "empty-picture", "the picture {name:quoted} has nothing to draw: choose another"
)
ALL_LEFT_OUT = Message("empty-picture", "the picture {name:quoted} has nothing that fab can draw")
PART_LEFT_OUT = Message("picture-partly-drawn", "part of the picture {name:quoted} is not drawn")
FONT_REPLACED = Message(
    "picture-font-replaced",
    "the text in the picture {name:quoted} is drawn in Fira Sans Bold, in place of {font:quoted}. "
    "To keep its font, turn the text into paths.",
)
DETAIL_LOST = Message(
    "picture-simplified",
    "the picture {name:quoted} is too busy to engrave as it is, so its finest detail is left out.",
)
