from dataclasses import replace

import pytest

from bot.table.club import lobby
from bot.table.core.hours import DAY
from bot.table.upkeep import orphans
from tests.support.hall import Party

OURS, ANOTHER = 1000, 2000
BOTH, FIRST = {1, 2}, {1}


@pytest.fixture
async def after(hall):
    """With a game on each of two servers: which are orphans once a bot has seen a list."""
    for server in BOTH:
        gm = replace(Party(hall, server).gm, server=server)
        await lobby.open_game(hall.referee, gm, hall.referee.library.find("corinthian-war"))
        await hall.service.settled(server, server)

    async def after(days, bot, listed, confirmed=None):
        hall.now += days * DAY
        if await orphans.call_roll(hall.referee, bot, listed) <= hall.now:
            await orphans.delete_abandoned(hall.referee, bot, confirmed or listed)
        tables = [await hall.referee.store.games.by_id(game) for game in sorted(BOTH)]
        return ["deleted" if not t else "orphan" if t.orphaned else "kept" for t in tables]

    return after


async def test_games_go_thirty_days_after_a_removal_is_seen(after):
    await after(0, OURS, BOTH)
    assert await after(100, OURS, FIRST) == ["kept", "orphan"]
    assert await after(29.9, OURS, FIRST) == ["kept", "orphan"]
    assert await after(0.2, OURS, FIRST) == ["kept", "deleted"]


async def test_a_server_that_takes_the_bot_back_keeps_its_games(after):
    await after(0, OURS, FIRST)
    assert await after(40, OURS, FIRST, confirmed=BOTH) == ["kept", "orphan"]
    assert await after(0, OURS, BOTH) == ["kept", "kept"]
    assert await after(1, OURS, FIRST) == ["kept", "orphan"]


@pytest.mark.parametrize("listed", [set(), FIRST])
async def test_another_bots_token_costs_nothing(after, listed):
    await after(0, OURS, BOTH)
    for _ in range(3):
        assert "deleted" not in await after(40, ANOTHER, listed)
    assert await after(0, OURS, FIRST) == ["kept", "orphan"]
    assert await after(1, OURS, BOTH) == ["kept", "kept"]


async def test_an_older_database_is_adopted_only_by_a_bot_on_one_of_its_servers(after):
    for _ in range(2):
        assert await after(40, ANOTHER, {3}) == ["orphan", "orphan"]
    assert await after(0, OURS, FIRST) == ["kept", "orphan"]
    assert await after(30, OURS, FIRST) == ["kept", "deleted"]
