"""The board page, served on a free port of this machine."""

import re
from contextlib import asynccontextmanager
from types import SimpleNamespace

from aiohttp.test_utils import unused_port

from bot.app import LIBRARY
from bot.web.address import Address
from bot.web.demo import begin, served


@asynccontextmanager
async def demo(folder, scenario, side=None, friend=False, seed=1, library=LIBRARY):
    """`keryx demo`, with a new game in which a person is to move."""
    async with served(folder / "demo.db", library, seed) as running:
        service = running.service
        game = await begin(service.referee, library.find(scenario), side, friend)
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
