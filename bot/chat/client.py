"""The Discord client. It asks for no privileged intent, and reads nobody's messages."""

import logging
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from bot.chat import commands, layout
from bot.chat.channels import Channels
from bot.chat.floods import Floods
from bot.chat.requests import Interaction, Request
from bot.table import controls, orphans
from bot.table.faults import report
from bot.table.library import Library
from bot.table.service import Service
from bot.table.sitting import Sitting

log = logging.getLogger(__name__)

# Keryx never speaks, so the missing voice libraries are no news.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class _Tree(app_commands.CommandTree["Keryx"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Only a command that never reached the table gets here."""
        reference = report(error, "reading a command")
        if not interaction.response.is_done():
            await interaction.response.send_message(
                f"Keryx could not read that command (reference {reference}), and nothing changed."
                " Reload Discord, and try again.",
                ephemeral=True,
            )


class Keryx(discord.Client):
    def __init__(self, database: Path, library: Library, seed: int | None, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.channels = Channels(self)
        self.service = Service(database, library, self.channels, _now, seed)
        self.floods = Floods(_now)
        self._ticker = tasks.loop(minutes=1)(self.service.tick)
        self.tree = _Tree(self)
        for command in commands.every(library):
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.service.start()
        self.service.referee.on_saved.append(self._note_progress)
        self._ticker.start()
        try:
            await self.tree.sync()
        except discord.DiscordServerError:
            log.warning("Discord did not take the commands, so the last ones stay until a restart")

    async def close(self) -> None:
        self._ticker.cancel()
        try:
            await self.service.close()
        finally:
            await super().close()

    async def on_interaction(self, interaction: Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if tapped := layout.read_custom_id(data.get("custom_id", "")):
            game, control = tapped
            request = Request(interaction, game=game)
            await request.answer(controls.press, control, data.get("values", []))

    async def on_ready(self) -> None:
        """A server may have taken the bot back while it was down."""
        referee = self.service.referee
        for guild in await referee.store.games.orphaned_guilds():
            if self.get_guild(guild):
                await orphans.mark_orphans(referee, guild, orphaned=False)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await orphans.mark_orphans(self.service.referee, guild.id, orphaned=False)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await orphans.mark_orphans(self.service.referee, guild.id, orphaned=True)

    def _note_progress(self, sitting: Sitting) -> None:
        """However fast they play, those whose game moves on for good are no flood."""
        if any(entry.step.rolls or entry.step.closes for entry in sitting.changes.entries):
            self.floods.forgive([*sitting.table.players, *sitting.table.gms])


class ShardedKeryx(Keryx, discord.AutoShardedClient):
    """For an install on more servers than one gateway connection may serve."""
