"""Attends to games when something falls due: pings, reminders and turn clocks."""

import logging
import math
from contextlib import suppress

from bot.store.database import StorageError
from bot.store.records import Origin, Profile, Turn
from bot.table import endings, settings
from bot.table.clock import hours, turns
from bot.table.faults import report
from bot.table.play import moves
from bot.table.referee import Referee
from bot.table.sitting import Sitting
from bot.table.text import plain
from rules.core import Refusal

log = logging.getLogger(__name__)

HEARTBEAT = 10 * 60
"""While a clock runs, a crash is dated to within this many seconds, in the player's favour."""


class Timekeeper:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._due = -math.inf
        # The first round looks ahead, to find the games in which the computer was cut off.
        self._ahead = turns.COMPUTER_GRACE

    def expect(self, moment: float | None, clocked: bool) -> None:
        """Make a round at this moment, or for the heartbeat if a clock is running."""
        if moment is not None:
            self._due = min(self._due, moment)
        if clocked:
            self._due = min(self._due, self._referee.clock() + HEARTBEAT)

    async def tick(self) -> None:
        """Attend to whatever is due. Whatever fails stays due, and is tried at the next tick."""
        now, store = self._referee.clock(), self._referee.store
        if now < self._due:
            return
        self._due = math.inf
        try:
            for game in await store.games.due(now + self._ahead):
                try:
                    await self._attend(game)
                except Refusal as refusal:
                    log.warning("Game %s could not be attended to: %s", game, refusal)
            self._ahead = 0
            if clocked := await store.games.any_clocked():
                await store.uptime.beat(now)
            self.expect(await store.games.next_wake(), clocked)
        except Exception as error:
            if not isinstance(error, StorageError):
                report(error, "keeping time")
            self._due = now

    async def _attend(self, game: int) -> None:
        referee = self._referee
        async with referee.sitting(game) as sitting:
            table, turn, now = sitting.table, sitting.table.turn, sitting.now
            if table.orphaned is None:
                await self._release_pings(sitting)
            if turn and turn.user is not None and table.orphaned is None:
                profile = await referee.profile(turn.user)
                ends = turns.deadline(turn, profile, referee.store.uptime.outages)
                if ends is not None and ends <= now:
                    _time_is_up(sitting, turn)
                elif not table.prompt_queued and _about_to_be_called(sitting, turn.user, profile):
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
                    if not _about_to_be_called(sitting, member.user, profile):
                        text = f"While you were away, {why}. `/recap` catches you up."
                        sitting.notice(text, [member.user], why)


def _about_to_be_called(sitting: Sitting, user: int, profile: Profile) -> bool:
    table = sitting.table
    his_move = table.turn is not None and table.turn.user == user
    return his_move and turns.next_call(table, profile, sitting.now) == sitting.now


def _time_is_up(sitting: Sitting, turn: Turn) -> None:
    table = sitting.table
    chair = table.chair(turn.seat)
    turn.clock_left = turn.clock_from = None
    # After an error in the rules, making the move would only fail again.
    rule = "" if table.faulted_at == table.head else settings.chosen(table, settings.TIMEOUT)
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
