"""Delivers the outbox: one sender for each channel, in order, at least once."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from bot.store.database import StorageError
from bot.store.outbox import Owed
from bot.store.records import Status, Table
from bot.table.clock import hours, turns
from bot.table.faults import report
from bot.table.lobby import lobby_message
from bot.table.messages import Message, lines, mention, parts, split
from bot.table.posting import herald
from bot.table.posting.medium import Blocked, Medium, Unreachable
from bot.table.referee import Referee
from bot.table.sitting import Sitting
from bot.table.text import plain

log = logging.getLogger(__name__)

Ahead = dict[int, asyncio.Task[Message | None]]
"""Posts that are already being composed, by id."""

QUICK_RETRIES = (1, 6)
"""In seconds. After these, a failing channel waits for `retry`."""


class Courier:
    def __init__(self, referee: Referee, medium: Medium) -> None:
        self._referee = referee
        self._outbox = referee.store.outbox
        self._medium = medium
        self.senders: dict[int, asyncio.Task[None]] = {}
        self._fresh: set[int] = set()
        self._failures: Counter[int] = Counter()
        self._stopped = False

    def deliver(self, channel: int) -> None:
        """Send whatever the channel is owed, in the background."""
        self._fresh.add(channel)
        if channel not in self.senders and not self._stopped:
            self.senders[channel] = asyncio.create_task(self._drain(channel))

    def retry(self) -> None:
        for channel in self._failures:
            self.deliver(channel)

    def stop(self) -> list[asyncio.Task[None]]:
        self._stopped = True
        return list(self.senders.values())

    async def _drain(self, channel: int) -> None:
        failures = self._failures.pop(channel, 0)
        ahead: Ahead = {}
        try:
            while channel in self._fresh:
                self._fresh.discard(channel)
                while queue := await self._outbox.first(channel, 2):
                    # The next map is drawn while this one is being sent.
                    for owed in queue:
                        if owed.post.with_map and owed.id not in ahead:
                            ahead[owed.id] = asyncio.create_task(self._compose_ahead(owed))
                    if not await self._deliver(queue[0], queue[1:], ahead):
                        return
                    failures = 0
        except Exception as error:
            if isinstance(error, Unreachable | StorageError):
                log.warning("Posts to channel %s are delayed: %s", channel, error)
            else:
                report(error, f"posting to channel {channel}")
            self._failures[channel] = failures + 1
            if failures < len(QUICK_RETRIES):
                asyncio.get_running_loop().call_later(
                    QUICK_RETRIES[failures], self.deliver, channel
                )
        finally:
            del self.senders[channel]
            for task in ahead.values():
                task.cancel()

    async def _compose_ahead(self, owed: Owed) -> Message | None:
        return await herald.compose(self._referee, await self._referee.look(owed.game), owed.post)

    async def _deliver(self, owed: Owed, following: list[Owed], ahead: Ahead) -> bool:
        """Deliver one post; False if the channel is blocked."""
        if owed.post.kind == "prompt" and any(later.game == owed.game for later in following):
            await self._outbox.remove(owed)
            return True
        sitting = await self._referee.look(owed.game)
        trouble = ""
        try:
            if owed.post.kind == "prompt":
                await self._prompt(sitting, owed)
            else:
                begun = ahead.pop(owed.id, None)
                message = await (begun or herald.compose(self._referee, sitting, owed.post))
                await self._post(sitting, owed, message)
        except Blocked as blocked:
            trouble = str(blocked)
            log.warning("Game %s cannot post: %s", owed.game, trouble)
        if trouble != sitting.table.trouble:
            async with self._referee.sitting(owed.game) as now:
                if now.table.channel == sitting.table.channel:
                    now.table.trouble = trouble
                    await self._referee.adjust_clock(now)
        return not trouble

    async def _post(self, sitting: Sitting, owed: Owed, message: Message | None) -> None:
        first = None
        if message:
            awake = await self._hold_pings(owed, message)
            text = lines(message.text, " ".join(map(mention, awake)))
            first = await self._send(sitting, owed, replace(message, text=text, pings=awake))
        story = owed.post.kind in {"story", "summary", "verdict"}
        await self._outbox.remove(owed, (sitting.table.channel, first) if first and story else None)

    async def _hold_pings(self, owed: Owed, message: Message) -> list[int]:
        """Those who may be pinged now. The rest are pinged when their quiet hours end."""
        referee, now = self._referee, self._referee.clock()
        asleep = [
            u for u in message.pings if hours.next_waking(await referee.profile(u), now) > now
        ]
        if asleep:
            async with referee.sitting(owed.game) as sitting:
                for member in sitting.table.members:
                    if member.user in asleep:
                        ended = owed.post.kind == "verdict"
                        member.held_ping = owed.post.why or (
                            "the game ended" if ended else "there was a big moment"
                        )
        return [user for user in message.pings if user not in asleep]

    async def _send(self, sitting: Sitting, owed: Owed, message: Message) -> int | None:
        """Send a message in as many parts as it needs, and return the id of the first one sent."""
        pieces, ids = parts(message), []
        for index in range(owed.parts_sent, len(pieces)):
            nonce = _nonce(sitting, owed, index)
            ids.append(await self._medium.send(sitting.table.channel, pieces[index], nonce))
            if index + 1 < len(pieces):
                await self._outbox.mark_sent(owed, index + 1)
        return ids[0] if ids else None

    async def _prompt(self, sitting: Sitting, owed: Owed) -> None:
        table, turn = sitting.table, sitting.table.turn
        pinged = False
        if table.status == Status.LOBBY:
            sent = await self._lobby(sitting, owed)
        else:
            await self._pin_standing(sitting, owed)
            pinged = await self._call(sitting, owed)
            message = await herald.prompt(self._referee, sitting, ping=pinged)
            sent = await self._send(sitting, owed, message) if message else None
        async with self._referee.sitting(owed.game) as now:
            now.changes.delivered = owed.id
            now.table.prompt_queued = await self._outbox.holds_more(owed)
            if now.table.channel == table.channel:
                now.table.prompt_message = sent
            if pinged and turn:
                turns.note_call(now.table, turn, now.now, sent)
        if table.prompt_message and table.prompt_message != sent:
            with suppress(Unreachable):
                await self._retire(table, table.prompt_message, pinged)

    async def _retire(self, table: Table, prompt: int, pinged_again: bool) -> None:
        """Deleting a prompt deletes its ping, so one that may be unread only loses its buttons."""
        turn = table.turn
        if turn and turn.user and turn.called_in == prompt and not pinged_again:
            call = Message(f"-# {mention(turn.user)} was called to move.", pings=[turn.user])
            await self._medium.edit(table.channel, prompt, call)
        else:
            await self._medium.delete(table.channel, prompt)

    async def _lobby(self, sitting: Sitting, owed: Owed) -> int | None:
        table, message = sitting.table, lobby_message(sitting)
        shown = table.prompt_message
        if shown and await self._medium.edit(table.channel, shown, message):
            return shown
        return await self._send(sitting, owed, message)

    async def _call(self, sitting: Sitting, owed: Owed) -> bool:
        """Send any DM that the player to move is due. True if the prompt must ping him."""
        table, turn = sitting.table, sitting.table.turn
        if turn is None or turn.user is None:
            return False
        profile, now = await self._referee.profile(turn.user), self._referee.clock()
        if turns.next_call(table, profile, now) != now:
            return False
        text = f"It is your move in **{plain(table.title)}**, in <#{table.channel}>."
        nonce = _nonce(sitting, owed, "dm")
        if not (profile.by_dm and await self._medium.whisper(turn.user, text, nonce)):
            return True
        async with self._referee.sitting(owed.game) as called:
            turns.note_call(called.table, turn, now)
        return False

    async def _pin_standing(self, sitting: Sitting, owed: Owed) -> None:
        table, medium = sitting.table, self._medium
        text = herald.standing(sitting) if table.may_pin and table.head else ""
        if not text or text == table.pinned_text:
            return
        message, pinned = Message(split(text)[0]), table.pinned_message
        if not (pinned and await medium.edit(table.channel, pinned, message)):
            old = pinned
            pinned = await medium.send(table.channel, message, _nonce(sitting, owed, "p"))
            if pinned and not await medium.pin(table.channel, pinned):
                pinned = None
            if old and old != pinned:
                await medium.delete(table.channel, old)
        async with self._referee.sitting(owed.game) as now:
            if now.table.channel == table.channel:
                now.table.pinned_message, now.table.pinned_text = pinned, text
                now.table.may_pin = pinned is not None


def _nonce(sitting: Sitting, owed: Owed, part: int | str) -> str:
    return f"{sitting.table.key}-{owed.id}-{part}"
