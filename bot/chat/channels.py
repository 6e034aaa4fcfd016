"""Discord as a medium for posts, with its errors sorted by what can be done about them."""

import asyncio
import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

import discord

from bot.chat import layout, markup
from bot.chat.places import Places
from bot.chat.trouble import NETWORK_ERRORS
from bot.table.medium import Blocked, Gone, Medium, Rejected, Unreachable
from bot.table.messages import Message
from rules.core import Refusal

log = logging.getLogger(__name__)

EDIT_SECONDS = 5
"""Discord limits edits to old messages, and discord.py would wait that out in silence."""

_ELSEWHERE = "the GM can use `/gm relocate` in another channel"
_OR = f"Keryx tries again by itself, and at any command there; or {_ELSEWHERE}."
_BLOCKS = {
    40004: "Discord has turned off sending messages on the server for now.",
    50013: "Keryx may not post in the channel. Allow it Send Messages (in a thread, Send Messages"
    " in Threads).",
    50083: "The thread is archived. Reopen it.",
    160005: "The thread is locked. Unlock it.",
    160006: "The server has too many active threads for this one to reopen. Close some others.",
}
_UNSEEN_CHANNEL = "Keryx cannot see the channel. Allow it View Channel."
_UNSEEN_THREAD = (
    "Keryx cannot see the channel. If it is a private thread, mention Keryx in it, which lets it"
    " in. Otherwise allow it View Channel."
)
_UNKNOWN_CHANNEL, _TOO_MANY_EDITS, _CLOUDFLARE, _NO_ACCESS = 10003, 30046, 40333, 50001
_AUTOMOD = {200000, 200001}
_CONTENT = {20009, 40005, 50006, 50035, 50045, 50046, 240000}


@contextmanager
def _passing_failures() -> Iterator[None]:
    """Raise `Unreachable` for whatever may pass by itself."""
    try:
        yield
    except discord.HTTPException as error:
        turned_away = error.status == 403 and error.code in {0, _CLOUDFLARE}
        passing = error.status >= 500 or error.status in {401, 408, 429} or turned_away
        if passing and error.code != _TOO_MANY_EDITS:
            raise Unreachable(f"Discord answers with error {error.status}") from None
        raise
    except NETWORK_ERRORS as error:
        raise Unreachable(f"Discord cannot be reached ({type(error).__name__})") from None


class Channels(Medium):
    """It needs neither the cache nor an interaction, so it works from the moment of login."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._places = Places(client)

    def parts(self, message: Message) -> list[Message]:
        return markup.parts(message)

    async def hides(self, channel: int, user: int) -> bool:
        """A ping lets him into a private thread, if he can see the channel that it is in."""
        client = self._client
        try:
            place = client.get_channel(channel) or await client.fetch_channel(channel)
            if not isinstance(place, discord.abc.GuildChannel | discord.Thread):
                return False
            return not place.permissions_for(await place.guild.fetch_member(user)).view_channel
        except discord.NotFound:
            return False  # He has left the server, and no channel would do.
        except (discord.HTTPException, *NETWORK_ERRORS):
            raise Refusal("Discord would not say who can see that channel. Try again.") from None

    async def sight(self, server: int, user: int, channels: Collection[int]) -> dict[int, bool]:
        return await self._places.sight(server, user, channels)

    async def has_left(self, server: int, user: int) -> bool:
        return await self._places.has_left(server, user)

    async def require_threads(self, channel: int) -> None:
        await self._places.home_for_threads(channel)

    async def open_thread(self, channel: int, name: str) -> int:
        return await self._places.open_thread(channel, name)

    async def archive(self, thread: int) -> None:
        """Its maker may do that. To delete it would take Manage Threads."""
        with suppress(discord.HTTPException), _passing_failures():
            await self._client.http.edit_channel(thread, archived=True)

    async def send(self, channel: int, message: Message, nonce: str) -> int | None:
        target = self._client.get_partial_messageable(channel)
        try:
            with _passing_failures():
                return (await target.send(**layout.to_send(message), nonce=nonce)).id
        except discord.HTTPException as error:
            if layout.blames_files(message, error):
                return await self.send(channel, layout.without_files(message, error), nonce)
            raise self._refusal(channel, error) from None

    def _refusal(self, channel: int, error: discord.HTTPException) -> Blocked:
        if error.code == _UNKNOWN_CHANNEL:
            return Gone(f"Its channel is gone: {_ELSEWHERE}.")
        if error.code in _AUTOMOD:
            return Rejected(f"The server's AutoMod stops its posts. Exempt Keryx's role. {_OR}")
        unknown = f"Discord refuses its posts (code {error.code}). Tell the bot's host."
        if error.code in _CONTENT or error.status == 413:
            return Rejected(f"{unknown} {_OR}")
        if error.code == _NO_ACCESS:
            # Discord tells a bot of every channel, but only of the private threads that it is in.
            known = self._client.get_channel(channel)
            return Blocked(f"{_UNSEEN_CHANNEL if known else _UNSEEN_THREAD} {_OR}")
        return Blocked(f"{_BLOCKS.get(error.code, unknown)} {_OR}")

    async def edit(self, channel: int, message_id: int, message: Message) -> bool:
        try:
            async with asyncio.timeout(EDIT_SECONDS):
                with _passing_failures():
                    await self._message(channel, message_id).edit(**layout.to_edit(message))
        except (discord.HTTPException, TimeoutError):
            return False
        return True

    async def delete(self, channel: int, message_id: int) -> None:
        try:
            with _passing_failures():
                await self._message(channel, message_id).delete()
        except discord.HTTPException as error:
            if error.code in {*_BLOCKS, _NO_ACCESS}:
                raise Unreachable("The channel is shut for now") from None
            log.debug("A message in channel %s was not deleted (code %s)", channel, error.code)

    async def pin(self, channel: int, message_id: int) -> bool:
        try:
            with _passing_failures():
                await self._message(channel, message_id).pin()
        except discord.HTTPException:
            return False
        return True

    async def whisper(self, user: int, text: str, nonce: str) -> bool:
        try:
            with _passing_failures():
                direct = await self._client.create_dm(discord.Object(user))
                await direct.send(markup.translated(text), nonce=nonce)
        except discord.HTTPException:
            return False
        return True

    def _message(self, channel: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message_id)
