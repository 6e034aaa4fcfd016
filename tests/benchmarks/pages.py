"""Board pages that follow their games as a browser does, for the load benchmark."""

import asyncio
import re
import time
from collections import Counter
from contextlib import AsyncExitStack
from itertools import cycle, islice
from statistics import quantiles

from tests.support.site import Browser, link_in


class Pages(AsyncExitStack):
    def __init__(self, host):
        super().__init__()
        self._host, self._following = host, []
        self._delays, self._failures = [], Counter()

    async def open(self, scripts, pages):
        """Each is on a game of its own, so they share no work. Every other one is a player's."""
        for number, channel in enumerate(islice(cycle(scripts), pages)):
            user = channel * 10 + (9 if number % 2 else 1)
            link = link_in(await self._host.discord.ask(user, channel, "board"))
            # Each comes through the proxy from an address of its own.
            browser = await self.enter_async_context(Browser(link, f"visitor {number}"))
            page = await browser.enter()
            assert page.status == 200, page.text
            stream = await self.enter_async_context(browser.events())
            await stream.next()
            self._following.append(asyncio.create_task(self._follow(browser, stream, page)))

    def stop(self):
        for task in self._following:
            if not task.cancel():
                task.result()

    def report(self):
        if len(self._delays) < 2:
            return f"{len(self._following)} open pages: too few changes to time"
        return (
            f"{len(self._following)} open pages: {len(self._delays):,} changes; 95% shown, with the"
            f" map, in {quantiles(self._delays, n=100)[94]:.2f} s; refused: {dict(self._failures)}"
        )

    async def _follow(self, browser, stream, page):
        posts, shown = page.posts, None
        while await stream.next(patience=None) != "gone":
            told = time.perf_counter()
            replies = [await browser.get("live"), await browser.get("story", after=posts[-8:])]
            posts += [post for post in replies[1].posts if post not in posts]
            if (picture := re.search(r"(map|draft)/[\w?=]+", replies[0].text)) and picture[
                0
            ] != shown:
                replies.append(await browser.get(shown := picture[0]))
            self._failures.update(reply.status for reply in replies if reply.status != 200)
            self._delays.append(time.perf_counter() - told)
