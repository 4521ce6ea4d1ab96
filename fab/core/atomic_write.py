"""Changing a folder's files all at once: one writer at a time, and undone if it is cut short.

New files are written aside first, so only renames, which need no space, touch the folder. A plan of
those renames lies beside them until the last is done. A run that finds a plan undoes it.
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

LOCK = ".fab-lock"
ASIDE = ".fab-swap"
OWN_NAME = re.compile(r"(\w[\w.-]*/)*\w[\w.-]*", re.ASCII)
# Seconds to wait for another writer, which holds the folder only while it writes.
PATIENCE = 30.0

_PLAN = "plan.json"


@dataclass(frozen=True)
class _Plan:
    """The files that leave the folder, and then those that enter it, with their checksums."""

    old: list[str]
    new: dict[str, str]


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    """Turns the system's errors into one message."""
    try:
        yield
    except OSError as error:
        raise folder_error(messages.CANNOT_WRITE(reason=error.strerror), folder) from None


def folder_error(problem: Problem, path: Path) -> InputError:
    """Return the error for a fault that another folder would not have."""
    return InputError(problem.then(messages.ANOTHER_FOLDER()), file=path)


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Be the only writer to a folder, which then holds no half of a swap."""
    from filelock import FileLock, Timeout

    made = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                lock = FileLock(folder / LOCK).acquire(PATIENCE)
            except Timeout:
                raise folder_error(messages.FOLDER_BUSY(), folder) from None
            with lock:
                try:
                    _undo(folder)
                    yield
                finally:
                    # Removed while it is held: a waiter then sees that it is gone, and makes
                    # another. Windows refuses this, and there filelock removes it afterwards.
                    with suppress(OSError):
                        (folder / LOCK).unlink()
    finally:
        _remove_if_empty(made)


def swap(folder: Path, files: Mapping[str, bytes], stale: list[str]) -> None:
    """Put `files` in a folder that is `held`, and take out the `stale` ones."""
    aside = folder / ASIDE
    leaving = [name for name in (*files, *stale) if (folder / name).exists()]
    plan = _Plan(leaving, {name: checksum(content) for name, content in files.items()})
    try:
        for name, content in files.items():
            _write_through(aside / "new" / name, content)
        _write_through(aside / "draft", json.dumps(asdict(plan)).encode())
        with _uninterrupted():
            (aside / "draft").replace(aside / _PLAN)
            for name in plan.old:
                _take_out(folder / name, aside / "old" / name)
            for name in plan.new:
                _move(aside / "new" / name, folder / name)
            _clear_up(folder, plan)
    except BaseException:
        with _uninterrupted():
            _undo(folder)
        raise


def _take_out(path: Path, target: Path) -> None:
    try:
        _move(path, target)
    except PermissionError:
        raise folder_error(messages.FILE_LOCKED(), path) from None


def _undo(folder: Path) -> None:
    """Put back what a broken swap moved. If this is cut short too, it can be done again."""
    aside = folder / ASIDE
    try:
        plan = _read_plan(aside / _PLAN)
        for name, recorded in plan.new.items():
            path, waiting = folder / name, aside / "new" / name
            # One that was edited since is somebody's work, and stays.
            if not waiting.exists() and path.is_file() and checksum(path.read_bytes()) == recorded:
                _move(path, waiting)
        for name in plan.old:
            if (aside / "old" / name).exists():
                if os.path.lexists(folder / name):
                    raise OSError(None, f"{name} is in the way")
                _move(aside / "old" / name, folder / name)
    except OSError as error:
        problem = messages.CANNOT_UNDO(reason=error.strerror, kept=aside / "old")
        raise folder_error(problem, folder) from None
    _clear_up(folder, plan)


def _read_plan(path: Path) -> _Plan:
    """Without a plan, nothing had moved yet, or everything had."""
    if not path.exists():
        return _Plan([], {})
    with suppress(ValueError, TypeError):
        plan = _Plan(**json.loads(path.read_bytes()))
        if isinstance(plan.new, dict) and all(map(OWN_NAME.fullmatch, [*plan.old, *plan.new])):
            return plan
    raise OSError(None, f"{_PLAN} is damaged")


def _clear_up(folder: Path, plan: _Plan) -> None:
    (folder / ASIDE / _PLAN).unlink(missing_ok=True)
    shutil.rmtree(folder / ASIDE, ignore_errors=True)
    inner = {folder / up for name in (*plan.old, *plan.new) for up in Path(name).parents[:-1]}
    _remove_if_empty(sorted(inner, reverse=True))


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def _write_through(path: Path, content: bytes) -> None:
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
