"""The Discord client. It asks for no privileged intent, and reads nobody's messages."""

import asyncio
import logging
from functools import partial
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from bot.chat import layout, slash, trouble
from bot.chat.allowance import Allowance
from bot.chat.channels import Channels
from bot.chat.requests import Bot, Interaction, Request
from bot.chat.roll import ServerRoll
from bot.chat.trouble import NETWORK_ERRORS
from bot.table.commands import controls
from bot.table.core.faults import report
from bot.table.core.floods import Floods
from bot.table.core.sitting import Sitting
from bot.table.library import Library
from bot.table.service import Service
from bot.web.address import Address
from bot.web.doors import LinkDoor
from bot.web.site import Site

log = logging.getLogger(__name__)

# Keryx never speaks, so the missing voice libraries are no news.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

_SYNC_SECONDS = 20
_HOUSEKEEPING_MINUTES = 10


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class _Tree(app_commands.CommandTree[Bot]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Only a command that never reached the table gets here."""
        reference = report(error, "reading a command")
        if not interaction.response.is_done():
            await interaction.response.send_message(
                f"Keryx could not read that command (reference {reference}), and nothing changed."
                " Reload Discord, and try again.",
                ephemeral=True,
            )


class Keryx(Bot):
    def __init__(
        self,
        database: Path,
        library: Library,
        seed: int | None,
        page: Address | None = None,
        **options: Any,
    ) -> None:
        """With an address for it, the board page is served too."""
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.channels = Channels(self)
        self.service = Service(database, library, self.channels, _now, seed)
        self.floods = Floods(_now)
        self.site = page and Site(self.service, page, LinkDoor(self.service.referee, page))
        self._ticker = tasks.loop(minutes=1)(self.service.tick)
        self._keeper = tasks.loop(minutes=_HOUSEKEEPING_MINUTES)(self._keep_house)
        self.allowance = Allowance(self.service.referee.store.connections, _now)
        self._synced = False
        self._shards_down = {0}
        self._roll = ServerRoll(self, self.service.referee)
        self.tree = _Tree(self)
        for command in slash.commands(library):
            self.tree.add_command(command)

    @property
    def connected(self) -> bool:
        return not self._shards_down

    async def setup_hook(self) -> None:
        await self.service.start()
        await self.service.draw_ahead()
        self.service.disconnected()
        if self.site:
            await self.site.start()
        self.service.referee.on_saved.append(self._note_progress)
        self._ticker.start()
        await self._sync()
        self._keeper.start()

    async def close(self) -> None:
        self._ticker.cancel()
        self._keeper.cancel()
        try:
            if self.site:
                await self.site.close()
            await self.service.close()
        finally:
            await super().close()

    async def on_interaction(self, interaction: Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if tapped := layout.read_custom_id(data.get("custom_id", "")):
            game, control = tapped
            press = partial(controls.press, control=control, values=data.get("values", []))
            await Request(interaction, game).answer(press)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        await self.allowance.spend()

    async def on_connect(self) -> None:
        self._note_gateway(None, up=True)

    async def on_resumed(self) -> None:
        self._note_gateway(None, up=True)
        self._start_clocks()

    async def on_disconnect(self) -> None:
        self._note_gateway(None, up=False)

    async def on_ready(self) -> None:
        """Clocks start only after the roll, so that a removal during downtime is not charged."""
        await self._roll.call()
        self._start_clocks()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._roll.call()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._roll.call()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.service.server_available(guild.id, True)
        if guild.id not in self._roll.listed:
            await self._roll.call()

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self.service.server_available(guild.id, False)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.service.check_channel(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.service.check_channel(event.thread_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self.service.check_channel(event.thread_id)

    def _note_gateway(self, shard: int | None, up: bool) -> None:
        shard = shard or 0
        if up:
            self._shards_down.discard(shard)
        else:
            self._shards_down.add(shard)
            self.service.disconnected(shard)

    def _start_clocks(self) -> None:
        if self.is_ready():
            for shard in set(range(self.shard_count or 1)) - self._shards_down:
                self.service.connected(shard)

    async def _keep_house(self) -> None:
        if self._keeper.current_loop and not self._synced:
            await self._sync()
        if _now() >= self._roll.due:
            await self._roll.call()

    async def _sync(self) -> None:
        """Whatever Discord answers, the games go on with the commands that it already has."""
        try:
            async with asyncio.timeout(_SYNC_SECONDS):  # it would wait out a day's rate limit
                await self.tree.sync()
            self._synced = True
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            log.warning(
                "Discord did not take the list of commands. %s Keryx runs with any that it"
                " registered before, and tries again in %d minutes.",
                trouble.explain(error),
                _HOUSEKEEPING_MINUTES,
            )

    def _note_progress(self, sitting: Sitting) -> None:
        """However fast they play, those whose game moves on for good are no flood."""
        if sitting.moved_on:
            self.floods.forgive([*sitting.table.players, *sitting.table.gms])


class ShardedKeryx(Keryx, discord.AutoShardedClient):
    """For an install on more servers than one gateway connection may serve."""

    async def on_shard_connect(self, shard: int) -> None:
        self._note_gateway(shard, up=True)

    async def on_shard_resumed(self, shard: int) -> None:
        self._note_gateway(shard, up=True)
        self._start_clocks()

    async def on_shard_ready(self, shard: int) -> None:
        await self.on_ready()

    async def on_shard_disconnect(self, shard: int) -> None:
        self._note_gateway(shard, up=False)

    def _note_gateway(self, shard: int | None, up: bool) -> None:
        """Each event also comes without its shard, which would pass for the first."""
        if shard is not None:
            super()._note_gateway(shard, up)
