from contextlib import AsyncExitStack

import pytest

from bot.table.club import links
from bot.web.doors import LinkDoor
from bot.web.site import Site
from tests.support.hall import opened
from tests.support.site import Browser, link_in, local_address


class Hosted(AsyncExitStack):
    """A hall whose games have board pages, and the browsers that visit them."""

    def __init__(self, hall):
        super().__init__()
        self.hall, self.start = hall, hall.start

    async def serve(self, address=None):
        address = address or local_address()
        site = Site(self.hall.service, address, LinkDoor(self.hall.referee, address))
        self.push_async_callback(site.close)
        await site.start()

    async def link(self, game, caller, spectator=False):
        return link_in((await game.ask(caller, links.board, spectator)).text)

    async def browser(self, link, address=None):
        return await self.enter_async_context(Browser(link, address))

    async def visit(self, game, caller, spectator=False):
        """A browser that has opened a person's link."""
        browser = await self.browser(await self.link(game, caller, spectator))
        assert (await browser.enter()).status == 200
        return browser


@pytest.fixture(autouse=True)
def _no_errors(request, caplog):
    yield
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"]
    assert not errors or "expects_errors" in request.fixturenames, errors[0]


@pytest.fixture
def expects_errors():
    """For a test in which the bot is meant to log one."""


@pytest.fixture
def hosting():
    return Hosted


@pytest.fixture
async def site(database):
    async with opened(database) as hall, Hosted(hall) as hosted:
        await hosted.serve()
        yield hosted


@pytest.fixture
async def war(site):
    """The Alliance has passed, and Sparta is to move."""
    game = await site.start("corinthian-war")
    await game.do("pass")
    return game


@pytest.fixture
async def battle(site):
    """The Greeks are to move."""
    return await site.start("300-spartans")
