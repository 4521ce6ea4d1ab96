"""The errors and warnings about machines, parts and sheets."""

from fab.core.problem import Message

# Warnings

SHEET_BEYOND_REACH = Message(
    "sheet-beyond-reach",
    "the sheets are {width:.0f} x {height:.0f} mm, but the {machine} reaches only "
    "{bed_width:.0f} x {bed_height:.0f} mm: leave out `bed` unless yours is larger",
)
KERF_TOO_FINE = Message(
    "kerf-too-fine",
    "a kerf of {kerf:g} mm is finer than a laser cuts, so the joints will be loose: if you meant "
    "inches, write {remedy}",
)
OFF_GRAIN = Message(
    "off-grain",
    "the part {part:quoted} fits the sheet only when turned {degrees:.0f} degrees off the grain, "
    "so it will be weaker: use a larger `bed`, or stock whose `material.grain` runs the other way",
)
XTOOL_S1_ASSUMED = Message(
    "model-assumed",
    "xtool is taken to mean the xTool S1, whose bed is {width:.0f} x {height:.0f} mm: write your "
    "own model as `machine`, one of {models:list}",
)

# Machines

UNKNOWN_MACHINE = Message("unknown-machine", "{text:quoted} is not one of {machines:list}.")
UNKNOWN_MODEL = Message(
    "unknown-model",
    "{text:quoted} does not name a model that fab knows. Of that brand it knows {models:list}.",
)
OTHER_LASER = Message(
    "other-laser", "For any other laser, leave out `machine` and give its size as `bed`."
)
SAME_COLOUR = Message(
    "same-colour",
    "{keys:and} have one colour, so the laser cannot tell them apart: give each its own.",
)

# Parts

UNKNOWN_PART = Message(
    "unknown-part", "no part is called {name:quoted}. The parts are: {parts:list}"
)
OPEN_OUTLINE = Message(
    "open-outline",
    "the part {part:quoted} is not one piece with a closed outline: change this setting",
)
DOUBLE_CUT = Message(
    "double-cut", "the part {part:quoted} would be cut twice along one line: change this setting"
)
CROSSING_CUTS = Message(
    "crossing-cuts",
    "the part {part:quoted} has cuts that cross: change this setting to make room for them",
)
THIN_WEB = Message(
    "thin-web",
    "the part {part:quoted} has a web under {web:mm} wide, which would char or snap in "
    "{thickness:mm} stock: change this setting to leave more wood, or use thinner stock",
)
NARROWER_THAN_MILL = Message(
    "narrower-than-mill",
    "the part {part:quoted} has a hole or slot too narrow for a {mill:mm} end mill: use a smaller "
    "mill",
)
NARROWER_THAN_KERF = Message(
    "narrower-than-kerf",
    "the part {part:quoted} has a hole or slot narrower than the {kerf:mm} kerf: measure the kerf "
    "again with `fab coupon`",
)
SLIT_CUT_TWICE = Message(
    "double-cut",
    "the part {part:quoted} has a slit so near the width of the kerf that it would be cut twice: "
    "measure the kerf again with `fab coupon`",
)
PART_TOO_LARGE = Message(
    "part-too-large",
    "the part {part:quoted} is {width:.0f} x {height:.0f} mm, and the bed takes {bed_width:.0f} x "
    "{bed_height:.0f} mm within its margins: make the part smaller, or use a larger bed",
)
NO_PLACE_FOR_SEAM = Message(
    "no-place-for-seam",
    "the {part} does not fit in {bed_width:.0f} x {bed_height:.0f} mm, and has no sound place for "
    "a seam: use a larger bed or thinner stock, or make it smaller",
)
MARKS_OFF_PART = Message(
    "marks-off-part",
    "the part {part:quoted} has lettering or a line that runs off it: change this setting",
)

# Sheets

PART_OFF_BED = Message(
    "part-off-bed", "the part {part:quoted} leaves the bed on {sheet}: change the size of the bed"
)
PARTS_OVERLAP = Message(
    "parts-overlap",
    "the part {part:quoted} overlaps {other:quoted} on {sheet}: try another bed size",
)
PARTS_TOO_CLOSE = Message(
    "parts-too-close",
    "the part {part:quoted} would share a cut with {other:quoted} on {sheet}: try another bed size",
)
LINE_CUT_TWICE = Message(
    "double-cut", "a line on {sheet} would be burnt twice: try another bed size"
)
PART_NOT_FREED = Message(
    "part-not-freed",
    "the part {part:quoted} would not come free of {sheet} at its true size: try another bed size",
)
