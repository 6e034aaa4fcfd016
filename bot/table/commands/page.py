"""The commands and controls of a board page, which reach no further than its one game."""

from collections.abc import Sequence

from bot.store.records import Table
from bot.table.commands import controls, line, reach
from bot.table.commands.sources import people
from bot.table.core import seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.messages import Message
from bot.table.play import receipts, taps
from rules.core import Refusal

_LOOKS = {"map", "recap", "log", "rules", "topic"}
_ACTS = {
    *("tap", "play", "hint", "snooze", "confirm", "cancel", "agree", "decline", "stall", "keep"),
    *("join", "computer", "general", "leave", "start", "setting"),
}


def caller_at(table: Table, user: int) -> Caller:
    """Managing the server counts for nothing here, since it could not be checked again."""
    name = seats.name_of(table, user)
    return Caller(
        user, name, table.server, table.channel, pins=table.may_pin, game=table.id, on_page=True
    )


async def obey(referee: Referee, caller: Caller, text: str) -> Message:
    """Carry out a typed line: a command, or else an action."""
    text = " ".join(text.split())
    if not text:
        raise Refusal("Type a command or an action. /help lists the commands.")
    whole = text if line.names_command(referee.library, text) else f"/do {text}"
    command, typed = reach.checked(line.read(referee.library, whole), caller)
    values = line.values_of(command, typed, caller, await people(referee, caller))
    return await command.run(referee, caller, values)


async def press(referee: Referee, caller: Caller, control: str, values: Sequence[str]) -> Message:
    verb, _, argument = control.partition(":")
    if verb in _ACTS and caller.user == reach.SPECTATOR:
        raise reach.OnlyWatching
    if verb not in _LOOKS | _ACTS:
        raise Refusal("That button reaches beyond this game, so a board page cannot use it.")
    stamp, _, token = argument.partition(":")
    if verb == "tap" and token != receipts.UNDO:
        return await taps.take(referee, caller, stamp, values or [token])
    return await controls.press(referee, caller, control, values)
