"""Finds the app that this user already has running, so that a second start can open it."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from time import monotonic, sleep
from typing import Any

import psutil
from filelock import FileLock
from pydantic import BaseModel, Field

from fab import __version__
from fab.app.addresses import LOOPBACK
from fab.app.state_folder import read_record, state_folder, write_record

# One that was started a moment ago answers only when it has loaded, perhaps from a memory stick.
_SECONDS_TO_ANSWER = 60
_SECONDS_TO_QUIT = 10


class Instance(BaseModel):
    """A running app. Its `token` tells it from whatever may have its port later."""

    port: int = Field(ge=1, le=65535)
    pid: int = Field(default_factory=os.getpid, ge=1, lt=2**31)
    version: str = __version__
    token: str = Field(default_factory=lambda: secrets.token_hex(16))

    @property
    def path(self) -> Path:
        return state_folder() / f"running-{self.token}.json"


@contextmanager
def starting_alone() -> Iterator[None]:
    """Make a second start wait until the first is recorded, where the folder can be written."""
    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(FileLock(state_folder() / "starting.lock", _SECONDS_TO_ANSWER))
        yield


@contextmanager
def recorded(port: int) -> Iterator[Instance]:
    """Record this process as running, for as long as this lasts."""
    instance = Instance(port=port)
    write_record(instance.path, instance)
    try:
        yield instance
    finally:
        _remove(instance.path)


def find_running() -> list[Instance]:
    """Return this user's apps that answer, by port, and remove the records of any others."""
    found = []
    for path in state_folder().glob("running-*.json"):
        instance = read_record(path, Instance)
        if instance and psutil.pid_exists(instance.pid) and _ask_session(instance):
            found.append(instance)
        else:
            _remove(path)
    return sorted(found, key=lambda instance: instance.port)


def quit_if_idle(instance: Instance) -> bool:
    """Ask an app to quit unless it is in use, and return whether it has."""
    session = _ask_session(instance)
    if not session or session.get("busy") or _ask(instance, "POST", "/api/quit") is None:
        return False
    deadline = monotonic() + _SECONDS_TO_QUIT
    while instance.path.exists() and monotonic() < deadline:
        sleep(0.05)
    return not instance.path.exists()


def _ask_session(instance: Instance) -> dict[str, Any] | None:
    session = _ask(instance, "GET", "/api/session")
    return session if isinstance(session, dict) and session.get("token") == instance.token else None


def _ask(instance: Instance, method: str, path: str) -> Any:
    """Return the answer's JSON, or None. Unlike urllib, this goes through no proxy."""
    connection = HTTPConnection(LOOPBACK, instance.port, timeout=_SECONDS_TO_ANSWER)
    try:
        connection.request(method, path)
        response = connection.getresponse()
        return json.load(response) if response.status == 200 else None
    except (OSError, HTTPException, ValueError):
        return None
    finally:
        connection.close()


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
