"""A pool of worker processes whose tasks can be cancelled, and which replaces those that die."""

import asyncio
import logging
import math
from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic, time

from fab.app import messages
from fab.app.fair_queue import FairQueue, Ticket
from fab.app.worker import DONE, STOP, Event, Priority, Task
from fab.app.worker_process import WorkerProcess
from fab.core.problem import Problem

# Work that lasts this long may be slow to stop, so another worker should stand ready.
_SECONDS_UNTIL_SPARE = 1.5
_SECONDS_BETWEEN_PLACES = 0.5
_SECONDS_BETWEEN_CHECKS = 0.1
# A worker that keeps this share of its limit would leave the next task too little.
_MOST_MEMORY_KEPT = 0.75

_Emit = Callable[[Event], None]


@dataclass(frozen=True)
class PoolLimits:
    """How large a pool may grow, and what its tasks may take.

    Attributes:
        ready: The workers that start at once, so that one can design while another exports.
        workers: The most that run.
        workers_each: The most that work for one visitor.
        waiting: The most tasks of one visitor that queue for a worker.
        seconds: How long a task may run.
        cpu_seconds: The same in processor time, which does not depend on other work.
        memory: The most bytes that a worker may hold.
        grace: The seconds that a cancelled task gets to stop, before its worker is killed.
        private: Whether what the workers read must stay out of the server's log.
    """

    ready: int = 2
    workers: int = 4
    workers_each: int = 4
    waiting: int = 16
    seconds: float = 30 * 60
    cpu_seconds: float = math.inf
    memory: float = math.inf
    grace: float = 2.0
    priority: Priority = Priority.NORMAL
    private: bool = False


