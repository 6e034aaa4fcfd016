"""The order in which work is done off the event loop."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from bot.table.core import threads
from bot.table.core.threads import Urgency, Worker

ATHENS, SPARTA = SimpleNamespace(server=1), SimpleNamespace(server=2)


@pytest.fixture
def crew():
    crew = []
    yield Worker("painter", crew), Worker("strategist", crew)
    for worker in crew:
        worker.close()


@pytest.fixture
def order(crew, monkeypatch):
    """Queues jobs of a server, an urgency and a length, and gives the order they are done in."""
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(threads, "time", SimpleNamespace(perf_counter=lambda: clock.now))

    async def run(*jobs):
        done = []

        def work(number, seconds):
            clock.now += seconds
            done.append(number)

        await asyncio.gather(
            *(
                crew[0].do(table, lambda n=number, s=seconds: work(n, s), urgency)
                for number, (table, urgency, seconds) in enumerate(jobs)
            )
        )
        return done

    return run


async def test_a_server_with_a_long_queue_does_not_hold_up_another(order):
    assert await order(*[(ATHENS, Urgency.ASKED, 1)] * 3, (SPARTA, Urgency.OWED, 1)) == [0, 3, 1, 2]


async def test_servers_share_the_time_and_not_the_number_of_jobs(order):
    slow, quick = (ATHENS, Urgency.OWED, 10), (SPARTA, Urgency.OWED, 1)
    assert await order(slow, slow, quick, quick, quick) == [0, 2, 3, 4, 1]


async def test_a_request_goes_before_a_post_and_a_post_before_idle_work(order):
    idle, followed, owed, asked = ((ATHENS, urgency, 1) for urgency in reversed(Urgency))
    assert await order(idle, idle, followed, owed, asked) == [0, 4, 3, 2, 1]


async def test_idle_work_waits_while_another_thread_is_needed(crew):
    painter, strategist = crew
    release, done = threading.Event(), []
    drawing = asyncio.create_task(painter.do(ATHENS, lambda: release.wait() and done.append("map")))
    idle = asyncio.create_task(strategist.do(SPARTA, lambda: done.append("idle"), Urgency.IDLE))
    await asyncio.sleep(0)
    await strategist.do(SPARTA, lambda: done.append("owed"), Urgency.OWED)
    release.set()
    await asyncio.gather(drawing, idle)
    assert done == ["owed", "map", "idle"]


async def test_a_failed_or_abandoned_job_does_not_stop_the_next(crew):
    painter, _ = crew
    jobs = [asyncio.create_task(painter.do(ATHENS, lambda n=n: 6 // n)) for n in (1, 0, 2, 3)]
    await asyncio.sleep(0)
    jobs[0].cancel()
    jobs[2].cancel()
    assert await jobs[3] == 2
    with pytest.raises(ZeroDivisionError):
        await jobs[1]
