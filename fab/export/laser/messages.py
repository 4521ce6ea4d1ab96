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
