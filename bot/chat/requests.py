"""One command or tap: acknowledged at once, carried out by the table, and answered in private."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import layout
from bot.chat.invitation import invite_link
from bot.chat.markup import parts
from bot.chat.trouble import NETWORK_ERRORS
from bot.table.core import floods
from bot.table.core.faults import Fault
from bot.table.core.floods import Floods
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.messages import Message
from bot.table.play import taps
from bot.table.service import Service
from bot.table.wording import lines, plain
from rules.core import Refusal
from rules.core.names import listing


class Bot(discord.Client):
    """What a request needs of the client."""

    service: Service
    floods: Floods

    @property
    def invite(self) -> str:
        return invite_link(self.application_id or 0)


Interaction = discord.Interaction[Bot]
log = logging.getLogger(__name__)


_UNDELIVERED = (discord.HTTPException, *NETWORK_ERRORS)
_ACKNOWLEDGED = 40060
_NO_SUCH_SERVER = {10004, 50001}


class _NotInvited(Exception):
    """Its message is Markdown, since it holds a link."""


def caller_of(interaction: Interaction, game: int | None = None) -> Caller:
    caller = Caller(
        user=interaction.user.id,
        name=interaction.user.display_name,
        server=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        manages_server=interaction.permissions.manage_guild,
        game=game,
    )
    in_thread = isinstance(interaction.channel, discord.Thread)
    return with_rights(caller, interaction.app_permissions, in_thread)


def with_rights(caller: Caller, bot: discord.Permissions, in_thread: bool) -> Caller:
    """The caller, with what the bot may do in his channel."""
    needs = {"View Channel": bot.view_channel, "Attach Files": bot.attach_files}
    if in_thread:
        needs["Send Messages in Threads"] = bot.send_messages_in_threads
    else:
        needs["Send Messages"] = bot.send_messages
    lacks = listing(name for name, held in needs.items() if not held)
    unfit = lacks and (
        f"Keryx needs {lacks} in that channel. Ask someone who manages the server to allow it, or"
        " use another channel."
    )
    return replace(caller, unfit=unfit, pins=bot.pin_messages)


class Request:
    def __init__(self, interaction: Interaction, game: int | None = None):
        self._interaction = interaction
        self._service = interaction.client.service
        self._caller = caller_of(interaction, game)

    async def answer(self, work: Callable[[Referee, Caller], Awaitable[Message]]) -> None:
        if not await self._acknowledge():
            return
        caller = self._caller
        try:
            await self._require_bot()
            message = await work(self._service.referee, caller)
        except _NotInvited as absent:
            message = Message(str(absent))
        except Refusal as refusal:
            message = Message(plain(str(refusal)))
        except Exception as error:
            message = Message(str(Fault(error, "answering a request")))
        if message.pictures or message.documents:
            self._interaction.client.floods.charge(caller.user, floods.PICTURE)
        try:
            await self._reply(await self._with_trouble(message))
            if message.reopens and self._interaction.message:
                await self._follow_move(message.game)
        except _UNDELIVERED as error:
            # What was done stands, and the channel hears of it from the outbox.
            log.warning("An answer in channel %s was lost: %s", caller.channel, _cause(error))

    async def _acknowledge(self) -> bool:
        """False if the request must not be carried out, as its sender has been told."""
        interaction = self._interaction
        wait = interaction.client.floods.admit(self._caller.user)
        try:
            if wait:
                cooldown = (
                    f"That is a lot at once, so nothing was done. Try again in {wait} seconds."
                )
                await interaction.response.send_message(cooldown, ephemeral=True)
                return False
            if interaction.message and interaction.message.flags.ephemeral:
                await interaction.response.defer()
            else:
                # Without `thinking`, the answer would overwrite the public message that was tapped.
                await interaction.response.defer(ephemeral=True, thinking=True)
        except _UNDELIVERED as error:
            # discord.py tries again when a receipt is lost, and is then told that it was heard.
            if isinstance(error, discord.HTTPException) and error.code == _ACKNOWLEDGED:
                return not wait
            log.warning("A request in channel %s expired: %s", self._caller.channel, _cause(error))
            if not isinstance(error, discord.HTTPException) or error.status >= 500:
                self._service.lost_request()
            return False
        return True

    async def _require_bot(self) -> None:
        """A server can add the commands alone, and nothing could ever be posted on it."""
        client, guild = self._interaction.client, self._interaction.guild_id
        if not guild or client.get_guild(guild):
            return
        # The list of servers is short of some just after a start, so Discord has the last word.
        try:
            await client.fetch_guild(guild, with_counts=False)
        except _UNDELIVERED as error:
            if isinstance(error, discord.HTTPException) and error.code in _NO_SUCH_SERVER:
                raise _NotInvited(
                    "This server has Keryx's commands but not Keryx itself, so it cannot post here"
                    " and nothing was done. Someone who manages the server can add it:"
                    f" <{client.invite}>"
                ) from None

    async def _with_trouble(self, message: Message) -> Message:
        with suppress(Refusal):
            if trouble := await self._service.nudge(self._caller.channel):
                warning = f"⚠️ The game is kept, but its posts are held up. {trouble}"
                return replace(message, text=lines(warning, message.text))
        return message

    async def _reply(self, message: Message) -> None:
        pieces = parts(message)
        # The first answer fills in the acknowledgement, and so is private whatever it asks for.
        await self._deliver(Message("Shared.") if message.shared else pieces.pop(0), first=True)
        for piece in pieces:
            await self._deliver(piece, shared=message.shared)

    async def _deliver(self, message: Message, first: bool = False, shared: bool = False) -> None:
        interaction = self._interaction
        try:
            if first:
                await interaction.edit_original_response(**layout.to_edit(message))
            else:
                await interaction.followup.send(**layout.to_send(message), ephemeral=not shared)
        except discord.HTTPException as error:
            if not layout.blames_files(message, error):
                raise
            await self._deliver(layout.without_files(message, error), first, shared)

    async def _follow_move(self, game: int) -> None:
        """Move a tapper's private message below all that his move and the computer's post."""
        await self._service.told(game, self._caller.channel)
        with suppress(Refusal):
            following = await taps.after_move(self._service.referee, self._caller)
            await self._deliver(await self._with_trouble(following))
            await self._interaction.delete_original_response()


def _cause(error: Exception) -> str:
    """Never the error's own text, which can hold an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}"
    return type(error).__name__