class WorkerPool:
    """Runs tasks in worker processes, each of which first runs `warm_up`."""

    def __init__(self, warm_up: Task, limits: PoolLimits) -> None:
        self._warm_up, self._limits = warm_up, limits
        self._queue = FairQueue(limits.workers, limits.workers_each)
        self._workers: set[WorkerProcess] = set()
        self._active_tasks = 0
        self._closed = False
        # The last one back has the warmest caches.
        self._free: asyncio.LifoQueue[WorkerProcess] = asyncio.LifoQueue()
        self._background: set[asyncio.Task[None]] = set()
        self._start_workers()

    @property
    def busy(self) -> bool:
        return len(self._queue) > 0

    @property
    def full(self) -> bool:
        """Whether a new task would have to wait."""
        return len(self._queue) >= self._limits.workers

    async def run(self, task: Task, visitor: str = "") -> AsyncGenerator[Event, None]:
        """Run a task and yield its events. Closing the generator cancels the task.

        The events are buffered, so that a browser which stops reading holds no worker.
        """
        events: asyncio.Queue[Event] = asyncio.Queue()
        running = self._in_background(self._execute(task, visitor, events.put_nowait))
        ended = False
        try:
            while not ended:
                event = await events.get()
                ended = event == DONE or "failure" in event
                if event != DONE:
                    yield event
        finally:
            if not ended:
                running.cancel()

    def close(self) -> None:
        """Kill every worker. Tasks that are running or waiting end with a message."""
        self._closed = True
        workers, self._workers = self._workers, set()
        for worker in workers:
            worker.process.kill()
            worker.process.join()

    def replace_one_older_than(self, seconds: float) -> None:
        """Replace a free worker that has long been in use. The others serve while it starts."""
        free = [self._free.get_nowait() for _ in range(self._free.qsize())]
        old = next((each for each in free if time() - each.first_used > seconds), None)
        for worker in reversed(free):
            if worker is old:
                self._replace(worker)
            else:
                self._free.put_nowait(worker)

    async def _execute(self, task: Task, visitor: str, emit: _Emit) -> None:
        """Emit a task's events, of which the last is `DONE` or a failure."""
        if self._queue.count_waiting(visitor) >= self._limits.waiting:
            return emit({"failure": messages.QUEUE_FULL()})
        with self._queue.join(visitor) as ticket:
            await self._wait_for_turn(ticket, emit)
            if self._closed:
                return emit({"failure": messages.SERVER_STOPPED()})
            self._active_tasks += 1
            worker, last = None, None
            try:
                worker = await self._acquire()
                last = await self._relay(worker, task, emit)
                emit(last)
            finally:
                self._active_tasks -= 1
                if worker and last == DONE:
                    self._release(worker)
                elif worker:
                    worker.send(STOP)
                    # The visitor's turn lasts until the worker is free again. If they hang up
                    # meanwhile, the worker must still come back.
                    releasing = self._release_when_done(worker, self._limits.grace)
                    await asyncio.shield(self._in_background(releasing))

    async def _wait_for_turn(self, ticket: Ticket, emit: _Emit) -> None:
        while not ticket.admitted.is_set() and not self._closed:
            with suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_BETWEEN_PLACES):
                    await ticket.admitted.wait()
            if not ticket.admitted.is_set():
                emit({"queued": self._queue.place(ticket)})

    async def _relay(self, worker: WorkerProcess, task: Task, emit: _Emit) -> Event:
        """Send a task, emit its events, and return the one that ends it."""
        watching = asyncio.create_task(self._enforce_limits(worker))
        spare = asyncio.get_running_loop().call_later(_SECONDS_UNTIL_SPARE, self._start_spare)
        worker.first_used = min(worker.first_used, time())
        worker.send(task)
        try:
            while (event := await worker.next_event()) is not None:
                if trace := event.pop("trace", None):
                    logging.getLogger(__name__).error(trace)
                if event == DONE or "failure" in event:
                    return event
                emit(event)
        finally:
            watching.cancel()
            spare.cancel()
        return {"failure": messages.SERVER_STOPPED() if self._closed else messages.WORKER_CRASHED()}

    async def _enforce_limits(self, worker: WorkerProcess) -> None:
        """Add a failure to the worker's events when its task passes a limit.

        Measuring from outside works on every system, as the kernel's own limits do not.
        """
        limits, began, before = self._limits, monotonic(), worker.measure()
        failure: Problem | None = None
        while not failure:
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
            now = worker.measure()
            cpu_seconds = now.cpu_seconds - before.cpu_seconds
            if not worker.events.empty():  # it may have finished
                continue
            if now.memory > limits.memory:
                failure = messages.OUT_OF_MEMORY(gigabytes=limits.memory / 1e9)
                worker.process.kill()
            elif monotonic() - began > limits.seconds or cpu_seconds > limits.cpu_seconds:
                failure = messages.TIMED_OUT(minutes=limits.seconds / 60)
        worker.events.put_nowait({"failure": failure})

    async def _acquire(self) -> WorkerProcess:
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
        if self._free.empty() and len(self._workers) < self._limits.workers and not self._closed:
            self._add_worker()

    def _start_workers(self) -> None:
        wanted = min(max(self._limits.ready, self._active_tasks), self._limits.workers)
        while len(self._workers) < wanted and not self._closed:
            self._add_worker()

    def _add_worker(self) -> None:
        self._workers.add(worker := WorkerProcess(self._limits.priority, self._limits.private))
        worker.send(self._warm_up)
        self._in_background(self._release_when_done(worker, None))

    def _replace(self, worker: WorkerProcess) -> None:
        worker.process.kill()
        if worker in self._workers:
            self._workers.remove(worker)
            self._start_workers()

    def _release(self, worker: WorkerProcess) -> None:
        if worker.measure().memory > _MOST_MEMORY_KEPT * self._limits.memory:
            self._replace(worker)
        else:
            self._free.put_nowait(worker)

    async def _release_when_done(self, worker: WorkerProcess, seconds: float | None) -> None:
        """Free the worker when its task ends, or replace it if that takes too long."""
        try:
            await asyncio.wait_for(worker.wait_until_idle(), seconds)
        except TimeoutError:
            self._replace(worker)
        else:
            self._release(worker)

    def _in_background(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._background.add(task := asyncio.create_task(work))
        task.add_done_callback(self._background.discard)
        return task
