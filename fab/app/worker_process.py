"""The server's end of one worker process: its pipe, and what it uses of the computer."""

import asyncio
import math
import multiprocessing
import threading
from contextlib import suppress
from typing import NamedTuple

import psutil

from fab.app.worker import Event, Priority, Task, run_worker


class Usage(NamedTuple):
    cpu_seconds: float
    memory: int


class WorkerProcess:
    def __init__(self, priority: Priority, private: bool) -> None:
        # The only method that Windows has, and the only safe one in a process with threads.
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        arguments = [theirs, priority, private]
        self.process = context.Process(target=run_worker, args=arguments, daemon=True)
        self.process.start()
        theirs.close()
        self.events: asyncio.Queue[Event | None] = asyncio.Queue()
        self.sending: asyncio.Future[None] | None = None
        self.first_used = math.inf
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._listen, args=[loop], daemon=True).start()

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        """Queue the process's events, and then None when it has died."""
        with suppress(RuntimeError):  # the server has closed
            with suppress(EOFError, OSError):
                while True:
                    loop.call_soon_threadsafe(self.events.put_nowait, self.connection.recv())
            loop.call_soon_threadsafe(self.events.put_nowait, None)

    def send(self, task: Task | None) -> None:
        """Send in order, and without blocking, since a large upload fills the pipe."""
        earlier = self.sending

        async def in_turn() -> None:
            if earlier:
                await earlier
            with suppress(OSError):  # its death is reported as an event
                await asyncio.to_thread(self.connection.send, task)

        self.sending = asyncio.ensure_future(in_turn())

    async def wait_until_idle(self) -> None:
        """Discard events until the task ends or the process dies."""
        while await self.next_event():
            pass

    async def next_event(self) -> Event | None:
        """Return the next event, or None from the moment that the process has died."""
        if (event := await self.events.get()) is None:
            self.events.put_nowait(None)
        return event

    def measure(self) -> Usage:
        """Return its CPU time so far and its resident bytes, or zeros if it has died."""
        try:
            process = psutil.Process(self.process.pid)
            times = process.cpu_times()
            return Usage(times.user + times.system, process.memory_info().rss)
        except psutil.Error:
            return Usage(0, 0)
