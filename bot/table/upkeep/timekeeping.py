"""Attends to games when something falls due: pings, reminders, turn clocks and stalls."""

import logging
import math

from bot.store.errors import StorageError
from bot.store.records import Clock, Origin, Post, Profile, Turn
from bot.table.club import stalls
from bot.table.core import clocks, endings, hours, settings, turns
from bot.table.core.faults import report
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.play import moves
from bot.table.wording import plain
from rules.core import Refusal

log = logging.getLogger(__name__)

HEARTBEAT = 10 * 60
"""While a clock runs, a crash is dated to within this many seconds, in the player's favour."""
SLOW_HEARTBEAT = 6 * hours.HOUR
"""The same at any other time, or a crash would undo days of waiting for a stall."""


class Timekeeper:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._due = -math.inf
        # The first round looks ahead, to find the games in which the bot was cut off.
        self._ahead = turns.GRACE
        self._lost = -math.inf
        """How much of the time lost to outages the deadlines on show allow for."""
        self._beat_at = referee.clock() + SLOW_HEARTBEAT

    def expect(self, moment: float | None, clocked: bool) -> None:
        """Make a round at this moment, or for the heartbeat if a clock is running."""
        if moment is not None:
            self._due = min(self._due, moment)
        if clocked:
            self._due = min(self._due, self._referee.clock() + HEARTBEAT)

    async def tick(self) -> None:
        """Attend to whatever is due. Whatever fails stays due, and is tried at the next tick."""
        now, store = self._referee.clock(), self._referee.store
        store.uptime.stir(now)
        lost = store.uptime.lost
        drifted = lost > self._lost + clocks.DRIFT and not store.uptime.interrupted
        if now < min(self._due, self._beat_at) and not (drifted or store.uptime.unrecorded):
            return
        self._due = math.inf
        try:
            clocked = await store.games.any_clocked()
            if clocked or store.uptime.unrecorded or now >= self._beat_at:
                await store.uptime.beat(now)
                self._beat_at = now + SLOW_HEARTBEAT
            games = await store.games.due(now + self._ahead)
            if drifted:
                games += await store.uptime.clocked_games()
            for game in dict.fromkeys(games):
                try:
                    await self._attend(game)
                except Refusal as refusal:
                    log.warning("Game %s could not be attended to: %s", game, refusal)
            self._ahead, self._lost = 0, lost if drifted else self._lost
            self.expect(await store.games.next_wake(), clocked)
        except Exception as error:
            if not isinstance(error, StorageError):
                report(error, "keeping time")
            self._due = now

    async def _attend(self, game: int) -> None:
        referee = self._referee
        async with referee.sitting(game) as sitting:
            table, turn = sitting.table, sitting.table.turn
            if table.orphaned is not None or table.server in referee.unavailable:
                return
            await self._release_pings(sitting)
            if turn and turn.user is not None:
                profile, clock = await referee.hours(table, turn.user), clocks.of_mover(table)
                if clock and clocks.is_up(table) and profile.away_until <= sitting.now:
                    _time_is_up(sitting, turn, clock)
                elif not table.prompt_queued:
                    await self._chase(sitting, turn, turn.user, profile)

    async def _chase(self, sitting: Sitting, turn: Turn, user: int, profile: Profile) -> None:
        """Call the player to move if that is due, or else see whether the game has stalled."""
        table = sitting.table
        called = self._is_called(sitting, user, profile)
        stalls_at = turns.stalls_at(table, profile, self._referee.outages(sitting))
        overdue = not called and sitting.now >= (stalls_at or math.inf)
        sitting.wants_prompt |= called
        if overdue or (called and turn.calls and not turn.stalled):
            has_left = await self._referee.medium.has_left(table.server, user)
            if overdue or has_left:
                stalls.declare(sitting, turn, has_left)

    async def _release_pings(self, sitting: Sitting) -> None:
        for member in sitting.table.members:
            if member.held_ping and member.user is not None:
                profile = await self._referee.hours(sitting.table, member.user)
                if hours.next_waking(profile, sitting.now) <= sitting.now:
                    why, member.held_ping = member.held_ping, ""
                    if not self._is_called(sitting, member.user, profile):
                        recap = " `/recap` catches you up." if sitting.table.head else ""
                        text = f"While you were away, {why}.{recap}"
                        sitting.post(Post(kind="notice", text=text, pings=[member.user], why=why))

    def _is_called(self, sitting: Sitting, user: int, profile: Profile) -> bool:
        """The next prompt will ping him."""
        table, now = sitting.table, sitting.now
        if table.turn is None or table.turn.user != user:
            return False
        return turns.next_call(table, profile, now, self._referee.outages(sitting)) == now


def _time_is_up(sitting: Sitting, turn: Turn, clock: Clock) -> None:
    table = sitting.table
    chair = table.chair(turn.seat)
    clock.run_out = True
    # After an error in the rules, making the move would only fail again.
    spared = clock.lenient or table.faulted_at == table.head
    rule = "" if spared else settings.chosen(table, settings.TIMEOUT)
    if table.rated and rule == "tell-gm":
        sitting.notice(f"⏰ The clock has run out for **{plain(chair.name)}**.")
        stalls.declare(sitting, turn, has_left=False)
        return
    follows = {
        "move": "As this table chose, a safe move is made.",
        "forfeit": "As this table chose, that is a forfeit.",
    }.get(rule, "The GM can wait, or use `/gm act` or `/gm seat`.")
    text = f"⏰ The clock has run out for **{plain(chair.name)}**. {follows}"
    sitting.notice(text, table.gms, "a turn clock ran out")
    if rule == "forfeit":
        endings.concede(sitting, chair, endings.FORFEIT)
    elif rule == "move":
        while table.turn and table.turn.seat == chair.seat and not clock.renews:
            moves.commit(
                sitting, chair, [str(sitting.game.default_action(sitting.state))], Origin.CLOCK
            )
