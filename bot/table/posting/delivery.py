"""The sending of one post from the outbox."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.store.outbox import Owed
from bot.store.records import Chore, Status, Table
from bot.table.club.lobby import lobby_message
from bot.table.core import clocks, hours, turns
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.medium import Rejected, Unreachable
from bot.table.messages import Message, channel_link, mention
from bot.table.posting import plainly, prompts
from bot.table.wording import lines, plain

Receipts = dict[tuple[int, str], int | None]
"""What has been sent of a post, by channel and part, in case it cannot be struck off."""

_REFUSED = "The channel refused the wording of a post."


class Delivery:
    def __init__(
        self,
        referee: Referee,
        sitting: Sitting,
        owed: Owed,
        receipts: Receipts,
        stubborn: bool,
    ) -> None:
        """`stubborn` says that the channel has kept failing."""
        self._referee, self._medium = referee, referee.medium
        self._sitting, self._table, self._owed = sitting, sitting.table, owed
        self._receipts, self._stubborn = receipts, stubborn

    async def post(self, messages: Sequence[Message]) -> None:
        owed, awake = self._owed, await self._hold_pings(messages)
        try:
            sent = await self._send([_pinging(message, awake) for message in messages])
        except Rejected:
            rolls = await plainly.rolls_of(self._referee, self._sitting, owed.post, _REFUSED)
            sent = await self._send_instead(_pinging(replace(rolls, pings=awake), awake))
        await self._referee.store.outbox.remove(owed, self._table.channel, sent)

    async def _hold_pings(self, messages: Sequence[Message]) -> list[int]:
        """Those who may be pinged now. The rest are pinged when their quiet hours end."""
        referee, now, post = self._referee, self._referee.clock(), self._owed.post
        called = dict.fromkeys(user for message in messages for user in message.pings)
        profiles = {user: await referee.hours(self._table, user) for user in called}
        asleep = [user for user in called if hours.next_waking(profiles[user], now) > now]
        if asleep:
            usual = "the game ended" if post.kind == "verdict" else "there was a big moment"
            async with referee.sitting(self._table.id) as sitting:
                for member in sitting.table.members:
                    if member.user in asleep:
                        member.held_ping = post.why or usual
        return [user for user in called if user not in asleep]

    async def prompt(self) -> None:
        table, turn, referee = self._table, self._table.turn, self._referee
        keeps_standing = table.head and (table.may_pin or table.pinned_message)
        standing = prompts.standing(self._sitting) if keeps_standing else ""
        pinned = await self._post_standing(standing)
        call = await prompts.call(referee, self._sitting)
        by_dm = call.due and await self._whisper(call)
        pinged = call.due and not by_dm
        try:
            shown = await self._show(call, pinged)
        except Rejected:
            user = turn.user if turn and not table.paused else None
            rolls = await plainly.untold(referee, self._sitting)
            shown = await self._send_instead(plainly.call(user, pinged, call.time_left, rolls))
        sent = shown[0] if shown else None
        async with referee.sitting(table.id) as sitting:
            now = sitting.table
            sitting.changes.delivered = self._owed.id
            now.prompt_queued = await referee.store.outbox.holds_more(self._owed)
            if now.channel != table.channel:
                return
            if table.prompt_message and table.prompt_message != sent:
                now.chores.append(_retirement(table, table.prompt_message, pinged))
            now.prompt_message, now.trouble = sent, ""
            _keep_standing(now, standing, pinned)
            if now.own_thread and now.status == Status.OVER and not (now.head or now.prompt_queued):
                # Only now, since any post would reopen it.
                now.chores.append(Chore(kind="archive", channel=now.channel))
            if call.due and turn:
                turns.note_call(now, turn, sitting.now, call.warns, sent if pinged else None)
            if clock := clocks.of_mover(now):
                clock.shown = call.deadline or clock.shown

    async def withdraw(self) -> None:
        """Strike off a prompt that play has overtaken, and take down whatever was sent of it."""
        async with self._referee.sitting(self._table.id) as sitting:
            sitting.changes.delivered = self._owed.id
            sitting.table.chores += [
                Chore(kind="delete", channel=channel, message=message)
                for (channel, _), message in self._receipts.items()
                if message
            ]

    async def _show(self, call: prompts.Call, pinged: bool) -> list[int]:
        table = self._table
        if table.status != Status.LOBBY:
            message = prompts.prompt(self._sitting, call, pinged, bool(self._referee.page))
            return await self._send([message] if message else [], "c" if pinged else "")
        message, shown = lobby_message(self._sitting), table.prompt_message
        if shown and await self._medium.edit(table.channel, shown, message):
            return [shown]
        return await self._send([message])

    async def _whisper(self, call: prompts.Call) -> bool:
        """Call the player by DM, if that is his wish and he takes them."""
        table, receipt = self._table, (0, "dm")
        if not (call.profile.by_dm and table.turn and table.turn.user is not None):
            return False
        text = f"It is your move in **{plain(table.title)}**, in {channel_link(table.channel)}."
        with suppress(Unreachable):
            if receipt in self._receipts or await self._medium.whisper(
                table.turn.user, text + call.time_left, self._nonce("dm")
            ):
                self._receipts[receipt] = None
        return receipt in self._receipts

    async def _post_standing(self, text: str) -> int | None:
        """Post a message to be pinned, if there is none. The prompt goes even without it."""
        if text and self._table.may_pin and not self._table.pinned_message:
            try:
                return await self._send_once(Message(text), "p")
            except Rejected:
                pass
            except Unreachable:
                if not self._stubborn:
                    raise
        return None

    async def _send(self, messages: Sequence[Message], form: str = "") -> list[int]:
        """Send messages in as many parts as they need, and return the ids of those sent now.

        `form` keeps a prompt that pings from passing for a repeat of one that did not.
        """
        owed, outbox, ids = self._owed, self._referee.store.outbox, []
        pieces = [piece for message in messages for piece in self._medium.parts(message)]
        for index in range(owed.parts_sent, len(pieces)):
            ids.append(await self._send_part(pieces[index], f"{form}{index}"))
            if index + 1 < len(pieces):
                await outbox.mark_sent(owed, index + 1, self._table.channel, ids[-1])
        return [sent for sent in ids if sent]

    async def _send_part(self, piece: Message, part: str) -> int | None:
        try:
            return await self._send_once(piece, part)
        except Rejected:
            pass
        except Unreachable:
            # A picture that never gets through must not hold up the game.
            if not (self._stubborn and piece.pictures):
                raise
        return await self._send_once(self._medium.parts(plainly.words_of(piece))[0], part)

    async def _send_instead(self, message: Message) -> list[int]:
        ids = [
            await self._send_once(piece, f"r{n}")
            for n, piece in enumerate(self._medium.parts(message))
        ]
        return [sent for sent in ids if sent]

    async def _send_once(self, piece: Message, part: str) -> int | None:
        channel = self._table.channel
        if (channel, part) not in self._receipts:
            self._receipts[channel, part] = await self._medium.send(
                channel, piece, self._nonce(part)
            )
        return self._receipts[channel, part]

    def _nonce(self, part: str) -> str:
        return f"{self._table.key}-{self._owed.id}-{part}"


def _pinging(message: Message, awake: Sequence[int]) -> Message:
    users = [user for user in message.pings if user in awake]
    return replace(message, text=lines(message.text, " ".join(map(mention, users))), pings=users)


def _retirement(table: Table, prompt: int, pinged_again: bool) -> Chore:
    """Deleting a prompt deletes its ping, so one that may be unread only loses its buttons."""
    turn, chore = table.turn, Chore(kind="delete", channel=table.channel, message=prompt)
    member = table.member(turn.user) if turn and turn.user and turn.called_in == prompt else None
    if member and not pinged_again:
        chore.kind, chore.member = "disarm", table.members.index(member)
    return chore


def _keep_standing(table: Table, text: str, posted: int | None) -> None:
    if posted:
        table.pinned_message, table.pinned_text = posted, text
        table.chores.append(Chore(kind="pin", channel=table.channel, message=posted))
    elif table.pinned_message and text != table.pinned_text:
        update = Chore(kind="update", channel=table.channel, message=table.pinned_message)
        if update not in table.chores:
            table.chores.append(update)
