import asyncio

import pytest

from bot.chat.allowance import AT_ONCE, THEN_EVERY, Allowance
from bot.table.core.hours import DAY


class Memory:
    """The database's part, which is all that outlives a crash."""

    until = 0

    async def spent_until(self):
        return self.until

    async def spend_until(self, moment):
        self.until = moment


@pytest.fixture
def clock(monkeypatch):
    now = [1e9]

    async def sleep(seconds):
        now[0] += seconds

    monkeypatch.setattr(asyncio, "sleep", sleep)
    return now


async def test_a_crash_loop_stays_under_a_thousand_connections_a_day(clock):
    memory, made = Memory(), []
    while len(made) < 2000:
        await Allowance(memory, lambda: clock[0]).spend()
        made.append(clock[0])
        clock[0] += 0.5
    assert made[AT_ONCE - 1] - made[0] < AT_ONCE
    assert all(later - first > DAY for first, later in zip(made, made[950:], strict=False))


async def test_a_clock_set_back_a_year_costs_one_wait(clock):
    memory = Memory()
    memory.until = clock[0] + 365 * DAY
    assert await Allowance(memory, lambda: clock[0]).delay() == THEN_EVERY
