"""The two messages that show how a game stands: the prompt, and the pinned standing."""

import sqlite3
from typing import NamedTuple

from bot.store.errors import StorageError
from bot.store.records import Profile, Status
from bot.table.core import clocks, seats, turns
from bot.table.core.faults import report
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.messages import Button, Message, mention, timestamp
from bot.table.posting import plainly
from bot.table.watching import chronicle
from bot.table.wording import lines, plain


class Call(NamedTuple):
    """What a prompt has to tell the player to move."""

    profile: Profile
    due: bool = False
    """He is to be pinged."""
    warns: bool = False
    deadline: float | None = None
    so_far: str = ""
    """What has happened in this turn, which has no post until it ends."""

    @property
    def time_left(self) -> str:
        if self.deadline is None:
            return ""
        when = f"{timestamp(self.deadline)}, at {timestamp(self.deadline, 'date')}"
        return f" ⏳ {'**Time is short.** ' if self.warns else ''}Your time runs out {when}."


async def call(referee: Referee, sitting: Sitting) -> Call:
    table, now = sitting.table, sitting.now
    if table.turn is None or table.turn.user is None or table.paused:
        return Call(Profile())
    profile, outages = await referee.hours(table, table.turn.user), referee.outages(sitting)
    due = turns.next_call(table, profile, now, outages) == now
    warns = turns.warning_at(table, profile, now, outages) == now
    clock = clocks.of_mover(table)
    deadline = referee.deadline(sitting) if clock and (due or clock.told) else None
    return Call(profile, due, warns, deadline, await _so_far(referee, sitting))


async def _so_far(referee: Referee, sitting: Sitting) -> str:
    try:
        return await chronicle.so_far(referee, sitting)
    except (StorageError, sqlite3.Error):
        raise
    except Exception as error:
        reference = report(error, f"telling the turn so far in game {sitting.table.id}")
        why = f"⚠️ The turn so far could not be written (reference `{reference}`)."
        return lines(why, await plainly.untold(referee, sitting))


def prompt(sitting: Sitting, call: Call, ping: bool, has_page: bool) -> Message | None:
    """The channel's last message: whose move it is, and what he is asked."""
    table, turn = sitting.table, sitting.table.turn
    thinking = turns.computer_to_move(table) and table.faulted_at != table.head
    if table.status != Status.PLAYING or thinking:
        return None
    buttons = [Button("Map", "map"), Button("Story so far", "recap"), Button("Rules", "rules")]
    if has_page:
        buttons.insert(0, Button("Board", "board", "main"))
    if table.paused or turn is None or turn.user is None or turns.computer_to_move(table):
        state = "⏸️ The game is paused." if table.paused else "⚠️ The game has stalled on an error."
        return Message(f"{state} The GM can `/gm resume`.", rows=[buttons], game=table.id)
    try:
        asked = sitting.system.prompt(sitting.view())
    except Exception as error:
        reference = report(error, f"writing the prompt for game {table.id}")
        asked = f"**{plain(table.chair(turn.seat).name)}** to move (error `{reference}`)."
    who = mention(turn.user) if ping else plain(seats.name_of(table, turn.user))
    text = f"▶️ {who}, it is your move."
    buttons.insert(0, Button("Play", "play", "go"))
    if turn.calls and ping and turn.since < sitting.now - turns.GRACE:
        text = f"🔔 {who}, it has been your move since {timestamp(turn.since, 'date')}."
        buttons.append(Button("Snooze", "snooze"))
    text += call.time_left
    if call.deadline is None and clocks.of_mover(table):
        text += " ⏳ Your clock starts when you are pinged."
    if call.profile.away_until > sitting.now:
        text += f" 🧳 Away until {timestamp(call.profile.away_until, 'date')}."
    pings = [turn.user] if ping else []
    rows = [row for row in (buttons[:5], buttons[5:]) if row]
    return Message(lines(call.so_far, asked, text), rows=rows, game=table.id, pings=pings)


def standing(sitting: Sitting) -> str:
    """The text of the pinned message."""
    table = sitting.table
    heading = f"📌 **{plain(table.title)}**"
    try:
        view = sitting.view()
        when = "The end" if table.status == Status.OVER else sitting.system.when(view)
        return lines(f"{heading} · {plain(when)}", sitting.system.standing(view))
    except Exception as error:
        report(error, f"writing the standing of game {table.id}")
        return lines(heading, "The standing could not be written. `/map` shows the position.")
