"""`/gm relocate`: carrying a game on in another channel of its server."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.store.records import Status, Table
from bot.table import seats
from bot.table.gm.overrides import announce, gm_look, show_map
from bot.table.lobby import require_usable
from bot.table.messages import Message, lines
from bot.table.posting.medium import Blocked, Medium, Unreachable
from bot.table.referee import Referee
from bot.table.sitting import Caller
from bot.table.text import leading_number
from rules.core import Change, Refusal
from rules.core.names import listing


async def movable(referee: Referee, caller: Caller) -> list[Table]:
    """The unfinished games in other channels of the server that the caller is GM of."""
    tables = await referee.store.games.in_guild(caller.guild)
    return [t for t in tables if t.channel != caller.channel and seats.is_gm(t, caller)]


async def choose(referee: Referee, caller: Caller, name: str | None, sending: bool) -> int:
    """The game to move: the one named, this channel's, or the caller's only other one."""
    here = await referee.store.games.in_channel(caller.channel)
    if name is None and (sending or (here and here.status != Status.OVER)):
        table = (await gm_look(referee, caller)).table
        if not sending:
            raise Refusal("Name the channel to send this game to, or use the command there.")
        return table.id
    tables = await movable(referee, caller)
    if name is not None:
        tables = [table for table in tables if leading_number(name) == table.id]
    if len(tables) > 1:
        raise Refusal("You are GM of several games on this server. Pick one from the game list.")
    if not tables:
        raise Refusal("Only a game's GM may move it, and you have no such game on this server.")
    return tables[0].id


async def require_in_sight(
    referee: Referee, game: int, shut_out: Callable[[int], Awaitable[bool]]
) -> None:
    """Refuse a channel in which a player could neither move nor see what the GM does."""
    table = (await referee.look(game)).table
    if names := [seats.name_of(table, user) for user in table.players if await shut_out(user)]:
        raise Refusal(
            f"{listing(names)} cannot see that channel. Every player must: let them in, or choose"
            " another."
        )


async def bring(
    referee: Referee, medium: Medium, caller: Caller, game: int, reason: str
) -> Message:
    """Bring a game to the caller's channel."""
    async with referee.opening, referee.sitting(game) as sitting:
        table = sitting.table
        seats.require_gm(table, caller)
        seats.require_unfinished(table)
        await require_usable(referee, caller)
        left, table.channel = table.channel, caller.channel
        table.trouble, table.pinned_text, table.may_pin = "", "", caller.bot_may_pin
        outdated = table.prompt_message, table.pinned_message
        table.prompt_message = table.pinned_message = None
        change = Change(f"The channel of {table.title}", "another channel", "this one")
        remark = lines(f"It was in <#{left}>.", seats.roster(table))
        announce(sitting, caller, change, reason, remark)
        if table.head:
            show_map(sitting)
    moved = Message(f"⚖️ The game carries on in <#{table.channel}>.")
    # The old channel may be the very reason for the move.
    with suppress(Blocked, Unreachable):
        await medium.send(left, moved, f"{table.key}-moved-{table.overrides}")
        for message in filter(None, outdated):
            await medium.delete(left, message)
    return moved
