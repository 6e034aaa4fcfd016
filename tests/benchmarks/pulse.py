"""Run first in the bot's process, this prints each long delay of its event loop."""

import asyncio
import time

from bot.table.service import Service

BEAT = 0.01
_start = Service.start


def _beat(expected):
    now = time.perf_counter()
    if now - expected > 2 * BEAT:
        print(f"loop delay {now - expected:.4f}", flush=True)
    asyncio.get_running_loop().call_later(BEAT, _beat, time.perf_counter() + BEAT)


async def _start_with_a_pulse(service):
    await _start(service)
    _beat(time.perf_counter())


Service.start = _start_with_a_pulse
