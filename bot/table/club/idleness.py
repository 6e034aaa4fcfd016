"""A dead game or lobby, which gives way to anyone who wants its channel. It is kept."""

from dataclasses import replace

from bot.store.records import Status, Warrant
from bot.table.core import endings, seats, turns
from bot.table.core.hours import DAY
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.gm import record
from rules.core import Change, Refusal

LOBBY_DAYS = 7
GAME_DAYS = 30
_REASON = "nobody had touched it, and its channel was wanted"


async def dead_since(referee: Referee, sitting: Sitting) -> float | None:
    """Its last sign of life, if that was long enough ago."""
    table = sitting.table
    signs = [table.stirred, *(made.at for made in await referee.store.games.overrides(table.id))]
    if table.head:
        signs.append(sitting.head.step.at)
    if table.turn and table.turn.user is not None:
        signs.append((await referee.hours(table, table.turn.user)).away_until)
    days = GAME_DAYS if table.head else LOBBY_DAYS
    return max(signs) if referee.has_been_up_for(days * DAY, max(signs)) else None


async def close(referee: Referee, caller: Caller) -> None:
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        if table.status == Status.OVER:
            return
        if await dead_since(referee, sitting) is None:
            raise Refusal("That game has come back to life. Use /game new again for a thread.")
        warranted = replace(caller, warrant=Warrant.STALL)
        if table.rated and len(table.players) == 2 and (absent := turns.stalled(table)):
            # Or he could wipe out a lost game by leaving it to die.
            endings.concede(sitting, absent, endings.FORFEIT)
        elif table.head:
            record.end_without_a_winner(sitting, warranted, endings.ABANDONED, _REASON)
        else:
            table.status = Status.OVER
            change = Change("The table", "open", "closed")
            notice = record.announce(sitting, warranted, change, _REASON)
            notice.pings = seats.others(table, caller.user)
