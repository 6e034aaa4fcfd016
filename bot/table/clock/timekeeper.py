"""Attends to games when something falls due: pings, reminders and turn clocks."""

import asyncio
import logging
from contextlib import suppress

from bot.store.database import StorageError
from bot.store.records import Origin, Turn
from bot.table import endings, settings
from bot.table.clock import hours, turns
from bot.table.faults import report
from bot.table.play import moves
from bot.table.referee import Referee
from bot.table.sitting import Sitting
from bot.table.text import plain
from rules.core import Refusal

log = logging.getLogger(__name__)

LONGEST_SLEEP = 600
"""Timers do not follow the wall clock, so it is read again at least this often."""
HEARTBEAT = hours.HOUR
RETRY = 60


class Timekeeper:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._due: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._round: asyncio.Task[None] | None = None

    def start(self) -> None:
        # Looking ahead also finds the games in which the computer was cut off.
        self._round = asyncio.create_task(self._attend_all(turns.COMPUTER_GRACE))

    def stop(self) -> list[asyncio.Task[None]]:
        if self._timer:
            self._timer.cancel()
        return [self._round] if self._round else []

    def expect(self, moment: float | None, clocked: bool = False) -> None:
        """Wake by this moment. While a clock runs, wake for the heartbeat too."""
        beat = self._referee.clock() + HEARTBEAT if clocked else None
        due = min((time for time in (moment, beat, self._due) if time is not None), default=None)
        if due != self._due:
            self._due = due
            self._sleep()

    def _sleep(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._due is not None:
            delay = min(max(self._due - self._referee.clock(), 0), LONGEST_SLEEP)
            self._timer = asyncio.get_running_loop().call_later(delay, self._tick)

    def _tick(self) -> None:
        # A timer may fire a hair before the wall clock agrees.
        if self._due is None or self._referee.clock() < self._due - 0.001:
            self._sleep()
        elif self._round is None:
            self._due = None
            self._round = asyncio.create_task(self._attend_all(0.001))

    async def _attend_all(self, ahead: float) -> None:
        referee, store = self._referee, self._referee.store
        failed = False
        try:
            for game in await store.games.due(referee.clock() + ahead):
                try:
                    await self._attend(game)
                except Refusal as refusal:
                    failed = True
                    log.warning("Game %s could not be attended to: %s", game, refusal)
            if clocked := await store.games.any_clocked():
                await store.uptime.beat(referee.clock())
            soonest = await store.games.next_wake()
            if failed:
                soonest = referee.clock() + RETRY
            self.expect(soonest, clocked)
        except Exception as error:
            if not isinstance(error, StorageError):
                report(error, "keeping time")
            self.expect(referee.clock() + RETRY)
        finally:
            self._round = None
        self._sleep()

    async def _attend(self, game: int) -> None:
        referee = self._referee
        async with referee.sitting(game) as sitting:
            table, turn = sitting.table, sitting.table.turn
            now = sitting.now = max(sitting.now, min(table.wake_at or 0, sitting.now + 0.001))
            if table.orphaned is None:
                await self._release_pings(sitting)
            if turn and turn.user is not None and table.orphaned is None:
                profile = await referee.profile(turn.user)
                ends = turns.deadline(turn, profile, referee.store.uptime.outages)
                if ends is not None and ends <= now:
                    _time_is_up(sitting, turn)
                elif not table.prompt_queued and turns.next_call(table, profile, now) == now:
                    sitting.wants_prompt = True
        if table.orphaned is not None and now >= table.orphaned + turns.ORPHANS_KEPT:
            with suppress(StorageError):
                await referee.store.games.delete(table)

    async def _release_pings(self, sitting: Sitting) -> None:
        for member in sitting.table.members:
            if member.held_ping and member.user is not None:
                profile = await self._referee.profile(member.user)
                if hours.next_waking(profile, sitting.now) <= sitting.now:
                    why, member.held_ping = member.held_ping, ""
                    text = f"While you were away, {why}. `/recap` catches you up."
                    sitting.notice(text, [member.user], why)


def _time_is_up(sitting: Sitting, turn: Turn) -> None:
    table = sitting.table
    chair = table.chair(turn.seat)
    turn.clock_left = turn.clock_from = None
    rule = settings.chosen(table, settings.TIMEOUT)
    follows = {
        "move": "As this table chose, a safe move is made.",
        "forfeit": "As this table chose, that is a forfeit.",
    }.get(rule, "The GM can wait, or use `/gm act` or `/gm seat`.")
    text = f"⏰ The clock has run out for **{plain(chair.name)}**. {follows}"
    sitting.notice(text, table.gms, "a turn clock ran out")
    if rule == "forfeit":
        endings.concede(sitting, chair, endings.FORFEIT)
    elif rule == "move":
        # A new segment winds the clock again, and so does another seat's turn.
        while table.turn and table.turn.seat == chair.seat and table.turn.clock_left is None:
            moves.commit(
                sitting, chair, [str(sitting.game.default_action(sitting.state))], Origin.CLOCK
            )
