"""Discord as a medium for posts, with its errors sorted by what can be done about them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.chat import layout
from bot.table.messages import Message
from bot.table.posting.medium import Blocked, Unreachable

log = logging.getLogger(__name__)

NETWORK_ERRORS = (aiohttp.ClientError, OSError)

_MEND = "then use any command here"
_ELSEWHERE = "the GM can use `/gm relocate` in another channel"
_BLOCKS = {
    10003: f"Its channel is gone: {_ELSEWHERE}.",
    50001: f"Keryx cannot see the channel. Allow it View Channel, {_MEND}; or {_ELSEWHERE}.",
    50013: "Keryx may not post in the channel. Allow it Send Messages (in a thread, Send Messages"
    f" in Threads), {_MEND}; or {_ELSEWHERE}.",
    50083: f"The thread is archived. Reopen it, {_MEND}; or {_ELSEWHERE}.",
    160005: f"The thread is locked. Unlock it, {_MEND}; or {_ELSEWHERE}.",
}


@contextmanager
def _passing_failures() -> Iterator[None]:
    """Raise `Unreachable` for whatever is worth trying again."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status >= 500 or error.status in {401, 429}:
            raise Unreachable(f"Discord answered {error.status}") from None
        raise
    except NETWORK_ERRORS as error:
        raise Unreachable(f"Discord cannot be reached ({type(error).__name__})") from None


class Channels:
    """It needs neither the cache nor an interaction, so it works from the moment of login."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def send(self, channel: int, message: Message, nonce: str) -> int | None:
        target = self._client.get_partial_messageable(channel)
        try:
            with _passing_failures():
                return (await target.send(**layout.to_send(message), nonce=nonce)).id
        except discord.HTTPException as error:
            if layout.blames_files(message, error):
                return await self.send(channel, layout.without_files(message, error), nonce)
            if error.code in _BLOCKS or error.status == 403:
                raise Blocked(_BLOCKS.get(error.code, _BLOCKS[50013])) from None
            log.warning("Discord threw out a post to channel %s (code %s)", channel, error.code)
            return None

    async def edit(self, channel: int, message_id: int, message: Message) -> bool:
        try:
            with _passing_failures():
                await self._message(channel, message_id).edit(**layout.to_edit(message))
        except discord.HTTPException:
            return False
        return True

    async def delete(self, channel: int, message_id: int) -> None:
        try:
            with _passing_failures():
                await self._message(channel, message_id).delete()
        except discord.HTTPException as error:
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
                await direct.send(text, nonce=nonce)
        except discord.HTTPException:
            return False
        return True

    def _message(self, channel: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message_id)
