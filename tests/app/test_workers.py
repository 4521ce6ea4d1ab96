"""Work in other processes: stopping it, losing it, and leaving nothing behind."""

import asyncio
import os
import signal
import subprocess
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import methodcaller, truediv

import pytest

from fab.app.tasks import run_task
from fab.app.worker import Priority
from fab.app.worker_pool import PoolLimits, WorkerPool

pytestmark = pytest.mark.slow

NOTHING = methodcaller("wait", 0)
CANCELLABLE = methodcaller("wait", 600)
UNCANCELLABLE = partial(run_task, partial(time.sleep, 600))
ALONE = {"ready": 1, "workers": 1}


def with_pool(scenario, **limits):
    async def run():
        pool = WorkerPool(NOTHING, PoolLimits(**limits))
        try:
            await asyncio.wait_for(scenario(pool), 200)
        finally:
            pool.close()

    # In a thread, since a browser of another test may hold this one's event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()


async def events(pool, task):
    return [event async for event in pool.run(task) if "queued" not in event]


async def pid(pool):
    [event] = await events(pool, partial(run_task, os.getpid))
    return event["answer"]


async def start(pool, task):
    running = asyncio.create_task(events(pool, task))
    await asyncio.sleep(0.1)
    return running


def test_a_stopped_worker_stays_warm():
    async def scenario(pool):
        before = await pid(pool)
        (await start(pool, CANCELLABLE)).cancel()
        assert await pid(pool) == before != os.getpid()

    with_pool(scenario, **ALONE, grace=100)


def test_one_that_will_not_stop_is_replaced():
    async def scenario(pool):
        before = await pid(pool)
        (await start(pool, UNCANCELLABLE)).cancel()
        assert await pid(pool) != before

    with_pool(scenario, **ALONE, grace=0.1)


def test_long_work_blocks_no_other():
    async def scenario(pool):
        build = await start(pool, UNCANCELLABLE)
        await pid(pool)
        assert not build.done()
        build.cancel()

    with_pool(scenario, ready=1)


def test_after_a_crash_or_a_fault_there_is_a_message_and_work_goes_on():
    async def scenario(pool):
        [crash] = await events(pool, partial(run_task, partial(os._exit, 1)))
        assert crash["failure"].code == "worker-crashed"
        before = await pid(pool)
        [fault] = await events(pool, partial(run_task, partial(truediv, 1, 0)))
        assert fault["failure"].values == {"exception": "ZeroDivisionError"}
        assert await pid(pool) == before

    with_pool(scenario, **ALONE)


def test_a_worker_that_dies_while_idle_is_replaced_unseen():
    async def scenario(pool):
        before = await pid(pool)
        os.kill(before, signal.SIGKILL)
        await asyncio.sleep(1)
        assert await pid(pool) != before

    with_pool(scenario, **ALONE)


def test_overlong_work_is_stopped_with_a_message():
    async def scenario(pool):
        [event] = await events(pool, CANCELLABLE)
        assert event["failure"].code == "timed-out"
        assert await events(pool, NOTHING) == []

    with_pool(scenario, **ALONE, seconds=2, grace=100)


@pytest.mark.parametrize(
    ("script", "limit", "code"),
    [
        ("while True: pass", {"cpu_seconds": 1}, "timed-out"),
        ("import time; x = b'1' * 400_000_000; time.sleep(99)", {"memory": 3e8}, "out-of-memory"),
    ],
)
def test_processor_time_and_memory_are_limited_and_work_goes_on(script, limit, code):
    async def scenario(pool):
        [event] = await events(pool, partial(run_task, partial(exec, script)))
        assert event["failure"].code == code
        assert await events(pool, methodcaller("wait", 1.5)) == []

    with_pool(scenario, **ALONE, **limit, grace=0.1)


def test_a_worker_that_has_long_held_names_is_replaced():
    async def scenario(pool):
        before = await pid(pool)
        pool.replace_one_older_than(1000)
        assert await pid(pool) == before
        pool.replace_one_older_than(0)
        assert await pid(pool) != before

    with_pool(scenario, **ALONE)


