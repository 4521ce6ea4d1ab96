"""The errors in a picture's file, and the sentences that say what fab leaves out of it."""

from fab.core.problem import Message

NOT_A_PICTURE = Message(
    "not-a-picture", "the picture {name:quoted} is not an SVG or a PNG: save it as one of those"
)
TOO_MANY_PIXELS = Message(
    "picture-too-large",
    "the picture {name:quoted} has over {millions} million pixels: save it smaller",
)
SVG_TOO_LARGE = Message(
    "picture-too-large",
    "the picture {name:quoted} is an SVG of over {megabytes} MB: save it as a PNG",
)
DAMAGED_PNG = Message(
    "damaged-picture", "the picture {name:quoted} is a damaged PNG: save it again"
)
DAMAGED_SVG = Message(
    "damaged-picture",
    "the picture {name:quoted} is a damaged SVG, at its line {line}: save it again",
)
EMPTY_VIEW_BOX = Message(
    "empty-view-box", "the picture {name:quoted} has a viewBox with no size: save it again"
)
TOO_MANY_PARTS = Message(
    "picture-too-intricate",
    "the picture {name:quoted} has over {most:,} parts: simplify it, or save it as a PNG",
)

TEXT_LEFT_OUT = Message("text-left-out", "fab leaves out text (turn it into paths)")
BITMAP_LEFT_OUT = Message("bitmap-left-out", "fab leaves out a bitmap (name the PNG itself)")
EFFECTS_LEFT_OUT = Message(
    "effects-left-out", "fab leaves out masks, filters, patterns or arrowheads (save it as a PNG)"
)
