"""A server's channels and threads: who can see them, and making one for a game."""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

import discord
from cachetools import LRUCache

from bot.chat.invitation import invite_link
from bot.chat.trouble import NETWORK_ERRORS
from bot.table.medium import NoThread
from bot.table.wording import clip, one_line
from rules.core import Refusal

_FAILURES = (discord.HTTPException, *NETWORK_ERRORS)
_UNKNOWN_MEMBER, _TOO_MANY_THREADS = 10007, 160006
_LONGEST_NAME = 100
_THREADS_KEPT = 4096
_MEMBER_SECONDS = 3


class Places:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._archived: LRUCache[int, discord.Thread] = LRUCache(_THREADS_KEPT)
        """Discord does not list these. A thread's parent and privacy never change."""

    async def has_left(self, server: int, user: int) -> bool:
        guild = self._client.get_guild(server)
        with suppress(*_FAILURES):
            async with asyncio.timeout(_MEMBER_SECONDS):
                return guild is not None and await _member(guild, user) is None
        return False

    async def sight(self, server: int, user: int, channels: Collection[int]) -> dict[int, bool]:
        if (guild := self._client.get_guild(server)) is None:
            return {}
        try:
            member = await _member(guild, user)
        except _FAILURES:
            raise Refusal("Discord would not say which channels you can see. Try again.") from None
        if member is None:
            return dict.fromkeys(channels, False)
        answers = await asyncio.gather(*(self._sees(member, channel) for channel in channels))
        return {c: sees for c, sees in zip(channels, answers, strict=True) if sees is not None}

    async def _sees(self, member: discord.Member, channel: int) -> bool | None:
        try:
            place = await self._find(member.guild, channel)
        except _FAILURES:
            return None
        if not isinstance(place, discord.Thread):
            return place.permissions_for(member).view_channel
        if (parent := member.guild.get_channel(place.parent_id)) is None:
            return None
        rights = parent.permissions_for(member)
        if not (rights.view_channel and place.is_private() and not rights.manage_threads):
            return rights.view_channel
        try:
            await place.fetch_member(member.id)
        except discord.NotFound:
            return False
        except _FAILURES:
            return None
        return True

    async def _find(
        self, guild: discord.Guild, channel: int
    ) -> discord.abc.GuildChannel | discord.Thread:
        if known := guild.get_channel_or_thread(channel) or self._archived.get(channel):
            return known
        place = await guild.fetch_channel(channel)
        if isinstance(place, discord.Thread):
            self._archived[channel] = place
        return place

    async def home_for_threads(self, channel: int) -> discord.TextChannel | discord.ForumChannel:
        """The channel itself, or the one that it is a thread of. It can raise `NoThread`."""
        client = self._client
        with _thread_failures():
            place = client.get_channel(channel) or await client.fetch_channel(channel)
        if isinstance(place, discord.Thread) and place.is_private():
            raise NoThread("This thread is private, and Keryx's are public.", by_hand=True)
        parent = place.parent if isinstance(place, discord.Thread) else place
        if not isinstance(parent, discord.TextChannel | discord.ForumChannel):
            raise NoThread("This kind of channel has no threads. Use a text channel.")
        rights = parent.permissions_for(parent.guild.me)
        forum = isinstance(parent, discord.ForumChannel)
        may_start = rights.send_messages if forum else rights.create_public_threads
        if not (may_start and rights.send_messages_in_threads):
            link = invite_link(client.application_id or 0, parent.guild.id)
            raise NoThread(
                "Keryx may not make a thread here: it needs Create Public Threads and Send Messages"
                f" in Threads. Someone who manages the server can [grant them](<{link}>), and check"
                " that this channel allows them.",
                by_hand=True,
            )
        return parent

    async def open_thread(self, channel: int, name: str) -> int:
        parent, name = await self.home_for_threads(channel), clip(one_line(name), _LONGEST_NAME)
        with _thread_failures():
            if isinstance(parent, discord.ForumChannel):
                post = await parent.create_thread(
                    name=name, content="A table for Keryx.", auto_archive_duration=10080
                )
                return post.thread.id
            kinds = discord.ChannelType
            public = kinds.news_thread if parent.is_news() else kinds.public_thread
            thread = await parent.create_thread(name=name, type=public, auto_archive_duration=10080)
            return thread.id


@contextmanager
def _thread_failures() -> Iterator[None]:
    try:
        yield
    except _FAILURES as error:
        if isinstance(error, discord.HTTPException) and error.code == _TOO_MANY_THREADS:
            raise NoThread("The server has too many active threads. Close some.") from None
        raise NoThread("Discord would not make a thread. Try again.", by_hand=True) from None


async def _member(guild: discord.Guild, user: int) -> discord.Member | None:
    """Without a privileged intent there is no list of members, so each is asked for."""
    try:
        return await guild.fetch_member(user)
    except discord.NotFound as error:
        if error.code == _UNKNOWN_MEMBER:
            return None
        raise
