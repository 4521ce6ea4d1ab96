"""Finds and reads users' files, and the files that ship with fab."""

import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from fab.core.errors import InputError, InvalidValueError
from fab.core.sources import Source, Upload
from fab.inputs import messages

DATA = Path(__file__).resolve().parent.parent / "data"
CLASS_LIST_SUFFIXES = frozenset({".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".wheel"})


def examples_folder() -> Path:
    """Return the folder of `configs/` and `data/`: in the package, or else the checkout."""
    packaged = DATA / "examples"
    return packaged if packaged.is_dir() else DATA.parent.parent


@dataclass
class _UploadScope:
    files: dict[str, Upload]
    wanted: list[str] = field(default_factory=list)


_upload_scope: ContextVar[_UploadScope | None] = ContextVar("uploads", default=None)


@contextmanager
def only_uploads(uploads: Iterable[Upload]) -> Iterator[list[str]]:
    """While this lasts, a name in a config means the upload of that name, and never a path.

    The list that it gives fills with the names for which there is no upload.
    """
    scope = _UploadScope({upload.name: upload for upload in uploads})
    token = _upload_scope.set(scope)
    try:
        yield scope.wanted
    finally:
        _upload_scope.reset(token)


def resolve_file(text: str, folder: Path) -> Source:
    """Find the file that a config in `folder` names. All typed paths pass through here.

    Raises InvalidValueError for an upload that is missing.
    """
    if scope := _upload_scope.get():
        name = bare_name(text)
        if name not in scope.files:
            scope.wanted.append(name)
            raise InvalidValueError(messages.UPLOAD_MISSING(name=name))
        return scope.files[name]
    text = text.replace("\\", "/")
    return Path.home() / text[2:] if text.startswith("~/") else folder / text


def bare_name(path: str) -> str:
    """Return a file's name without its folders, on any system."""
    return path.replace("\\", "/").rpartition("/")[2]


def read_bytes(path: Source, limit: int) -> bytes:
    """Read a file of at most `limit` bytes."""
    content = path.content if isinstance(path, Upload) else _from_disk(path, limit + 1)
    if len(content) > limit:
        size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
        raise InputError(messages.FILE_TOO_LARGE(limit=size), file=path)
    return content


def _from_disk(path: Path, most: int) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise InputError(messages.NOT_A_FILE(), file=path)
        with path.open("rb") as file:
            return file.read(most)
    except (FileNotFoundError, ValueError):  # no name holds a NUL
        raise InputError(messages.NO_SUCH_FILE(), file=path) from None
    except OSError as error:
        raise InputError(messages.CANNOT_READ(reason=error.strerror), file=path) from None
