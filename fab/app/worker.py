"""A worker process, which runs one task at a time and sends its events to the server."""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from enum import IntEnum
from multiprocessing.connection import Connection
from typing import Any

import psutil

from fab.app import messages
from fab.app.faults import trace_without_values

# What happened, by its kind, such as `{"progress": ...}`. A task's last is `DONE`.
Event = dict[str, Any]
# The server sends a task, or this to stop the one that is running.
STOP = None
DONE: Event = {}

_SECONDS_BETWEEN_REPORTS = 0.1


class Priority(IntEnum):
    """A worker's claim on the processor, as what it adds to the server's niceness on Unix."""

    NORMAL = 0
    LOW = 8
    LOWEST = 15


class _Cancelled(BaseException):
    """Ends a task. It is no Exception, so that a reader which catches those lets it pass."""


class Channel:
    """A task's connection to the server. Each call ends the task if the server has cancelled it."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._sending = threading.Lock()  # rolls report from several threads
        self._reported = ("", 0.0)

    def wait(self, seconds: float) -> None:
        if self._connection.poll(seconds):
            raise _Cancelled

    def send(self, **event: Any) -> None:
        with self._sending:
            self.wait(0)
            self._connection.send(event)

    def progress(self, task: str, done: float) -> None:
        last_task, then = self._reported
        if task != last_task or time.monotonic() - then > _SECONDS_BETWEEN_REPORTS:
            self._reported = (task, time.monotonic())
            self.send(progress={"task": task, "done": float(done)})


Task = Callable[[Channel], None]


def run_worker(connection: Connection, priority: Priority, private: bool) -> None:
    if priority != Priority.NORMAL:
        _lower_priority(priority)
    if private:
        _discard_output()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every child of the server
    threading.Thread(target=_die_with_server, daemon=True).start()
    try:
        while True:
            if (task := connection.recv()) is not STOP:
                _run_task(task, connection, private)
            del task  # it holds the uploads
    except (EOFError, ConnectionError):
        return


def _run_task(task: Task, connection: Connection, private: bool) -> None:
    try:
        task(Channel(connection))
    except _Cancelled:
        pass
    except Exception as error:
        failure = messages.INTERNAL_ERROR(exception=type(error).__name__)
        trace = trace_without_values(error) if private else traceback.format_exc()
        connection.send({"failure": failure, "trace": trace})
    connection.send(DONE)


def _lower_priority(priority: Priority) -> None:
    if sys.platform != "win32":
        os.nice(priority)
    elif priority == Priority.LOWEST:
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)


def _discard_output() -> None:
    """A library's warning may quote the file that it is reading."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):
        os.dup2(nowhere, descriptor)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")


def _die_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
