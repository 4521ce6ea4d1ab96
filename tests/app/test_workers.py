"""Work in other processes: stopping it, losing it, and leaving nothing behind."""

import asyncio
import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import methodcaller, truediv

import pytest

from fab.app.tasks import run_task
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
    return [event async for event in pool.run(task)]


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
