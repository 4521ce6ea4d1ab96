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

from fab.app.tasks import answer
from fab.app.worker_pool import Allowance, Crew

pytestmark = pytest.mark.slow

NOTHING = methodcaller("wait", 0)
HEEDFUL = methodcaller("wait", 600)
DEAF = partial(answer, partial(time.sleep, 600))
ALONE = {"ready": 1, "workers": 1}


def with_crew(story, **allowance):
    async def told():
        crew = Crew(NOTHING, Allowance(**allowance))
        try:
            await asyncio.wait_for(story(crew), 200)
        finally:
            crew.close()

    # In a thread, since a browser of another test may hold this one's event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, told()).result()


async def events(crew, errand):
    return [event async for event in crew.run(errand)]


async def pid(crew):
    [event] = await events(crew, partial(answer, os.getpid))
    return event["answer"]


async def under_way(crew, errand):
    task = asyncio.create_task(events(crew, errand))
    await asyncio.sleep(0.1)
    return task


def test_a_stopped_worker_stays_warm():
    async def story(crew):
        before = await pid(crew)
        (await under_way(crew, HEEDFUL)).cancel()
        assert await pid(crew) == before != os.getpid()

    with_crew(story, **ALONE, grace=100)


def test_one_that_will_not_stop_is_replaced():
    async def story(crew):
        before = await pid(crew)
        (await under_way(crew, DEAF)).cancel()
        assert await pid(crew) != before

    with_crew(story, **ALONE, grace=0.1)


def test_long_work_blocks_no_other():
    async def story(crew):
        build = await under_way(crew, DEAF)
        await pid(crew)
        assert not build.done()
        build.cancel()

    with_crew(story, ready=1)


def test_after_a_crash_or_a_fault_there_is_a_message_and_work_goes_on():
    async def story(crew):
        [crash] = await events(crew, partial(answer, partial(os._exit, 1)))
        assert "stopped unexpectedly" in crash["failure"]
        before = await pid(crew)
        [fault] = await events(crew, partial(answer, partial(truediv, 1, 0)))
        assert "ZeroDivisionError" in fault["failure"]
        assert await pid(crew) == before

    with_crew(story, **ALONE)


def test_a_worker_that_dies_while_idle_is_replaced_unseen():
    async def story(crew):
        before = await pid(crew)
        os.kill(before, signal.SIGKILL)
        await asyncio.sleep(1)
        assert await pid(crew) != before

    with_crew(story, **ALONE)


def test_overlong_work_is_stopped_with_a_message():
    async def story(crew):
        [event] = await events(crew, HEEDFUL)
        assert "stopped after" in event["failure"]
        assert await events(crew, NOTHING) == []

    with_crew(story, **ALONE, seconds=2, grace=100)


def test_a_queue_that_is_full_refuses_more():
    async def story(crew):
        tasks = [await under_way(crew, HEEDFUL) for _ in range(2)]
        [event] = await events(crew, NOTHING)
        assert "too many jobs" in event["failure"]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        assert await events(crew, NOTHING) == []

    with_crew(story, **ALONE, waiting=1, grace=100)


def test_hanging_up_frees_the_worker(caller):
    """Were it not so, the queue would be full before the last of these."""
    waiting = {"product": "board", "config": {}, "pauses": [10, 10]}
    for _ in range(Allowance.workers + Allowance.waiting + 2):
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
        assert len(family) >= Allowance.ready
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
