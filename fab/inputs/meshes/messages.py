"""The errors and warnings about a mesh file."""

from fab.core.problem import Message

# The file

UNREADABLE = Message(
    "unreadable-mesh", "fab finds no triangles that it can use here: export the die as STL or 3MF"
)
CUT_SHORT = Message(
    "damaged-mesh", "this file is cut short or damaged: download or export the die again"
)
NOT_UNDERSTOOD = Message(
    "unreadable-mesh", "fab could not read this {format} file: export the die as STL or 3MF"
)
BAD_OBJ_LINE = Message(
    "bad-obj-line", "{text:quoted} is not a vertex or a face of known vertices: export it again"
)
NO_MODELS = Message("no-models", "this zip archive holds no model in a format that fab reads")
HOLDS_OTHER_FORMAT = Message(
    "other-format", "Unpack it, open its {format} file, and export the die as STL or 3MF"
)
TOO_MANY_MODELS = Message(
    "too-many-models",
    "this zip archive holds over {most} models, the limit: unpack it, and give one of them",
)
SEVERAL_MODELS = Message(
    "still-zipped", "this zip archive holds {count} models: unpack it, and give one die's file"
)
SLICER_MODIFIERS = Message(
    "slicer-modifiers",
    "this slicer project holds cut-outs or modifiers, which only the slicer can apply: export the "
    "die from it as STL",
)
TOO_MANY_OBJECTS = Message(
    "several-bodies", "this holds over {most:,} objects, the limit: export fewer dice at a time"
)

# Formats that fab cannot read

OTHER_FORMAT = Message(
    "other-format",
    "fab cannot read {format} files: open this one in a slicer or a modelling program, and export "
    "the die as STL or 3MF",
)
PROGRAM_FILE = Message(
    "other-format",
    "fab cannot read the files of {format}: open this one there, and export the die as STL or 3MF",
)
UNKNOWN_FORMAT = Message(
    "other-format", "fab cannot read {suffix:quoted} files: export the die as STL or 3MF"
)
SLICED = Message(
    "other-format",
    "this is a sliced file of {format} for a printer, not a model: give the STL or 3MF file that "
    "it was sliced from",
)
RESIN_LAYERS = Message(
    "other-format",
    "this is a sliced file of resin layers for a printer, not a model: give the STL or 3MF file "
    "that it was sliced from",
)
POINT_CLOUD = Message(
    "other-format",
    "this is a point cloud, with no surface: make a mesh of it in your scanning program, and "
    "export that as STL or 3MF",
)
OTHER_ARCHIVE = Message(
    "other-format", "this is an archive, but not a zip: unpack it, and give a model from it"
)
PICTURE = Message(
    "other-format", "this is a picture, not a 3D model: give the die's STL or 3MF file"
)
DOCUMENT = Message(
    "other-format", "this is a {format}, not a 3D model: download the die's STL or 3MF file"
)
WEB_PAGE = Message(
    "other-format", "this is a web page, not a 3D model: download the die's STL or 3MF file"
)
GLTF_EXTENSION = Message(
    "other-format",
    "this glTF model uses {feature}, which fab cannot read: export it without that, or as STL",
)
SEPARATE_BUFFER = Message(
    "separate-buffer",
    "this glTF model keeps its shape in {name:quoted}, and fab opens no file that a model names: "
    "put both files in one zip archive, or export the die as GLB",
)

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
SCALE_TO_METRES = Message(
    "scale-mesh",
    "It looks drawn in millimetres and saved as metres: scale it by {factor} in your slicer or CAD "
    "program, or export it as STL",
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
IF_IN_MILLIMETRES = Message(
    "size-in-other-unit", "Drawn in millimetres and saved as metres, it would be {size:.3g} mm"
)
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
STACKED_OBJECTS = Message(
    "stacked-objects",
    "separate objects stand in one place here, and pass through each other. If they are several "
    "dice, move them apart; if they are one, export it as STL",
)
SUPPORTS = Message(
    "has-supports",
    "thin parts stand far out from this die, as print supports do: give the model without "
    "supports. If they belong to the die, join them to it in your modelling program",
)
NOT_DICE = Message(
    "not-dice-left-out",
    "fab left out {count} flat or thin bodies, which look like a base, a label or supports",
    singular="fab left out 1 flat or thin body, which looks like a base, a label or a support",
)
LEFT_OUT = Message("die-left-out", "So it has no verdict")
SPECKS = Message(
    "specks-left-out", "fab left out loose specks that stand apart from the die: {count}"
)
TANGLED = Message(
    "tangled-mesh",
    "this mesh's parts are tangled, so its volume cannot be known. Repair it in your modelling "
    "program or slicer, and export it again",
)
