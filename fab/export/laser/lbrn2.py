"""Writes a sheet as a LightBurn project, in mm with y up. It sets no power and no speed.

The format has no published description. This follows files that LightBurn 1.7 saved.
"""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fab.core.wording import N_, _, pgettext
from fab.export.laser.machines import Profile
from fab.export.laser.sheet import Circle, OpenPath, Path, Sheet, Toolpaths

# A layer's index fixes its colour in LightBurn: black, blue and red. They run in this order.
_ENGRAVE, _SCORE, _CUT = range(3)
_NOTE = N_(
    "Set each layer's speed and power for your laser and stock: this file gives none. Score only "
    "marks the surface. The kerf is already in the drawing, so leave the kerf offset at 0."
)


def write_sheet(sheet: Sheet, profile: Profile) -> bytes:
    project = Element(
        "LightBurnProject",
        AppVersion="1.7.08",
        FormatVersion="1",
        MaterialHeight="0",
        MirrorX="False",
        MirrorY="False",
    )
    # Shared cuts are safe only in the order and the direction in which they are written.
    may_reorder = int(not sheet.shares_cuts)
    _add_values(
        SubElement(project, "UIPrefs"),
        Optimize_ByLayer=0,  # its place in the list of what to sort by
        Optimize_InnerToOuter=may_reorder,
        Optimize_ReduceTravel=may_reorder,
        Optimize_AllowReverse=may_reorder,
    )
    for priority, index in enumerate(sorted(dict(_shapes(sheet.toolpaths)))):
        name, kind = _name_and_kind(index)
        layer = SubElement(project, "CutSetting", type=kind)
        _add_values(layer, index=index, name=name, priority=priority)
    for group in (group for run in sheet.runs for group in run):
        if shapes := _shapes(group):
            children = SubElement(_add_shape(project, Type="Group"), "Children")
            for index, paths in shapes:
                _add_paths(children, index, paths)
    SubElement(project, "Notes", ShowOnLoad="1", Notes=_(_NOTE))
    indent(project, "")
    return bytes(tostring(project, "UTF-8", xml_declaration=True)) + b"\n"


def _name_and_kind(layer: int) -> tuple[str, str]:
    return {
        _ENGRAVE: (pgettext("a laser's layer", "Engrave"), "Scan"),
        _SCORE: (pgettext("a laser's layer", "Score"), "Cut"),
        _CUT: (pgettext("a laser's layer", "Cut"), "Cut"),
    }[layer]


def _shapes(group: Toolpaths) -> list[tuple[int, Sequence[Path]]]:
    """Return each shape's layer and paths. An engraving is one shape with its holes."""
    return [
        *((_ENGRAVE, rings) for rings in group.fills),
        *((_SCORE, [line]) for line in group.scores),
        *((_CUT, [line]) for line in group.cuts),
    ]


def _add_values(parent: Element, **values: object) -> None:
    for name, value in values.items():
        SubElement(parent, name, Value=str(value))


def _add_shape(parent: Element, x: float = 0, y: float = 0, **attributes: str) -> Element:
    shape = SubElement(parent, "Shape", attributes)
    SubElement(shape, "XForm").text = f"1 0 0 1 {x:.4f} {y:.4f}"
    return shape


def _add_paths(parent: Element, layer: int, paths: Sequence[Path]) -> None:
    """Add each circle as a shape, and the other paths together as one."""
    vertices: list[str] = []
    lines: list[str] = []
    for path in paths:
        if isinstance(path, Circle):
            radius = f"{path.radius:.4f}"
            _add_shape(
                parent, *path.centre, Type="Ellipse", CutIndex=str(layer), Rx=radius, Ry=radius
            )
            continue
        first, points = len(vertices), path.points if isinstance(path, OpenPath) else path
        # `c0x1c1x1` says that a vertex has no control points.
        vertices += [f"V{x:.3f} {y:.3f}c0x1c1x1" for x, y in points.tolist()]
        last = len(vertices) - 1
        lines += [f"L{start} {start + 1}" for start in range(first, last)]
        if not isinstance(path, OpenPath):
            lines.append(f"L{last} {first}")
    if vertices:
        shape = _add_shape(parent, Type="Path", CutIndex=str(layer))
        SubElement(shape, "VertList").text = "".join(vertices)
        SubElement(shape, "PrimList").text = "".join(lines)
