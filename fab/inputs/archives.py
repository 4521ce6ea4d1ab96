"""Reads and writes zip archives, such as .xlsx and .3mf files."""

import io
import zipfile
from collections.abc import Mapping

from fab.core.errors import InputError
from fab.core.sources import Source
from fab.inputs import messages


def is_zip(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def unpack(content: bytes, path: Source, limit: int) -> dict[str, bytes]:
    """Read the members of an archive that unpacks to at most `limit` bytes."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) <= limit:
                return {name: archive.read(name) for name in archive.namelist()}
    except Exception:  # zipfile, zlib, bz2 and lzma each have their own
        raise InputError(messages.DAMAGED_ARCHIVE(), file=path) from None
    raise InputError(messages.ARCHIVE_TOO_LARGE(megabytes=limit // 10**6), file=path)


def pack(members: Mapping[str, bytes]) -> bytes:
    """Write an archive with no dates in it, so that its bytes never change."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
