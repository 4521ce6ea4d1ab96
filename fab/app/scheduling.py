"""Decides which workers do a request's work, and when: for one user, or for a whole school."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Protocol
from weakref import WeakValueDictionary

import psutil

from fab.app import messages, tasks
from fab.app.tasks import Build, Design
from fab.app.worker import Event, Priority, Task
from fab.app.worker_pool import PoolLimits, WorkerPool

Events = AsyncGenerator[Event, None]

# Files are made unasked only while this few visitors have changed a design this lately.
_FEW_VISITORS = 3
_SECONDS_ACTIVE = 20
_OVER_A_LIMIT = (messages.TIMED_OUT.code, messages.OUT_OF_MEMORY.code)


class Scheduler(Protocol):
    def run(self, task: Task, visitor: str) -> Events:
        """Run a task that is usually short."""

    def make(self, design: Design, visitor: str, may_defer: bool) -> Events:
        """Preview a design and make its files, or else end with `deferred` if that is allowed."""


class LocalScheduler:
    """Does everything at once, for one user."""

    def __init__(self) -> None:
        self.pool = WorkerPool(tasks.warm_up, PoolLimits())

    def run(self, task: Task, visitor: str) -> Events:
        return self.pool.run(task, visitor)

    def make(self, design: Design, visitor: str, may_defer: bool) -> Events:
        return self.run(partial(tasks.build, design), visitor)


def shared_limits(cores: int) -> list[PoolLimits]:
    """Return the limits of the pools for previews, for files, and for long jobs."""
    shared = partial(PoolLimits, workers_each=1, waiting=8, private=True)
    # One more than the cores, so that a design which turns out to be slow holds up no other.
    previews = min(cores, 4) + 1
    files, long = min(max(cores, 2), 4), min(max(cores // 4, 1), 2)
    return [
        shared(ready=previews, workers=previews, seconds=60, cpu_seconds=1.5, memory=0.6e9),
        shared(ready=1, workers=files, cpu_seconds=20, memory=1e9, priority=Priority.LOW),
        shared(ready=0, workers=long, memory=2e9, priority=Priority.LOWEST),
    ]


class SharedScheduler:
    """A multilevel queue: a task that passes one pool's limits starts again in the next.

    So nothing needs to know beforehand which designs are slow, and a long job waits only behind
    other long jobs.
    """

    def __init__(self, limits: Sequence[PoolLimits] = ()) -> None:
        first, *rest = limits or shared_limits(_count_cores())
        self._previews = WorkerPool(tasks.warm_up_for_class, first)
        self._slower = [WorkerPool(tasks.warm_up, each) for each in rest]
        self._last_changes: dict[str, float] = {}
        # A build is here only while some visitor keeps it.
        self._builds: WeakValueDictionary[str, Build] = WeakValueDictionary()

    def close(self) -> None:
        for pool in (self._previews, *self._slower):
            pool.close()

    def replace_workers_older_than(self, seconds: float) -> None:
        for pool in (self._previews, *self._slower):
            pool.replace_one_older_than(seconds)

    def run(self, task: Task, visitor: str) -> Events:
        return _run_in_first_able([self._previews, *self._slower], task, visitor)

    async def make(self, design: Design, visitor: str, may_defer: bool) -> Events:
        self._note_change(visitor)
        # The pauses are spent here, where they hold no worker.
        before_design, before_files = design.pauses
        design = replace(design, pauses=(0, 0))
        await asyncio.sleep(before_design)

        previewed = False
        # The 3D scene is over a third of a preview's work, so it gives way when there is a queue.
        preview = partial(tasks.preview, design, with_scene=not self._previews.full)
        async with aclosing(self._previews.run(preview, visitor)) as events:
            async for event in events:
                if _is_over_a_limit(event):
                    break
                yield event
                if "problems" in event or "failure" in event:
                    return
            else:
                previewed = True

        if previewed and (design.fingerprint or "") not in self._builds:
            if may_defer and len(self._last_changes) > _FEW_VISITORS:
                yield {"deferred": True}
                return
            await asyncio.sleep(before_files)
        async with aclosing(self._build(design, visitor, previewed)) as events:
            async for event in events:
                yield event

    async def _build(self, design: Design, visitor: str, previewed: bool) -> Events:
        """Make the files, unless those of the same design are here, or come while it queues."""

        def find_same() -> Build | None:
            return self._builds.get(design.fingerprint or "") if previewed else None

        if not (build := find_same()):
            task = partial(tasks.build, design, previewed=previewed)
            async with aclosing(_run_in_first_able(self._slower, task, visitor)) as events:
                async for event in events:
                    if "queued" in event and (build := find_same()):
                        break
                    if "build" in event and design.fingerprint:
                        self._builds[design.fingerprint] = event["build"]
                    yield event
        if build:
            yield {"build": build}

    def _note_change(self, visitor: str) -> None:
        now = monotonic()
        changes = self._last_changes | {visitor: now}
        self._last_changes = {who: at for who, at in changes.items() if now - at < _SECONDS_ACTIVE}


async def _run_in_first_able(pools: Sequence[WorkerPool], task: Task, visitor: str) -> Events:
    for pool in pools:
        async with aclosing(pool.run(task, visitor)) as events:
            async for event in events:
                if _is_over_a_limit(event) and pool is not pools[-1]:
                    break
                yield event
            else:
                return


def _is_over_a_limit(event: Event) -> bool:
    return "failure" in event and event["failure"].code in _OVER_A_LIMIT


def _count_cores() -> int:
    process = psutil.Process()
    if hasattr(process, "cpu_affinity"):  # macOS has none
        return len(process.cpu_affinity())
    return psutil.cpu_count() or 1
