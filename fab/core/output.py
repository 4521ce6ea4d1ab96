"""Writes a Result to its folder, and never over a file that fab did not write.

`report.json` lists a checksum for each file, itself included. A file is fab's to replace only
while its checksum still matches.
"""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from fab.core import messages
from fab.core.atomic_write import (
    OUTPUT_NAME,
    checksum,
    folder_error,
    lock_folder,
    reporting_os_errors,
    swap,
)
from fab.core.errors import InputError
from fab.core.problem import Problem

USUAL_FOLDER = "output"
REPORT = "report.json"

BLANK_CHECKSUM = "0" * 64


def replace_run(folder: Path, files: Mapping[str, bytes], inputs: Iterable[Path] = ()) -> None:
    """Put these files in the place of the earlier run in `folder`."""
    require_usable_folder(folder)
    with lock_folder(folder):
        earlier = _earlier_checksums(folder)
        _refuse_to_overwrite(folder, files, earlier, inputs)
        swap(folder, files, [name for name in earlier if name not in files])


def add_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write those of the files that do not exist yet: all of them or none."""
    with lock_folder(folder):
        swap(
            folder, {name: files[name] for name in files if not os.path.lexists(folder / name)}, []
        )


def require_usable_folder(folder: Path) -> None:
    """Refuse, before any long work, a folder that cannot be written."""
    with reporting_os_errors(folder):
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir():
            raise InputError(messages.NOT_A_FOLDER(), file=nearest)
        if not os.access(nearest, os.W_OK):
            raise folder_error(messages.READ_ONLY_FOLDER(), nearest)


def embed_checksum(report: bytes) -> bytes:
    """Put a report's own checksum in the place of its blank one."""
    return checksum(report).encode().join(report.rsplit(BLANK_CHECKSUM.encode(), 1))


def _earlier_checksums(folder: Path) -> dict[str, str]:
    try:
        checksums = json.loads((folder / REPORT).read_bytes())["checksums"]
        return {name: str(sha) for name, sha in checksums.items() if OUTPUT_NAME.fullmatch(name)}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def _unchanged(folder: Path, name: str, recorded: str) -> bool:
    content = (folder / name).read_bytes()
    if name == REPORT:
        content = content.replace(recorded.encode(errors="replace"), BLANK_CHECKSUM.encode())
    return checksum(content) == recorded


def _refuse_to_overwrite(
    folder: Path, files: Mapping[str, bytes], earlier: Mapping[str, str], inputs: Iterable[Path]
) -> None:
    sources = [path for path in inputs if path.exists()]
    problems: list[Problem] = []
    for name in sorted({*files, *earlier}):
        path = folder / name
        if not os.path.lexists(path):
            continue
        if path.exists() and any(path.samefile(source) for source in sources):
            fault = messages.WOULD_REPLACE_INPUT
        elif name not in earlier or path.is_symlink() or not path.is_file():
            fault = messages.FILE_IN_THE_WAY
        elif not _unchanged(folder, name, earlier[name]):
            fault = messages.FILE_EDITED
        else:
            continue
        problems += folder_error(fault(), path).problems
    if problems:
        raise InputError.of(problems)
