"""Discord's list of the bot's servers, held against the games whenever it may have changed."""

import asyncio
import logging
import math

import discord

from bot.chat import trouble
from bot.chat.trouble import NETWORK_ERRORS
from bot.table.core.referee import Referee
from bot.table.upkeep import orphans
from rules.core import Refusal

log = logging.getLogger(__name__)


class ServerRoll:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._client = client
        self._referee = referee
        self._calling = asyncio.Lock()
        self.listed: set[int] = set()
        self.due = math.inf
        """When to call it again, even if the list stays as it is."""

    async def call(self) -> None:
        client, referee = self._client, self._referee
        if not client.is_ready() or client.user is None:
            return
        bot = client.user.id
        async with self._calling:
            self.due = -math.inf
            try:
                due = await orphans.call_roll(referee, bot, self._read())
                if due <= referee.clock():
                    # The gateway may have been down for days, so nothing goes on its word alone.
                    fetched = {guild.id async for guild in client.fetch_guilds(limit=None)}
                    await orphans.delete_abandoned(referee, bot, fetched | self._read())
                    due = await orphans.call_roll(referee, bot, self._read())
                self.due = due
            except (Refusal, discord.HTTPException, *NETWORK_ERRORS) as error:
                log.warning("The list of servers will be checked later. %s", trouble.explain(error))

    def _read(self) -> set[int]:
        """A server in an outage is still listed, so only a removal makes orphans."""
        self.listed = {guild.id for guild in self._client.guilds}
        return self.listed
