"""The server's side of its worker processes: who is free, and stopping one that must stop."""

import asyncio
import multiprocessing
import threading
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass

from fab.app.worker import DONE, STOP, Errand, Event, work

_CRASHED = "The work stopped unexpectedly, perhaps for lack of memory. Try again, or ask for less."
_CLOSED = "fab has been stopped. Start it again, and your design will still be here."
_CROWDED = "fab is busy with too many jobs. Close its other tabs, and try again."
# Work that lasts this long may be slow to stop, so another worker should stand ready.
_SECONDS_UNTIL_SPARE = 1.5


@dataclass(frozen=True)
class Allowance:
    """`ready` workers start at once, so that one is free to design while another makes files.

    `grace` is the seconds that a worker gets to stop by itself, which keeps it warm.
    """

    ready: int = 2
    workers: int = 4
    waiting: int = 16
    seconds: float = 30 * 60
    grace: float = 2.0


class _Worker:
    def __init__(self) -> None:
        # The only method that Windows has, and the only safe one in a process with threads.
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=work, args=[theirs], daemon=True)
        self.process.start()
        theirs.close()
        self.events: asyncio.Queue[Event | None] = asyncio.Queue()
        self.sending: asyncio.Future[None] | None = None
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._listen, args=[loop], daemon=True).start()

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        """Passes on its events, and then None when it has died."""
        with suppress(RuntimeError):  # the server has closed
            with suppress(EOFError, OSError):
                while True:
                    loop.call_soon_threadsafe(self.events.put_nowait, self.connection.recv())
            loop.call_soon_threadsafe(self.events.put_nowait, None)

    def send(self, errand: Errand | None) -> None:
        """In order, and without waiting: a large upload fills the pipe."""
        earlier = self.sending

        async def in_turn() -> None:
            if earlier:
                await earlier
            with suppress(OSError):  # its death is reported as an event
                await asyncio.to_thread(self.connection.send, errand)

        self.sending = asyncio.ensure_future(in_turn())

    async def finishes(self) -> None:
        """Waits out its errand, or its life."""
        while await self.next_event():
            pass

    async def next_event(self) -> Event | None:
        """None from the moment that it has died."""
        if (event := await self.events.get()) is None:
            self.events.put_nowait(None)
        return event


class Crew:
    """Runs errands in worker processes, each of which first runs `warm_up`."""

    def __init__(self, warm_up: Errand, allowance: Allowance) -> None:
        self._warm_up, self._allowance = warm_up, allowance
        self._workers: set[_Worker] = set()
        self._engaged = 0
        self._closed = False
        # The last one back has the warmest caches.
        self._free: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        self._chores: set[asyncio.Task[None]] = set()
        self._hire()

    async def run(self, errand: Errand) -> AsyncGenerator[Event, None]:
        """The errand's events. To stop it, close this."""
        if self._engaged >= self._allowance.workers + self._allowance.waiting:
            yield {"failure": _CROWDED}
            return
        self._engaged += 1
        loop = asyncio.get_running_loop()
        worker, spare, finished = None, None, False
        try:
            worker = await self._take()
            worker.send(errand)
            spare = loop.call_later(_SECONDS_UNTIL_SPARE, self._keep_a_spare)
            deadline = loop.time() + self._allowance.seconds
            while not finished:
                async with asyncio.timeout_at(deadline):
                    event = await worker.next_event()
                if event is None:
                    self._dismiss(worker)
                    worker = None
                    yield {"failure": _CLOSED if self._closed else _CRASHED}
                    return
                if not (finished := event == DONE):
                    yield event
        except TimeoutError:
            limit = f"{self._allowance.seconds / 60:g} minutes"
            yield {"failure": f"This was stopped after {limit}. The command line has no limit."}
        finally:
            self._engaged -= 1
            if spare:
                spare.cancel()
            if worker and finished:
                self._free.put_nowait(worker)
            elif worker:
                worker.send(STOP)
                self._await(worker, self._allowance.grace)

    def close(self) -> None:
        """Kill every worker. Errands that are running end with a message."""
        self._closed = True
        workers, self._workers = self._workers, set()
        for worker in workers:
            worker.process.kill()
            worker.process.join()

    async def _take(self) -> _Worker:
        """One that died while idle is replaced, though not for ever: perhaps none can start."""
        self._hire()
        for _ in range(self._allowance.workers):
            worker = await self._free.get()
            # All that an idle worker can report is its death.
            if worker.events.empty() or self._closed:
                return worker
            self._dismiss(worker)
        return await self._free.get()

    def _keep_a_spare(self) -> None:
        if self._free.empty() and len(self._workers) < self._allowance.workers:
            self._add_worker()

    def _hire(self) -> None:
        wanted = min(max(self._allowance.ready, self._engaged), self._allowance.workers)
        while len(self._workers) < wanted:
            self._add_worker()

    def _add_worker(self) -> None:
        self._workers.add(worker := _Worker())
        worker.send(self._warm_up)
        self._await(worker, None)

    def _dismiss(self, worker: _Worker) -> None:
        worker.process.kill()
        if worker in self._workers:
            self._workers.remove(worker)
            self._hire()

    def _await(self, worker: _Worker, seconds: float | None) -> None:
        """Free the worker when its errand ends, or replace it if that takes too long."""

        async def chore() -> None:
            try:
                await asyncio.wait_for(worker.finishes(), seconds)
            except TimeoutError:
                self._dismiss(worker)
            else:
                self._free.put_nowait(worker)

        self._chores.add(task := asyncio.create_task(chore()))
        task.add_done_callback(self._chores.discard)
