"""`/games`: a server's open tables and running games, as far as the caller can see them."""

from itertools import groupby

from bot.store.records import Status, Table
from bot.table.club import idleness
from bot.table.core import fair_play, seats, sight, turns
from bot.table.core.hours import DAY
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.messages import Button, Message, channel_link, post_link, timestamp
from bot.table.wording import clip, dotted, lines, plain
from rules.core.names import listing

ON_A_PAGE = 8
_AT_A_TIME = 20
_MOST_EXAMINED = 100
"""For one page. A private or archived thread takes a request, so the rest wait for **More**."""
_LONGEST_TITLE = 60


async def show(referee: Referee, caller: Caller, skip: int = 0) -> Message:
    tables, rest = await _page(referee, caller, skip)
    text = []
    for status, alike in groupby(tables, lambda table: table.status):
        text.append("**Open tables**" if status == Status.LOBBY else "**Games in play**")
        text += [_line(table, caller, referee.clock()) for table in alike]
    if not text:
        text.append("Nothing to show so far." if skip or rest else "No game is open or in play.")
    text.append("-# `/game new` opens a table, and `/game challenge` invites someone to one.")
    buttons = [Button("Back to the top", "games:0")] if skip else []
    buttons += [Button("More", f"games:{rest}")] if rest else []
    return Message(lines(*text), rows=[buttons] if buttons else [])


async def _page(referee: Referee, caller: Caller, skip: int) -> tuple[list[Table], int | None]:
    """The games to show, and how many to skip for the next page, if there may be one."""
    shown: list[Table] = []
    for start in range(skip, skip + _MOST_EXAMINED, _AT_A_TIME):
        tables = await referee.store.games.directory(caller.server, start, _AT_A_TIME)
        for table in await sight.seen(referee, caller, tables):
            if len(shown) == ON_A_PAGE:
                return shown, start + tables.index(table)
            shown.append(table)
        if len(tables) < _AT_A_TIME:
            return shown, None
    return shown, skip + _MOST_EXAMINED


def _line(table: Table, caller: Caller, now: float) -> str:
    title = plain(clip(table.title, _LONGEST_TITLE))
    if table.prompt_message:
        title = post_link(title, table.server, table.channel, table.prompt_message)
    held = (chair for chair in table.chairs if chair not in seats.free(table))
    people = " v ".join(plain(seats.holder(table, chair)) for chair in held)
    state = _seats(table) if table.status == Status.LOBBY else _move(table, caller)
    rated = "rated" if fair_play.is_wanted(table) else ""
    old = table.status == Status.LOBBY and now >= table.stirred + idleness.LOBBY_DAYS * DAY
    idle = f"last used {timestamp(table.stirred)}" if old else ""
    return f"- {title} in {channel_link(table.channel)}: {dotted(people, rated, state, idle)}"


def _seats(table: Table) -> str:
    if free := seats.free(table):
        return f"free: {listing(f'**{plain(chair.name)}**' for chair in free)}"
    return "waiting for an answer" if seats.guests(table) else "ready to start"


def _move(table: Table, caller: Caller) -> str:
    turn = table.turn
    if turn is None or table.paused or table.trouble:
        return "paused" if table.paused else "held up"
    chair = table.chair(turn.seat)
    if turn.vacant:
        return f"🙋 a substitute is wanted for **{plain(chair.name)}**"
    whose = f"waiting for {plain(seats.holder(table, chair))}"
    whose = "▶️ **your move**" if chair.user == caller.user else whose
    stalled = "⌛ stalled, " if turns.stalled(table) else ""
    return f"{stalled}{whose} as {plain(chair.name)}, since {timestamp(turn.since)}"
