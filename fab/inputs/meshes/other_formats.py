"""Names the files that people take for a model, but that fab cannot read."""

import re
from typing import NamedTuple

from fab.core.problem import Message, Problem
from fab.inputs.meshes import messages

SIGNATURE_BYTES = 1000  # at a file's start, within which a signature lies


class _Format(NamedTuple):
    name: str
    message: Message
    suffixes: str
    signature: bytes | None = None


# Of several in one archive, the first here is named.
_FORMATS = (
    _Format("STEP", messages.OTHER_FORMAT, "step stp", rb"\s*ISO-10303-21"),
    _Format("IGES", messages.OTHER_FORMAT, "iges igs"),
    _Format("FBX", messages.OTHER_FORMAT, "fbx", rb"Kaydara FBX|; FBX"),
    _Format("AMF", messages.OTHER_FORMAT, "amf", rb"<\?xml[^>]*>\s*<amf"),
    _Format("USD", messages.OTHER_FORMAT, "usd usda usdc usdz", rb"PXR-USDC|#usda"),
    _Format("VRML", messages.OTHER_FORMAT, "wrl vrml", rb"#VRML"),
    _Format("X3D", messages.OTHER_FORMAT, "x3d"),
    _Format("DXF", messages.OTHER_FORMAT, "dxf"),
    _Format("DWG", messages.OTHER_FORMAT, "dwg"),
    _Format("3DS", messages.OTHER_FORMAT, "3ds"),
    _Format("OpenCTM", messages.OTHER_FORMAT, "ctm", rb"OCTM"),
    _Format("Draco", messages.OTHER_FORMAT, "drc", rb"DRACO"),
    _Format("Blender", messages.PROGRAM_FILE, "blend blend1", rb"BLENDER[-_\d]"),
    _Format("OpenSCAD", messages.PROGRAM_FILE, "scad"),
    _Format("Fusion", messages.PROGRAM_FILE, "f3d f3z"),
    _Format("FreeCAD", messages.PROGRAM_FILE, "fcstd"),
    _Format("SketchUp", messages.PROGRAM_FILE, "skp"),
    _Format("SolidWorks", messages.PROGRAM_FILE, "sldprt sldasm"),
    _Format("Inventor", messages.PROGRAM_FILE, "ipt iam"),
    _Format("Rhino", messages.PROGRAM_FILE, "3dm"),
    _Format("Lychee Slicer", messages.PROGRAM_FILE, "lys"),
    _Format("Chitubox", messages.PROGRAM_FILE, "chitubox"),
    _Format("G-code", messages.SLICED, "gcode gco bgcode gx ufp", rb"GCDE|(;.*\n+)+[GM]\d+\s"),
    _Format("resin layers", messages.RESIN_LAYERS, "ctb cbddlp goo photon pwmx sl1 sl1s"),
    _Format("point cloud", messages.POINT_CLOUD, "xyz pcd e57"),
    _Format("archive", messages.OTHER_ARCHIVE, "rar 7z tar gz tgz bz2 xz", rb"Rar!|7z\xbc\xaf"),
    _Format(
        "picture",
        messages.PICTURE,
        "png jpg jpeg gif webp bmp tif tiff heic avif svg",
        rb"\x89PNG|\xff\xd8\xff|GIF8|(?s:RIFF....WEBP)",
    ),
    _Format("PDF", messages.DOCUMENT, "pdf", rb"%PDF"),
    _Format("web page", messages.WEB_PAGE, "html htm", rb"(?i)\s*<(!doctype html|html)"),
)


def identify_by_suffix(*suffixes: str) -> Problem | None:
    """Return the error for a file that ends in one of these, if it is a known format."""
    for known in _FORMATS:
        if set(suffixes) & set(known.suffixes.split()):
            return known.message(format=known.name)
    return None


def identify_by_content(content: bytes) -> Problem | None:
    """Return the error for a file that starts as one that fab cannot read does."""
    for known in _FORMATS:
        if known.signature and re.match(known.signature, content[:SIGNATURE_BYTES]):
            return known.message(format=known.name)
    return None
