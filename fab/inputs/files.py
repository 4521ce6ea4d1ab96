"""Bytes from users' files, and the files that ship with fab."""

import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from fab.core.errors import InputError, quoted
from fab.core.sources import Source, Upload

DATA = Path(__file__).resolve().parent.parent / "data"


def examples() -> Path:
    """The folder that holds `configs/` and `data/`: in the package, or else the checkout."""
    packaged = DATA / "examples"
    return packaged if packaged.is_dir() else DATA.parent.parent


@dataclass
class _Handover:
    files: dict[str, Upload]
    wanted: list[str] = field(default_factory=list)


_handover: ContextVar[_Handover | None] = ContextVar("handover", default=None)


@contextmanager
def only_uploads(uploads: Iterable[Upload]) -> Iterator[list[str]]:
    """While this lasts, a name in a config means the upload of that name, and never a path.

    The list that it gives fills with the names for which there is no upload.
    """
    handover = _Handover({upload.name: upload for upload in uploads})
    token = _handover.set(handover)
    try:
        yield handover.wanted
    finally:
        _handover.reset(token)


def named_file(text: str, folder: Path) -> Source:
    """The file that a config in `folder` names, on any system. All typed paths pass through here.

    Raises ValueError for an upload that is missing.
    """
    if handover := _handover.get():
        name = bare_name(text)
        if name not in handover.files:
            handover.wanted.append(name)
            raise ValueError(f"fab does not have the file {quoted(name)}: choose it again")
        return handover.files[name]
    text = text.replace("\\", "/")
    return Path.home() / text[2:] if text.startswith("~/") else folder / text


def bare_name(path: str) -> str:
    """A file's name without its folders, on any system."""
    return path.replace("\\", "/").rpartition("/")[2]


def read_bytes(path: Source, limit: int) -> bytes:
    """A file of at most `limit` bytes."""
    content = path.content if isinstance(path, Upload) else _from_disk(path, limit + 1)
    if len(content) > limit:
        size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
        raise InputError(f"this file is over the limit of {size}: is it the right one?", file=path)
    return content


def _from_disk(path: Path, most: int) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise InputError("this is a folder: name a file in it", file=path)
        with path.open("rb") as file:
            return file.read(most)
    except (FileNotFoundError, ValueError):  # no name holds a NUL
        raise InputError("there is no such file: check its name and folder", file=path) from None
    except OSError as error:
        raise InputError(f"cannot read this file: {error.strerror}", file=path) from None
