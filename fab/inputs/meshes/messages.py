"""The errors and warnings about a mesh file."""

from fab.core.problem import Message

# The file

UNREADABLE = Message(
    "unreadable-mesh", "fab finds no sound triangles here: export the die again as STL, OBJ or 3MF"
)
CUT_SHORT = Message(
    "damaged-mesh", "this file is cut short or damaged: export the die again as STL, OBJ or 3MF"
)
BAD_OBJ_LINE = Message(
    "bad-obj-line", "{text:quoted} is not a vertex or a face of known vertices: export it again"
)
STILL_ZIPPED = Message("still-zipped", "this is a zip archive: unpack it, and give one die's file")
SLICER_MODIFIERS = Message(
    "slicer-modifiers",
    "this slicer project holds cut-outs or modifiers, which only the slicer can apply: export the "
    "die from it as STL",
)
TOO_MANY_OBJECTS = Message("several-bodies", "this holds several bodies: export the die alone")

# Any mesh

FLAT = Message("no-volume", "this mesh is flat: export a solid die")
TWISTED = Message(
    "twisted-mesh",
    "this mesh is twisted, so that it has no inside and its volume cannot be known. Repair it in "
    "your modelling program or slicer, and export it again",
)
WRONG_SIZE = Message(
    "wrong-mesh-size",
    "this die is {across:g} mm across, and fab takes {smallest:g} to {largest:g} mm",
)

# A blank die

TOO_FINE_FOR_A_BLANK = Message(
    "too-many-triangles",
    "over {most:,} triangles make too many faces for a die: export the blank, with flat faces, "
    "sharp edges and no numbers",
)
TOO_MANY_FACES = Message(
    "too-many-faces",
    "this has more than {most} faces, the limit: export the blank, with flat faces, sharp edges "
    "and no numbers",
)
TOO_FEW_TRIANGLES = Message(
    "open-mesh", "this mesh is not closed: it has too few triangles to hold a volume"
)
OPEN_EDGES = Message(
    "open-mesh",
    "this mesh is not closed: {edges} edges border holes. Repair it in your modelling program or "
    "slicer, and export it again",
)
DOUBLED_FACES = Message(
    "doubled-faces", "this mesh has doubled faces, or bodies that touch: export one solid"
)
HOLLOW = Message(
    "hollow-mesh", "this mesh is hollow, with one body inside another: export it solid"
)
SEPARATE_BODIES = Message(
    "several-bodies", "this mesh has {bodies} separate bodies: export the die alone"
)
TUNNEL = Message("not-convex", "this mesh has a hole right through it: export a convex die")
SCALE_IT = Message(
    "scale-mesh", "Scale it in your slicer or CAD program, and export it in millimetres"
)
SCALE_FROM_METRES = Message(
    "scale-mesh",
    "It looks drawn in metres: scale it by {factor} in your slicer or CAD program, and export it "
    "in millimetres",
)
SCALE_FROM_INCHES = Message(
    "scale-mesh",
    "It looks drawn in inches or centimetres: scale it by {factor} or 10 in your slicer or CAD "
    "program, and export it in millimetres",
)

# A finished die

TOO_MANY_TRIANGLES = Message(
    "too-many-triangles",
    "this has over {most:,} triangles, the limit: simplify it in your slicer or modelling program",
)
IF_IN_METRES = Message("size-in-other-unit", "Drawn in metres, it would be {size:.3g} mm")
IF_IN_CENTIMETRES = Message("size-in-other-unit", "Drawn in centimetres, it would be {size:.3g} mm")
IF_IN_INCHES = Message("size-in-other-unit", "Drawn in inches, it would be {size:.3g} mm")
GIVE_SIZE = Message("give-size", "Give its true `size`, such as 16 mm")
FLAT_OR_OPEN = Message(
    "no-volume", "this mesh is flat, or not closed, and has no volume: export a solid die"
)
LARGE_HOLES = Message(
    "open-mesh",
    "this mesh is not closed: with {count:,} holes in {share} of its surface, its volume cannot "
    "be known. Repair it in your modelling program or slicer, and export it again",
    singular="this mesh is not closed: with 1 hole in {share} of its surface, its volume cannot "
    "be known. Repair it in your modelling program or slicer, and export it again",
)
HOLES_FILLED = Message(
    "holes-filled",
    "the mesh is not closed: fab mended {count:,} holes, {share} of its surface. Your slicer may "
    "mend it in another way",
    singular="the mesh is not closed: fab mended 1 hole, {share} of its surface. Your slicer may "
    "mend it in another way",
)
TOO_MANY_SHELLS = Message(
    "too-many-shells", "this mesh is in over {most:,} pieces, the limit: join them"
)
SEALED_PART = Message(
    "sealed-part",
    "a separate part lies sealed inside the die, and fab took it as the same material. If it is a "
    "weight, or is left out, the die is loaded in a way that fab cannot see",
)
INSIDE_OUT = Message(
    "part-inside-out",
    "a part of the mesh is inside out, and fab took it as solid. If it is meant as a cut-out, "
    "subtract it in your modelling program",
)
PARTS_OVERLAP = Message(
    "parts-overlap",
    "parts of the mesh overlap, and fab took them as one solid. If an inner part is meant as a "
    "hollow, subtract it in your modelling program",
)
NO_THICKNESS = Message(
    "no-volume",
    "this mesh has walls of no thickness, and so no volume. Repair it in your modelling program "
    "or slicer, and export it again",
)
SEVERAL_DICE = Message(
    "several-bodies",
    "this mesh holds several separate bodies, and fab judges one die at a time. Split it into "
    "objects in your slicer, and export one die alone, put together if it is in parts",
)
SPECKS = Message(
    "specks-left-out", "fab left out loose specks that stand apart from the die: {count}"
)
TANGLED = Message(
    "tangled-mesh",
    "this mesh's parts are tangled, so its volume cannot be known. Repair it in your modelling "
    "program or slicer, and export it again",
)
