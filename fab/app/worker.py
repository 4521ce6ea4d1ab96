"""A worker process. It runs one errand at a time, and tells the server how it goes."""

import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

# What happened, by its kind, such as `{"progress": ...}`. An errand's last is `DONE`.
Event = dict[str, Any]
# The server sends an errand, or this to stop the one that is running.
STOP = None
DONE: Event = {}

_SECONDS_BETWEEN_REPORTS = 0.1


class _Stopped(BaseException):
    """No Exception, so that a reader which catches every fault of a library lets it pass."""


class Channel:
    """An errand's way to the server. Each call ends the errand if the server has asked for that."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._sending = threading.Lock()  # rolls report from several threads
        self._reported = ("", 0.0)

    def wait(self, seconds: float) -> None:
        if self._connection.poll(seconds):
            raise _Stopped

    def tell(self, **event: Any) -> None:
        with self._sending:
            self.wait(0)
            self._connection.send(event)

    def progress(self, task: str, done: float) -> None:
        last_task, then = self._reported
        if task != last_task or time.monotonic() - then > _SECONDS_BETWEEN_REPORTS:
            self._reported = (task, time.monotonic())
            self.tell(progress={"task": task, "done": float(done)})


Errand = Callable[[Channel], None]


def work(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole family
    threading.Thread(target=_die_with_server, daemon=True).start()
    try:
        while True:
            if (errand := connection.recv()) is not STOP:
                _run(errand, connection)
    except (EOFError, ConnectionError):
        return


def _run(errand: Errand, connection: Connection) -> None:
    try:
        errand(Channel(connection))
    except _Stopped:
        pass
    except Exception as error:
        fault = f"fab ran into a fault of its own ({type(error).__name__})"
        connection.send({"failure": f"{fault}. The window that started it has the details."})
        traceback.print_exc()
    connection.send(DONE)


def _die_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
