"""Writes zips whose bytes depend only on their files, and which unpack on any drive."""

import re
import stat
import sys
import zipfile
from collections.abc import Collection
from pathlib import Path

# Windows allows a path 260 characters. This leaves half for the folder that it is unpacked in.
LONGEST_PATH = 130
_FORBIDDEN_ON_FAT = re.compile(r'[<>:"\\|?*]|[. ](/|$)')
_DATE = (2020, 1, 1, 0, 0, 0)
_UNIX = 3


def list_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def add_file(
    archive: zipfile.ZipFile, name: str, content: bytes, mode: int = 0o644, compress: bool = True
) -> None:
    entry = zipfile.ZipInfo(name, _DATE)
    entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | mode) << 16
    archive.writestr(entry, content, zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED)


def write_archive(folder: Path, programs: Collection[Path], target: Path) -> None:
    """Zip the folder under its own name. Only `programs` are marked as runnable."""
    files = {file.relative_to(folder.parent).as_posix(): file for file in list_files(folder)}
    if unfit := find_unfit_names(files):
        sys.exit(f"These would not unpack on Windows or a memory stick: {', '.join(unfit)}")
    with zipfile.ZipFile(target, "w") as archive:
        for name, file in files.items():
            add_file(archive, name, file.read_bytes(), 0o755 if file in programs else 0o644)


def find_unfit_names(names: Collection[str]) -> list[str]:
    """Return those that are too long, hold a forbidden character, or differ only in case."""
    by_lower_case = {name.lower(): name for name in names}
    return [
        name
        for name in names
        if len(name) > LONGEST_PATH
        or _FORBIDDEN_ON_FAT.search(name)
        or by_lower_case[name.lower()] != name
    ]
