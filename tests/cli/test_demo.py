import aiohttp
import pytest

from bot.chat.client import Keryx
from bot.cli import stage
from tests.support.hall import SCENARIOS, UNDRAWN


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_the_demo_opens_with_the_newcomer_to_move(database, scenario):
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
