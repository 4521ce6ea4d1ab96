"""The errors in a die's shape."""

from fab.core.problem import Message

NO_VOLUME = Message("no-volume", "the mesh encloses no volume; give a closed solid")
TOO_MANY_FACES = Message(
    "too-many-faces",
    "the shape has more than {most} faces, which is the limit; give the blank solid, with flat "
    "faces and sharp edges",
)
NOT_CONVEX = Message(
    "not-convex",
    "the shape has hollows, and a die must be convex; give the blank solid, without pips or "
    "numerals",
)
UNCLEAN_EDGES = Message(
    "unclean-edges",
    "the shape's faces do not meet in clean edges: some are slivers, or slightly curved; give the "
    "blank solid, with flat faces and sharp edges",
)
