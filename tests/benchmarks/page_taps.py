"""How soon the board page answers a tap: `python -m tests.benchmarks.page_taps [SCENARIO ...]`.

A person plays the strategist's moves against the computer on the demo's server. Each tap is timed
on loopback from the request to the last byte of the new panel. Between taps he fetches the story
and the map, as a page does.
"""

import asyncio
import sys
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bot.app import LIBRARY
from bot.table import heap
from bot.table.play import panel
from bot.table.play.drafts import Draft
from bot.web.demo import begin, served
from tests.benchmarks.taps import begins, best_tokens, strategist
from tests.support.site import Browser

SCENARIOS = ["corinthian-war", "thebes-3p", "300-spartans", "leuctra"]
TAPS = 50
PAUSE = 0.3
"""A person is no quicker, and the page turns away one who is."""


async def play(service, game, browser):
    """Each tap's kind, with its seconds by the clock and on the processor."""
    referee, plan, wanted = service.referee, strategist(Random(game)), []
    posts, channel = (await browser.get()).posts, (await referee.look(game)).table.channel
    while True:
        await service.settled(game, channel)
        posts += (await browser.get("story", after=posts[-8:])).posts
        await browser.get((await browser.get("live")).find(r"(map|draft)/[\w?=]+"))
        sitting = await referee.look(game)
        if not (turn := sitting.table.turn):
            return
        draft, tokens = Draft(sitting, turn.seat, sitting.table.chair(turn.seat).draft), ["confirm"]
        if draft.decision:
            if not draft.taps or not begins(wanted, draft.actions) or wanted == draft.actions:
                wanted = [*draft.actions, *plan(sitting, draft)]
            tokens = best_tokens(sitting, turn.seat, draft, wanted)
        control = f"tap:{panel.stamp_of(sitting.table)}:"
        clock, processor = time.perf_counter(), time.process_time()
        reply = await browser.post("press", control=control, value=list(tokens))
        taken = time.perf_counter() - clock, time.process_time() - processor
        assert reply.status == 200, reply.words
        assert "data-refused" not in reply.text, reply.words
        yield "Confirm" if "✅ Played." in reply.text else "draft", taken
        await asyncio.sleep(PAUSE)


def in_ms(seconds):
    high = quantiles(seconds, n=20, method="inclusive")[-1]
    return "".join(f"{1000 * each:>7.0f}" for each in (median(seconds), high, max(seconds)))


async def gather(site, scenario, times):
    """Play one game after another, until there are taps enough."""
    while True:
        game = await begin(site.service.referee, LIBRARY.find(scenario), None)
        async with Browser(site.url(game)) as browser:
            async for kind, taken in play(site.service, game, browser):
                times[kind].append(taken)
                if sum(map(len, times.values())) == TAPS:
                    return


async def main(scenarios):
    print(f"{'':<30}{'ms by the clock':>21}{'on the processor':>21}")
    print(f"{'scenario':<16}{'tap':<8}{'count':>6}" + f"{'median':>7}{'95%':>7}{'most':>7}" * 2)
    for scenario in scenarios:
        times = defaultdict(list)
        with TemporaryDirectory() as folder:
            async with served(Path(folder, "demo.db"), LIBRARY, seed=1) as site:
                site.service.referee.open_annexes()
                await gather(site, scenario, times)
        for kind, taken in sorted(times.items(), reverse=True):
            columns = "".join(map(in_ms, zip(*taken, strict=True)))
            print(f"{scenario:<16}{kind:<8}{len(taken):>6}{columns}", flush=True)


if __name__ == "__main__":
    heap.shorten_pauses()
    asyncio.run(main(sys.argv[1:] or SCENARIOS))
