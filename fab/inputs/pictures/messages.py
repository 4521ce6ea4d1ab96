"""The errors in a picture's file, and the sentences that say what fab leaves out of it."""

from fab.core.problem import Message

NOT_A_PICTURE = Message(
    "not-a-picture",
    "the picture {name:quoted} is not an SVG, PNG, JPEG, WebP or GIF: save it as one of those",
)
OTHER_FORMAT = Message(
    "not-a-picture",
    "the picture {name:quoted} is in {format} format, which fab cannot read: save it as an SVG, "
    "a PNG or a JPEG",
)
TOO_MANY_PIXELS = Message(
    "picture-too-large",
    "the picture {name:quoted} has over {millions} million pixels: save it smaller",
)
SVG_TOO_LARGE = Message(
    "picture-too-large",
    "the picture {name:quoted} is an SVG of over {megabytes} MB: save it as a PNG",
)
DAMAGED_PICTURE = Message(
    "damaged-picture", "the picture {name:quoted} is a damaged {format}: save it again"
)
DAMAGED_SVG = Message(
    "damaged-picture",
    "the picture {name:quoted} is a damaged SVG, at its line {line}: save it again",
)
UNREADABLE_EMBEDDED = Message(
    "damaged-picture",
    "the picture {name:quoted} holds another that fab cannot read: save the whole as a PNG",
)
EMPTY_VIEW_BOX = Message(
    "empty-view-box", "the picture {name:quoted} has a viewBox with no size: save it again"
)
TOO_MANY_PARTS = Message(
    "picture-too-intricate",
    "the picture {name:quoted} has over {most:,} parts: simplify it, or save it as a PNG",
)
TOO_INTRICATE = Message(
    "picture-too-intricate",
    "the picture {name:quoted} is too intricate: simplify it, or save it as a PNG",
)
UNSUPPORTED = Message(
    "unsupported-in-picture",
    "the picture {name:quoted} uses {feature:quoted}, which fab cannot draw as a browser does: "
    "save it as a PNG",
)

LINK_LEFT_OUT = Message("link-left-out", "fab opens no file that it links to (embed that file)")
HTML_LEFT_OUT = Message("html-left-out", "fab leaves out the web page in it (save it as a PNG)")
ANIMATION_LEFT_OUT = Message(
    "animation-left-out", "fab leaves out its animation (save the moment that you want as a PNG)"
)
