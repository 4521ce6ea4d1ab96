"""Replaces a folder's files all at once, under a lock, and rolls back if it is cut short.

New files are written to a staging folder first, so only renames, which need no space, touch the
folder itself. A journal lists those renames until the last is done. A run that finds a journal
rolls it back.
"""

import hashlib
import json
import os
import re
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from fab.core import messages
from fab.core.errors import InputError
from fab.core.problem import Problem
from fab.core.wording import _

LOCK = ".fab-lock"
STAGING = ".fab-swap"
OUTPUT_NAME = re.compile(r"(\w[\w.-]*/)*\w[\w.-]*", re.ASCII)
# Seconds to wait for another writer, which holds the folder only while it writes.
LOCK_TIMEOUT = 30.0

_JOURNAL = "plan.json"


@dataclass(frozen=True)
class _Journal:
    """The files that leave the folder, and then those that enter it, with their checksums."""

    old: list[str]
    new: dict[str, str]


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextmanager
def reporting_os_errors(folder: Path) -> Iterator[None]:
    """Turn the system's errors into an InputError."""
    try:
        yield
    except OSError as error:
        raise folder_error(messages.CANNOT_WRITE(reason=error.strerror), folder) from None


def folder_error(problem: Problem, path: Path) -> InputError:
    """Return the error for a fault that another folder would not have."""
    return InputError(problem.then(messages.ANOTHER_FOLDER()), file=path)


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    """Lock a folder against other writers, and roll back any swap that was cut short."""
    from filelock import FileLock, Timeout

    made = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        with reporting_os_errors(folder):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                lock = FileLock(folder / LOCK).acquire(LOCK_TIMEOUT)
            except Timeout:
                raise folder_error(messages.FOLDER_BUSY(), folder) from None
            with lock:
                try:
                    _roll_back(folder)
                    yield
                finally:
                    # Removed while it is held: a waiter then sees that it is gone, and makes
                    # another. Windows refuses this, and there filelock removes it afterwards.
                    with suppress(OSError):
                        (folder / LOCK).unlink()
    finally:
        _remove_if_empty(made)


def swap(folder: Path, files: Mapping[str, bytes], stale: list[str]) -> None:
    """Put `files` in a folder that is locked, and take out the `stale` ones."""
    staging = folder / STAGING
    leaving = [name for name in (*files, *stale) if (folder / name).exists()]
    journal = _Journal(leaving, {name: checksum(content) for name, content in files.items()})
    try:
        for name, content in files.items():
            _write_and_sync(staging / "new" / name, content)
        _write_and_sync(staging / "draft", json.dumps(asdict(journal)).encode())
        with _uninterrupted():
            (staging / "draft").replace(staging / _JOURNAL)
            for name in journal.old:
                _take_out(folder / name, staging / "old" / name)
            for name in journal.new:
                _move(staging / "new" / name, folder / name)
            _clear_up(folder, journal)
    except BaseException:
        with _uninterrupted():
            _roll_back(folder)
        raise


def _take_out(path: Path, target: Path) -> None:
    try:
        _move(path, target)
    except PermissionError:
        raise folder_error(messages.FILE_LOCKED(), path) from None


def _roll_back(folder: Path) -> None:
    """Put back what a broken swap moved. If this is cut short too, it can be done again."""
    staging = folder / STAGING
    try:
        journal = _read_journal(staging / _JOURNAL)
        for name, recorded in journal.new.items():
            path, waiting = folder / name, staging / "new" / name
            # One that was edited since is somebody's work, and stays.
            if not waiting.exists() and path.is_file() and checksum(path.read_bytes()) == recorded:
                _move(path, waiting)
        for name in journal.old:
            if (staging / "old" / name).exists():
                if os.path.lexists(folder / name):
                    raise OSError(None, _("{name} is in the way", name=name))
                _move(staging / "old" / name, folder / name)
    except OSError as error:
        problem = messages.CANNOT_UNDO(reason=error.strerror, kept=staging / "old")
        raise folder_error(problem, folder) from None
    _clear_up(folder, journal)


def _read_journal(path: Path) -> _Journal:
    """Read the journal. Without one, nothing had moved yet, or everything had."""
    if not path.exists():
        return _Journal([], {})
    with suppress(ValueError, TypeError):
        journal = _Journal(**json.loads(path.read_bytes()))
        if isinstance(journal.new, dict) and all(
            map(OUTPUT_NAME.fullmatch, [*journal.old, *journal.new])
        ):
            return journal
    raise OSError(None, _("{name} is damaged", name=_JOURNAL))


def _clear_up(folder: Path, journal: _Journal) -> None:
    (folder / STAGING / _JOURNAL).unlink(missing_ok=True)
    shutil.rmtree(folder / STAGING, ignore_errors=True)
    inner = {folder / up for name in (*journal.old, *journal.new) for up in Path(name).parents[:-1]}
    _remove_if_empty(sorted(inner, reverse=True))


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def _write_and_sync(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())  # some disks report that they are full only now


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ignore Ctrl-C for the instant in which the folder is half old and half new."""
    on_main = threading.current_thread() is threading.main_thread()
    stops = (signal.SIGINT, signal.SIGTERM) if on_main else ()
    handlers = {stop: signal.signal(stop, signal.SIG_IGN) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
