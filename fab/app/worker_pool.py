"""A pool of worker processes whose tasks can be cancelled, and which replaces those that die."""

import asyncio
import multiprocessing
import threading
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass

from fab.app import messages
from fab.app.worker import DONE, STOP, Event, Task, run_worker

# Work that lasts this long may be slow to stop, so another worker should stand ready.
_SECONDS_UNTIL_SPARE = 1.5


@dataclass(frozen=True)
class PoolLimits:
    """How large a pool may grow, and how long its tasks may take.

    Attributes:
        ready: The workers that start at once, so that one can design while another exports.
        workers: The most that run.
        waiting: The most tasks that queue for a worker.
        seconds: How long a task may run.
        grace: The seconds that a cancelled task gets to stop, before its worker is killed.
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
        self.process = context.Process(target=run_worker, args=[theirs], daemon=True)
        self.process.start()
        theirs.close()
        self.events: asyncio.Queue[Event | None] = asyncio.Queue()
        self.sending: asyncio.Future[None] | None = None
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


class WorkerPool:
    """Runs tasks in worker processes, each of which first runs `warm_up`."""

    def __init__(self, warm_up: Task, limits: PoolLimits) -> None:
        self._warm_up, self._limits = warm_up, limits
        self._workers: set[_Worker] = set()
        self._active_tasks = 0
        self._closed = False
        # The last one back has the warmest caches.
        self._free: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        self._background: set[asyncio.Task[None]] = set()
        self._start_workers()

    async def run(self, task: Task) -> AsyncGenerator[Event, None]:
        """Run a task and yield its events. Closing the generator cancels the task."""
        if self._active_tasks >= self._limits.workers + self._limits.waiting:
            yield {"failure": messages.QUEUE_FULL()}
            return
        self._active_tasks += 1
        loop = asyncio.get_running_loop()
        worker, spare, finished = None, None, False
        try:
            worker = await self._acquire()
            worker.send(task)
            spare = loop.call_later(_SECONDS_UNTIL_SPARE, self._start_spare)
            deadline = loop.time() + self._limits.seconds
            while not finished:
                async with asyncio.timeout_at(deadline):
                    event = await worker.next_event()
                if event is None:
                    self._replace(worker)
                    worker = None
                    failure = messages.SERVER_STOPPED if self._closed else messages.WORKER_CRASHED
                    yield {"failure": failure()}
                    return
                if not (finished := event == DONE):
                    yield event
        except TimeoutError:
            yield {"failure": messages.TIMED_OUT(minutes=self._limits.seconds / 60)}
        finally:
            self._active_tasks -= 1
            if spare:
                spare.cancel()
            if worker and finished:
                self._free.put_nowait(worker)
            elif worker:
                worker.send(STOP)
                self._release_when_done(worker, self._limits.grace)

    @property
    def busy(self) -> bool:
        return self._active_tasks > 0

    def close(self) -> None:
        """Kill every worker. Tasks that are running end with a message."""
        self._closed = True
        workers, self._workers = self._workers, set()
        for worker in workers:
            worker.process.kill()
            worker.process.join()

    async def _acquire(self) -> _Worker:
        """Wait for a free worker. Dead ones are replaced, but not for ever: none may start."""
        self._start_workers()
        for _ in range(self._limits.workers):
            worker = await self._free.get()
            # All that an idle worker can report is its death.
            if worker.events.empty() or self._closed:
                return worker
            self._replace(worker)
        return await self._free.get()

    def _start_spare(self) -> None:
        if self._free.empty() and len(self._workers) < self._limits.workers:
            self._add_worker()

    def _start_workers(self) -> None:
        wanted = min(max(self._limits.ready, self._active_tasks), self._limits.workers)
        while len(self._workers) < wanted:
            self._add_worker()

    def _add_worker(self) -> None:
        self._workers.add(worker := _Worker())
        worker.send(self._warm_up)
        self._release_when_done(worker, None)

    def _replace(self, worker: _Worker) -> None:
        worker.process.kill()
        if worker in self._workers:
            self._workers.remove(worker)
            self._start_workers()

    def _release_when_done(self, worker: _Worker, seconds: float | None) -> None:
        """Free the worker when its task ends, or replace it if that takes too long."""

        async def release() -> None:
            try:
                await asyncio.wait_for(worker.wait_until_idle(), seconds)
            except TimeoutError:
                self._replace(worker)
            else:
                self._free.put_nowait(worker)

        self._background.add(task := asyncio.create_task(release()))
        task.add_done_callback(self._background.discard)
