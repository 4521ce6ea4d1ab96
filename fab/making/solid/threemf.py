"""3MF files, coloured in the standard's way and in the slicers' own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from xml.sax.saxutils import escape, quoteattr

from fab.geometry.mesh import Mesh
from fab.reading.archives import pack

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_CONTENT_TYPES = (
    '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" '
    'ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>'
)
_RELATIONSHIPS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
    '<Relationship Target="/3D/3dmodel.model" Id="model" '
    'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>'
)
_PAINT_ATTRIBUTE = {"prusa": "slic3rpe:mmu_segmentation", "bambu": "paint_color"}


@dataclass(frozen=True)
class Filament:
    """A named colour, and the extruder, from 1 to 15, that prints it."""

    name: str
    colour: str
    extruder: int

    @property
    def paint_code(self) -> str:
        return ("4", "8")[self.extruder - 1] if self.extruder < 3 else f"{self.extruder - 3:X}C"


def three_mf_bytes(
    mesh: Mesh,
    name: str,
    filaments: Sequence[Filament] = (),
    triangle_filaments: Sequence[int] = (),
    slicer: Literal["prusa", "bambu"] = "prusa",
) -> bytes:
    """One object. To colour it, give each triangle an index into `filaments`.

    The `bambu` form has an attribute outside the standard, which strict readers reject.
    """
    paint, materials, default = [""] * len(mesh.triangles), "", ""
    if filaments:
        paint = [
            f' pid="2" p1="{index}" {_PAINT_ATTRIBUTE[slicer]}="{filaments[index].paint_code}"'
            for index in triangle_filaments
        ]
        bases = (f'<base name={quoteattr(f.name)} displaycolor="{f.colour}"/>' for f in filaments)
        materials = f'<basematerials id="2">{"".join(bases)}</basematerials>'
        default = ' pid="2" pindex="0"'
    lines = [
        '<model unit="millimeter" xml:lang="en-US" '
        'xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" '
        'xmlns:slic3rpe="http://schemas.slic3r.org/3mf/2017/06">',
        f'<metadata name="Title">{escape(name)}</metadata>',
        f"<resources>{materials}",
        f'<object id="1" type="model" name={quoteattr(name)}{default}><mesh><vertices>',
        *(f'<vertex x="{x:.9g}" y="{y:.9g}" z="{z:.9g}"/>' for x, y, z in mesh.vertices.tolist()),
        "</vertices><triangles>",
        *(
            f'<triangle v1="{a}" v2="{b}" v3="{c}"{painted}/>'
            for (a, b, c), painted in zip(mesh.triangles.tolist(), paint, strict=True)
        ),
        '</triangles></mesh></object></resources><build><item objectid="1"/></build></model>',
    ]
    members = {
        "[Content_Types].xml": _CONTENT_TYPES,
        "_rels/.rels": _RELATIONSHIPS,
        "3D/3dmodel.model": "\n".join(lines),
    }
    return pack({path: (_XML + text).encode() for path, text in members.items()})
