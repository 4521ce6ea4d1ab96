"""Turns, limits and expiry, by which one visitor cannot hold up or crowd out the others."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, aclosing
from dataclasses import replace

import pytest

from fab.app import cache, tasks
from fab.app.fair_queue import FairQueue
from fab.app.routes.requests import find_style
from fab.app.scheduling import SharedScheduler, shared_limits
from fab.app.visitor_gate import VisitorGate
from fab.app.visitors import MINUTES_KEPT, SHARED_ALLOWANCE, Visitors
from fab.core.sources import Upload
from problems import refused


def run(scenario):
    # In a thread, since a browser of another test may hold this one's event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(scenario, 600)).result()


def test_visitors_take_turns_however_many_jobs_one_has():
    queue = FairQueue(slots=1, slots_each=1)
    stacks = [ExitStack() for _ in range(5)]
    tickets = {s.enter_context(queue.join(who)): s for who, s in zip("aaabc", stacks, strict=True)}
    assert [queue.place(ticket) for ticket in list(tickets)[3:]] == [2, 3]
    order = ""
    while tickets:
        [running] = [ticket for ticket in tickets if ticket.admitted.is_set()]
        order += running.visitor
        tickets.pop(running).close()
    assert (order, len(queue)) == ("abcaa", 0)


def test_one_visitor_gets_one_of_the_workers():
    queue = FairQueue(slots=2, slots_each=1)
    with queue.join("a") as first, queue.join("a") as second, queue.join("b") as other:
        assert [each.admitted.is_set() for each in (first, second, other)] == [True, False, True]


@pytest.mark.slow
def test_endless_jobs_queue_behind_each_other_and_hold_up_no_other():
    def design(product, **config):
        return tasks.Design(product, config, find_style(product, None))

    async def until(kind, events):
        async for event in events:
            if kind in event:
                return event[kind]
        pytest.fail(f"no {kind}, but {event}")

    async def scenario():
        previews, files, long = (replace(each, ready=0, workers=1) for each in shared_limits(2))
        scheduler = SharedScheduler([previews, replace(files, cpu_seconds=3), long])
        endless = design("roll", count=10_000_000, jobs=1)
        jobs = [scheduler.make(endless, who, False) for who in ("ada", "ben")]
        reading = [asyncio.create_task(until("build", jobs[0]))]
        try:
            while not scheduler._slower[-1].busy:
                await asyncio.sleep(0.1)
            assert await until("queued", jobs[1]) == 1
            build = await until("build", scheduler.make(design("board"), "cara", False))
            assert "sheet-01.svg" in build.result.files and not reading[0].done()
        finally:
            reading[0].cancel()
            await jobs[1].aclose()
            scheduler.close()

    run(scenario())


@pytest.mark.slow
def test_a_preview_that_has_to_queue_comes_without_its_3d_scene():
    board = tasks.Design("board", {}, find_style("board", None))

    async def has_scene(events):
        async with aclosing(events):
            return await anext(bool(e["scene"]) async for e in events if "scene" in e)

    async def scenario():
        scheduler = SharedScheduler(
            [replace(each, ready=0, workers=1) for each in shared_limits(2)]
        )
        try:
            first = asyncio.create_task(has_scene(scheduler.make(board, "ada", True)))
            while not scheduler._previews.full:
                await asyncio.sleep(0)
            assert not await has_scene(scheduler.make(board, "ben", True))
            assert await first
        finally:
            scheduler.close()

    run(scenario())


def test_a_file_is_dropped_within_the_stated_time_even_if_it_is_in_use(monkeypatch):
    visitors = Visitors(SHARED_ALLOWANCE)

    def at(minutes):
        monkeypatch.setattr(cache, "time", lambda: 60 * minutes)
        visitors.drop_expired()
        return visitors.find("ada").uploads

    names = at(0).add(upload := Upload("5b.txt", b"Sybil"))
    assert at(MINUTES_KEPT - 1).from_json(names) == upload
    assert at(MINUTES_KEPT).from_json(names) == "5b.txt"


def test_a_full_server_refuses_more_and_evicts_nothing():
    visitors = Visitors(replace(SHARED_ALLOWANCE, total_bytes=10))
    visitors.find("ada").uploads.add(Upload("5b.txt", b"Sybil"))
    with visitors.receiving() as reserve:
        reserve(4)
        with refused("server-full"):
            visitors.require_room(2)
    visitors.require_room(5)
    assert visitors.find("ada").size == 5


def test_a_fault_in_the_server_is_logged_without_what_was_sent(caplog):
    async def faulty(scope, receive, send):
        raise KeyError(scope["path"])

    scope = {"type": "http", "method": "GET", "path": "/Sybil", "headers": []}
    run(VisitorGate(faulty, None)(scope, None, None))
    assert "KeyError" in caplog.text and "faulty" in caplog.text and "Sybil" not in caplog.text
