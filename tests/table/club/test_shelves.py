"""What no Discord client would send, and what only time or a later release brings about."""

import asyncio
from dataclasses import replace

import pytest

from bot.app import LIBRARY
from bot.table.club import picker, shelves
from bot.table.commands import controls
from bot.table.core.hours import DAY
from bot.table.core.sitting import Caller
from bot.table.upkeep import orphans
from rules.core import Refusal

MINE = (
    LIBRARY.built_in["corinthian-war"]
    .replace('"corinthian-war"', '"mine"')
    .replace('"The Corinthian War"', '"My War"')
)
ARCHON = Caller(1, "Solon", server=1, channel=1, manages_server=True)
BOT = 1000


@pytest.fixture
async def referee(hall):
    await shelves.add(hall.referee, ARCHON, MINE)
    return hall.referee


@pytest.mark.parametrize("server", [0, 2], ids=["a DM", "another server"])
async def test_a_control_reaches_no_library_but_its_own_servers(referee, server):
    stranger = replace(ARCHON, server=server, channel=2)
    remove = (await shelves.ask_to_remove(referee, ARCHON, "mine")).buttons[0].control
    for control in "new:live", "new-own:live", remove:
        with pytest.raises(Refusal):
            await controls.press(referee, stranger, control, ["own:mine"])
    assert not any(offer.own for offer in await picker.every(referee, stranger))
    assert await picker.chosen(referee, ARCHON, "mine") == MINE


async def test_a_removal_needs_the_right_when_it_is_tapped_and_soon(hall, referee):
    remove = (await shelves.ask_to_remove(referee, ARCHON, "mine")).buttons[0].control
    with pytest.raises(Refusal, match="Only someone who manages"):
        await controls.press(referee, replace(ARCHON, manages_server=False), remove, [])
    hall.now += 16 * 60
    with pytest.raises(Refusal, match="over 15 minutes old"):
        await controls.press(referee, ARCHON, remove, [])
    assert await picker.chosen(referee, ARCHON, "mine") == MINE


async def test_of_two_uploads_at_once_with_one_name_the_second_is_refused(hall):
    adding = (shelves.add(hall.referee, ARCHON, text) for text in (MINE, f"{MINE}# again\n"))
    outcomes = await asyncio.gather(*adding, return_exceptions=True)
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["Message", "Refusal"]


async def test_a_later_built_in_with_the_same_name_hides_neither(referee):
    listing = LIBRARY.listing(LIBRARY.built_in["thebes-2p"])
    await referee.store.libraries.keep(ARCHON.server, listing, MINE)
    assert await picker.chosen(referee, ARCHON, "own:thebes-2p") == MINE
    assert await picker.chosen(referee, ARCHON, "thebes-2p") == LIBRARY.built_in["thebes-2p"]
    assert (await shelves.ask_to_remove(referee, ARCHON, "thebes-2p")).buttons


async def test_a_page_that_has_gone_shows_the_last(referee):
    shown = await controls.press(referee, ARCHON, "scenarios:live:3", [])
    assert [option.value for option in shown.rows[-1].options] == ["own:mine"]


async def test_a_library_goes_thirty_days_after_the_bot_even_if_it_had_no_game(hall, referee):
    await shelves.add(referee, replace(ARCHON, server=2), MINE)

    async def kept_after(days, listed):
        hall.now += days * DAY
        if await orphans.call_roll(referee, BOT, listed) <= hall.now:
            await orphans.delete_abandoned(referee, BOT, listed)
        return [server for server in (1, 2) if await referee.store.libraries.listings(server)]

    await kept_after(0, {1, 2})
    assert await kept_after(1, {1}) == [1, 2]
    assert await kept_after(29.9, {1}) == [1, 2]
    assert await kept_after(0.2, {1}) == [1]
    assert await orphans.call_roll(referee, BOT, {1}) > hall.now
