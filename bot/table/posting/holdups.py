"""Channels that take no posts: when each is tried again, and who is told why."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from bot.store.errors import StorageError
from bot.store.records import Table
from bot.table.core import hours
from bot.table.core.faults import report
from bot.table.core.hours import DAY, HOUR
from bot.table.core.referee import Referee
from bot.table.medium import Blocked, Gone, Unreachable
from bot.table.messages import channel_link
from bot.table.wording import plain
from rules.core import Refusal

log = logging.getLogger(__name__)

MINUTE = 60
PATIENCE = 10 * MINUTE
"""A failure that may pass by itself is news once it has lasted this long."""


@dataclass(slots=True)
class Holdup:
    since: float
    retry_at: float
    failures: int = 0
    reference: str = ""


class Holdups:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._medium = referee.medium
        self._channels: dict[int, Holdup] = {}
        self._told: set[str] = set()
        """The DMs that went out but could not be noted in the database."""

    def failures(self, channel: int) -> int:
        return self._channels[channel].failures if channel in self._channels else 0

    def due(self) -> list[int]:
        now = self._referee.clock()
        return [channel for channel, holdup in self._channels.items() if holdup.retry_at <= now]

    def resume(self, channels: list[int]) -> None:
        """Take up those of an earlier run, a second apart, since refusals count against us."""
        now = self._referee.clock()
        for index, channel in enumerate(channels):
            self._channels[channel] = Holdup(now - PATIENCE, now + index, failures=1)

    def clear(self, channel: int) -> None:
        self._channels.pop(channel, None)

    async def note(self, channel: int, game: int | None, error: Exception) -> None:
        """Hold a channel's posts after a failure, and say why if it does not pass."""
        now = self._referee.clock()
        holdup = self._channels.setdefault(channel, Holdup(now, now))
        if isinstance(error, Blocked):
            longest = DAY if isinstance(error, Gone) else HOUR
            holdup.retry_at = now + min(MINUTE * 2**holdup.failures, longest) - 1
            cause = str(error)
        elif isinstance(error, Unreachable):
            cause = f"{error}. Keryx keeps trying; if it lasts, tell the bot's host."
        elif isinstance(error, StorageError):
            cause = f"Keryx cannot use its database. Tell the bot's host this: {error}"
        else:
            holdup.reference = holdup.reference or report(error, f"posting to channel {channel}")
            cause = f"Keryx hit an error. Give the bot's host the reference {holdup.reference}."
        holdup.failures += 1
        log.warning("Posts to channel %s are held: %s", channel, cause)
        if game and (isinstance(error, Blocked) or now >= holdup.since + PATIENCE):
            with suppress(Refusal):
                await self._make_known(channel, game, cause, by_dm=holdup.failures > 1)

    async def _make_known(self, channel: int, game: int, cause: str, by_dm: bool) -> None:
        table = (await self._referee.look(game)).table
        if table.channel != channel:
            return
        told = await self._tell(table, cause) if by_dm else {}
        if told or cause != table.trouble:
            async with self._referee.sitting(game) as sitting:
                if sitting.table.channel == channel:
                    sitting.table.trouble = cause
                    for member in sitting.table.members:
                        member.told_of_trouble |= member.user in told
            self._told -= set(told.values())

    async def _tell(self, table: Table, cause: str) -> dict[int, str]:
        """Send each GM and player one DM, outside his quiet hours. Returns its nonce, by user."""
        where = channel_link(table.channel)
        text = f"⚠️ **{plain(table.title)}** in {where} is held up, and no clock runs. "
        now, told = self._referee.clock(), {}
        for place, member in enumerate(table.members):
            user = member.user
            if user is None or member.told_of_trouble or not (member.gm or user in table.players):
                continue
            if hours.next_waking(await self._referee.profile(user), now) > now:
                continue
            nonce = f"{table.key}-t{place}-{int(self._channels[table.channel].since) % 10**8}"
            with suppress(Unreachable):
                if nonce not in self._told:
                    await self._medium.whisper(user, text + cause, nonce)
                self._told.add(nonce)
                told[user] = nonce
        return told
