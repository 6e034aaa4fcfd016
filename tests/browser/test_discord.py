"""One draft, in the channel and on the page."""

import asyncio

import pytest
from aiohttp.web import TCPSite
from playwright.async_api import expect
from simcord._runtime import _BOT_SCOPE

from tests.support.server import running
from tests.support.site import link_for, local_address

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture(autouse=True)
def _listening_apart(monkeypatch):
    """simcord waits for all of the bot's tasks to end, which an open page's never do."""
    start = TCPSite.start

    async def apart(site):
        env, _ = _BOT_SCOPE.get()
        _BOT_SCOPE.set(None)
        with env.time_context():
            await start(site)

    monkeypatch.setattr(TCPSite, "start", lambda site: asyncio.create_task(apart(site)))


async def test_a_draft_goes_from_discord_to_the_page_and_back(visit, database):
    async with running(database, address=local_address()) as server:
        await server.start("300-spartans")
        greek = server.players["greeks"]
        await server.say(greek, "card", card="Leadership Any Section")

        you = await visit(await link_for(server, greek))
        await expect(you.panel).to_contain_text("Play Leadership Any Section")
        assert "#" not in you.page.url
        assert "C4" in await you.lit()
        await you.tap("C4")
        await you.press("Done")
        await you.tap("C5")
        assert "C4 → C5" in await server.say(greek, "play")

        await server.say(greek, "move", unit="C4", to="B4")
        await expect(you.panel).to_contain_text("C4 → B4")
        await you.press("Confirm")
        await expect(you.panel).to_contain_text("Persians to move")
        await expect(you.posts.last).to_contain_text("B4")
        await server.env.settle()
        assert "B4" in server.story
