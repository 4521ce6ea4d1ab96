"""Tells a picture's format from its first bytes."""

import re

BITMAPS = ("PNG", "JPEG", "WebP", "GIF")

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "AVIF": rb"....ftypavi[fs]",
    "HEIC": rb"....ftyp(he[iv][cxms]|m[is]f1)",
    "TIFF": rb"II\*\0|MM\0\*",
    "BMP": rb"BM....\0\0\0\0",
    "PDF": rb"%PDF",
    "EPS": rb"%!PS|\xc5\xd0\xd3\xc6",
    "Photoshop": rb"8BPS",
    "JPEG XL": rb"\xff\x0a|....JXL ",
    "ICO": rb"\0\0\x01\0",
    "SVGZ": rb"\x1f\x8b",
}


def identify_format(content: bytes) -> str | None:
    """Return the name of a binary picture format, or None for anything else, such as an SVG."""
    found = (name for name, start in _SIGNATURES.items() if re.match(start, content, re.DOTALL))
    return next(found, None)
