"""Takes EXIF data, such as where a photo was taken, out of a picture that fab copies.

The compressed pixels are left as they are, so the copy gives the same files as the original.
"""

import base64
import binascii
import re
import warnings
import zlib
from io import BytesIO

from PIL import ExifTags, Image

from fab.inputs.pictures.bitmaps import DECODING_ERRORS
from fab.inputs.pictures.formats import identify_format

_EXIF_HEADER = b"Exif\0\0"
_PNG_KEPT = b"IHDR PLTE tRNS IDAT IEND iCCP sRGB gAMA cHRM cICP sBIT pHYs acTL fcTL fdAT"
_WEBP_KEPT = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP")
_WEBP_HAS_EXIF, _WEBP_HAS_XMP = 8, 4
# Of a JPEG's comments and application segments, these say how to read its colours.
_JPEG_KEPT = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd8\xff]")
_EMBEDDED = re.compile(rb"(data:[\w/+.;=-]{0,80};base64,)((?:[\w+/=\s]|&#\w+;)++)")


def strip_metadata(content: bytes) -> bytes:
    """Return a picture with only its rotation left of its EXIF data. Other files are unchanged.

    A photo in a format that fab cannot read, and so cannot clean, comes back empty.
    """
    match identify_format(content):
        case "JPEG":
            return _strip_jpeg(content, _rotation_only(content))
        case "PNG":
            return _strip_png(content, _rotation_only(content))
        case "WebP":
            return _strip_webp(content, _rotation_only(content))
        case "HEIC" | "AVIF" | "TIFF" | "JPEG XL":
            return b""
        case None if b"<svg" in content:
            return _EMBEDDED.sub(_strip_embedded, content)
    return content


def _rotation_only(content: bytes) -> bytes:
    """Return EXIF data that holds only the picture's orientation, or nothing if it is upright."""
    try:
        with warnings.catch_warnings(action="ignore"):
            orientation = Image.open(BytesIO(content)).getexif().get(ExifTags.Base.Orientation)
    except (*DECODING_ERRORS, Image.DecompressionBombError):
        return b""
    if orientation is None or orientation not in range(2, 9):
        return b""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = int(orientation)
    return exif.tobytes().removeprefix(_EXIF_HEADER)


def _strip_jpeg(content: bytes, exif: bytes) -> bytes:
    kept, at = [content[:2]], 2
    if exif:
        body = _EXIF_HEADER + exif
        kept.append(b"\xff\xe1" + (len(body) + 2).to_bytes(2) + body)
    while marker := _JPEG_MARKER.search(content, at):
        start, kind = marker.start(), marker[0][1]
        kept.append(content[at:start])
        if kind == 0xD9:  # the end, after which phones put further pictures and videos
            return b"".join([*kept, marker[0]])
        at = start + 2 + int.from_bytes(content[start + 2 : start + 4])
        is_metadata = 0xE0 <= kind <= 0xEF or kind == 0xFE
        if not is_metadata or content.startswith(_JPEG_KEPT, start + 4):
            kept.append(content[start:at])
    return b"".join([*kept, content[at:]])


def _strip_png(content: bytes, exif: bytes) -> bytes:
    kept, at, known = [content[:8]], 8, _PNG_KEPT.split()
    while at < len(content):
        kind, end = content[at + 4 : at + 8], at + 12 + int.from_bytes(content[at : at + 4])
        if kind in known:
            kept.append(content[at:end])
        if kind == b"IHDR" and exif:
            chunk = b"eXIf" + exif
            kept.append(len(exif).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4))
        at = end
    return b"".join(kept)


def _strip_webp(content: bytes, exif: bytes) -> bytes:
    body, at = bytearray(b"WEBP"), 12
    while at < len(content):
        size = int.from_bytes(content[at + 4 : at + 8], "little")
        chunk = bytearray(content[at : at + 8 + size + size % 2])
        at += len(chunk)
        if chunk.startswith(b"VP8X") and len(chunk) > 8:
            chunk[8] &= ~(_WEBP_HAS_EXIF | _WEBP_HAS_XMP)
            chunk[8] |= _WEBP_HAS_EXIF if exif else 0
        if chunk.startswith(_WEBP_KEPT):
            body += chunk
    if exif:
        body += b"EXIF" + len(exif).to_bytes(4, "little") + exif
    return b"RIFF" + len(body).to_bytes(4, "little") + body


def _strip_embedded(link: re.Match[bytes]) -> bytes:
    try:
        picture = base64.b64decode(re.sub(rb"&#\w+;", b"", link[2]) + b"==")
    except binascii.Error:
        return link[0]
    stripped = strip_metadata(picture)
    return link[0] if stripped == picture else link[1] + base64.b64encode(stripped)
