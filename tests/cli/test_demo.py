import asyncio
import re
import socket
import sys

import aiohttp
import pytest

from bot.chat.client import Keryx
from bot.cli import stage
from tests.cli.keryx import refusal
from tests.support.hall import SCENARIOS, UNDRAWN
from tests.support.site import Browser


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_the_simulated_channel_opens_with_the_newcomer_to_move(database, scenario):
    bot, text = Keryx(database, UNDRAWN, 1), UNDRAWN.find(scenario)
    seats = [seat.id for seat in UNDRAWN.load(text).game.seats]
    async with stage.staged(bot, text, seats, seats[0]) as page, aiohttp.ClientSession() as browser:
        table = await bot.service.referee.store.games.by_id(1)
        assert table.turn.seat == seats[0]
        assert all(chair.computer for chair in table.chairs[1:])
        assert (await browser.get(page.url)).status == 200
        # The private API that shows the computer's moves as they come.
        assert not page._active_action
        page._publish_message_pages()


@pytest.mark.parametrize(
    ("first", "title"),
    [("thebes-2p --side Thebes", "Rise and Fall of Thebes"), ("", "First Blood")],
)
async def test_the_demo_prints_its_address_keeps_its_game_and_stops_when_told(
    tmp_path, first, title
):
    games, urls = tmp_path / "games.db", []
    for words in first.split(), []:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", "from bot.app import main; main()", "demo", "--no-browser"),
            *("--games", games, *words),
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            urls.append((await process.stdout.readline()).decode().split()[-1])
            async with Browser(urls[-1]) as browser:
                assert title in (await browser.get()).words
            assert "own --games FILE" in await asyncio.to_thread(refusal, "demo", "--games", games)
        finally:
            process.terminate()
        assert await process.wait() == 0
    assert all(re.fullmatch(r"http://127.0.0.1:\d+/play/1/", url) for url in urls)


def test_a_port_that_is_taken_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "another --port" in refusal("demo", "--games", tmp_path / "a.db", "--port", port)