def test_a_browser_that_stops_reading_holds_no_worker():
    async def scenario(pool):
        stalled = pool.run(partial(run_task, os.getpid))
        assert (await anext(stalled))["answer"] == await pid(pool)

    with_pool(scenario, **ALONE)


def test_a_browser_that_hangs_up_with_a_failure_unread_loses_the_pool_no_worker():
    async def scenario(pool):
        await events(pool, NOTHING)
        ahead = await start(pool, CANCELLABLE)
        stalled = pool.run(partial(run_task, partial(exec, "while True: pass")))
        assert await anext(stalled) == {"queued": 1}
        ahead.cancel()
        while len(pool._queue) > 1 or pool._active_tasks or not pool._free.empty():
            await asyncio.sleep(0.01)
        await stalled.aclose()  # it has timed out, and its worker has yet to stop
        assert await events(pool, NOTHING) == []

    with_pool(scenario, **ALONE, cpu_seconds=1, grace=1)


@pytest.mark.parametrize("private", [True, False])
def test_a_private_worker_logs_nothing_that_it_read(private, capfd, caplog):
    async def scenario(pool):
        await events(pool, partial(run_task, partial(warnings.warn, "Rosalind")))
        await events(pool, partial(run_task, partial(int, "Sybil")))

    with_pool(scenario, **ALONE, private=private)
    logged = capfd.readouterr().err + caplog.text
    assert "ValueError" in logged
    assert ["Rosalind" in logged, "Sybil" in logged] == [not private] * 2


def test_a_pool_of_low_priority_yields_the_processor():
    async def scenario(pool):
        assert os.getpriority(os.PRIO_PROCESS, await pid(pool)) == min(os.nice(0) + 15, 19)

    with_pool(scenario, **ALONE, priority=Priority.LOWEST)


def test_a_queue_that_is_full_refuses_more():
    async def scenario(pool):
        tasks = [await start(pool, CANCELLABLE) for _ in range(2)]
        [event] = await events(pool, NOTHING)
        assert event["failure"].code == "queue-full"
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        assert await events(pool, NOTHING) == []

    with_pool(scenario, **ALONE, waiting=1, grace=100)


def test_hanging_up_frees_the_worker(caller):
    """Were it not so, the queue would be full before the last of these."""
    waiting = {"product": "board", "config": {}, "pauses": [10, 10]}
    for _ in range(PoolLimits.workers + PoolLimits.waiting + 2):
        with caller.http.stream("POST", "/api/make", json=waiting):
            pass
    assert "result" in caller.make("board", {})


def living(ps):
    """Each process's parent, but for those that have ended."""
    rows = subprocess.check_output([ps, "-A", "-o", "pid=,ppid=,stat="], text=True).splitlines()
    return {int(n): int(parent) for n, parent, state in map(str.split, rows) if state[0] != "Z"}


@pytest.mark.parametrize(("way", "status"), [(signal.SIGINT, 0), (signal.SIGKILL, -9)])
def test_workers_die_with_the_server_and_nothing_is_written(
    served, need, tmp_path, capfd, way, status
):
    ps, httpx = need.program("ps"), need.module("httpx")
    waiting = {"product": "board", "config": {}, "pauses": [10, 10]}
    with (
        served(tmp_path, "--port", "0") as (server, address),
        httpx.stream("POST", f"{address}api/make", json=waiting, timeout=200, trust_env=False) as r,
    ):
        lines = r.iter_lines()
        assert "checked" in next(lines)
        family = {child for child, parent in living(ps).items() if parent == server.pid}
        assert len(family) >= PoolLimits.ready
        server.send_signal(way)
        assert server.wait(100) == status
        lines.close()
    for _ in range(300):
        if not family & living(ps).keys():
            break
        time.sleep(0.2)
    assert not family & living(ps).keys()
    assert list(tmp_path.iterdir()) == []
    assert capfd.readouterr().err == ""
