"""The errors and warnings in drawing a user's picture."""

from fab.core.problem import Message

CANNOT_OPEN = Message("cannot-open-picture", "{path:quoted}: {reason}")
TOO_INTRICATE = Message(
    "picture-too-intricate",
    "the picture {name:quoted} is too intricate: simplify it, or save it as a PNG",
)
UNREADABLE_SHAPE = Message(
    "unreadable-shape",
    "the picture {name:quoted} has a shape that fab cannot read: save it again, or as a PNG",
)
NO_TRACER = Message(
    "no-tracer",
    "the picture {name:quoted} needs vtracer, which this Python lacks: use an SVG, or an older "
    "Python",
)
EMPTY_PICTURE = Message(
    "empty-picture", "the picture {name:quoted} has nothing to draw: choose another"
)
ALL_LEFT_OUT = Message("empty-picture", "the picture {name:quoted} has nothing that fab can draw")
PART_LEFT_OUT = Message("picture-partly-drawn", "part of the picture {name:quoted} is not drawn")
