"""The board page, served on a free port of this machine."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import asynccontextmanager
from types import SimpleNamespace
from typing import NamedTuple

import aiohttp
from aiohttp.test_utils import unused_port
from markupsafe import Markup
from yarl import URL

from bot.app import LIBRARY
from bot.web.address import Address
from bot.web.demo import begin, served


@asynccontextmanager
async def demo(folder, scenario, side=None, friend=False, seed=1, library=LIBRARY):
    """`keryx demo`, with a new game in which a person is to move."""
    async with served(folder / "demo.db", library, seed) as running:
        service = running.service
        computer = None if friend else "strategist"
        game = await begin(service.referee, library.find(scenario), side, computer)
        await service.told(game, (await service.referee.look(game)).table.channel)
        yield SimpleNamespace(
            url=running.url(game), origin=running.origin, service=service, game=game
        )


def local_address():
    return Address.read(f"http://127.0.0.1:{unused_port()}")


def link_in(text):
    return re.search(r"<(http\S+)>", text)[1]


async def link_for(server, person, **options):
    return link_in(await server.say(person, "board", **options))


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    data: bytes
    url: str

    @property
    def text(self):
        return self.data.decode(errors="replace")

    @property
    def words(self):
        return Markup(self.text).striptags()

    @property
    def posts(self):
        """The ids of the story's posts."""
        return list(dict.fromkeys(re.findall(r"p\d+-[0-9a-f]{16}-\d+", self.text)))

    def find(self, pattern):
        found = re.search(pattern, self.text)
        return found and found[0]


class Browser:
    """The requests that a page makes, with one browser's cookies."""

    def __init__(self, link, address=None):
        url = URL(link)
        self.secret, self.home = url.fragment, url.join(URL("."))
        headers = {"Origin": str(url.origin())} | ({"X-Forwarded-For": address} if address else {})
        self.session = aiohttp.ClientSession(
            headers=headers,
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            timeout=aiohttp.ClientTimeout(),
        )

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.session.close()

    async def request(self, method, path, **options):
        async with self.session.request(method, self.home.join(URL(path)), **options) as response:
            return Reply(
                response.status, response.headers, await response.read(), str(response.url)
            )

    async def get(self, path="", **query):
        return await self.request("GET", path, params=query)

    async def post(self, path, **form):
        return await self.request("POST", path, data=form)

    async def enter(self):
        return await self.post("enter", secret=self.secret)

    async def type(self, line):
        return await self.post("command", line=line)

    async def tap(self, *tokens):
        control = (await self.get("live")).find(r"tap:[\d-]+:")
        return await self.post("press", control=control, value=tokens)

    @asynccontextmanager
    async def events(self):
        async with self.session.get(self.home / "events") as response:
            yield _Stream(response)


class _Stream:
    def __init__(self, response):
        self.status, self._lines = response.status, response.content

    async def next(self, patience=30):
        """The data of the next event."""
        async with asyncio.timeout(patience):
            async for line in self._lines:
                if line.startswith(b"data: "):
                    return line.decode().removeprefix("data: ").strip()
        return None
