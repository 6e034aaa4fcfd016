"""Games on a server that the bot is not on. They stand still, and in the end are deleted."""

import logging
import math
from collections.abc import Set

from bot.table.core.hours import DAY
from bot.table.core.referee import Referee
from bot.table.wording import counted

log = logging.getLogger(__name__)

KEPT_DAYS = 30


async def call_roll(referee: Referee, bot: int, listed: Set[int]) -> float:
    """Hold the games against the list of the bot's servers, and say when any are to go."""
    store = referee.store
    await store.servers.note(bot, listed, referee.clock())
    missing = await store.games.servers() - listed
    marked = await store.games.orphaned()
    orphans = {game for server in missing for game in await store.games.ids_on_server(server)}
    for game in orphans ^ marked:
        async with referee.sitting(game) as sitting:
            sitting.table.orphaned = None if game in marked else sitting.now
    left = await store.servers.left_by(bot)
    if strangers := missing - left.keys():
        log.warning(
            "The database has games on %s that this bot is not known to have been on. They are"
            " kept as they stand. Check that DISCORD_TOKEN is the right bot's.",
            counted(len(strangers), "server"),
        )
    return min(left.values(), default=math.inf) + KEPT_DAYS * DAY


async def delete_abandoned(referee: Referee, bot: int, listed: Set[int]) -> None:
    """Delete the games, leagues and library of each server that removed this very bot long ago."""
    store = referee.store
    for server, since in (await store.servers.left_by(bot)).items():
        if server not in listed and referee.clock() >= since + KEPT_DAYS * DAY:
            games = await store.games.ids_on_server(server)
            for game in games:
                if table := await store.games.by_id(game):
                    await store.games.delete(table)
            await store.libraries.clear(server)
            await store.leagues.clear(server)
            log.info("Deleted %s of server %s.", counted(len(games), "game"), server)
    await store.database.scrub()
