"""`/gm relocate`: carrying a game on in another channel of its server."""

from contextlib import suppress
from dataclasses import replace

from bot.store.records import Status, Table, Warrant
from bot.table.core import fair_play, seats
from bot.table.core.referee import Referee
from bot.table.core.room import require_usable
from bot.table.core.sitting import Caller
from bot.table.gm.consent import by_consent
from bot.table.gm.record import announce, gm_look, show_map
from bot.table.medium import Blocked, Unreachable
from bot.table.messages import Message, channel_link
from bot.table.wording import leading_number, lines
from rules.core import Change, Refusal
from rules.core.names import listing


async def movable(referee: Referee, caller: Caller) -> list[Table]:
    """The unfinished games in other channels of the server that the caller is GM of."""
    tables = await referee.store.games.on_server(caller.server)
    return [t for t in tables if t.channel != caller.channel and seats.is_gm(t, caller)]


async def _choose(referee: Referee, caller: Caller, name: str | None, sending: bool) -> int:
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


async def relocate(
    referee: Referee, caller: Caller, there: Caller | None, name: str | None, reason: str
) -> Message:
    """Send the caller's game to another channel, or bring one to his own."""
    game = await _choose(referee, caller, name, sending=there is not None)
    return await _move(referee, caller, there or caller, game, reason)


@by_consent("to move the game to another channel", shows_change=False)
async def _move(referee: Referee, asker: Caller, there: Caller, game: int, reason: str) -> Message:
    caller, table = replace(there, warrant=asker.warrant), (await referee.look(game)).table
    # There a player could neither move nor see what the GM does.
    if shut_out := [u for u in table.players if await referee.medium.hides(caller.channel, u)]:
        raise Refusal(
            f"{listing(seats.name_of(table, user) for user in shut_out)} cannot see that channel."
            " Every player must: let them in, or choose another."
        )
    async with referee.opening, referee.sitting(game) as sitting:
        table = sitting.table
        seats.require_gm(table, caller)
        seats.require_unfinished(table)
        await require_usable(referee, caller)
        if table.trouble and not fair_play.has_a_free_hand(table, caller.user):
            # Nobody could be asked in a channel that takes no posts.
            caller = replace(caller, warrant=Warrant.STALL)
        left, table.channel = table.channel, caller.channel
        table.trouble, table.pinned_text, table.may_pin = "", "", caller.pins
        table.own_thread = False
        outdated = table.prompt_message, table.pinned_message
        table.prompt_message = table.pinned_message = None
        change = Change(f"The channel of {table.title}", "another channel", "this one")
        remark = lines(f"It was in {channel_link(left)}.", seats.roster(table))
        caveat = f"It would carry on in {channel_link(table.channel)}."
        announce(sitting, caller, change, reason, remark, caveat=caveat)
        if table.head:
            show_map(sitting)
    moved = Message(f"⚖️ The game carries on in {channel_link(table.channel)}.")
    # The old channel may be the very reason for the move.
    with suppress(Blocked, Unreachable):
        await referee.medium.send(left, moved, f"{table.key}-moved-{table.overrides}")
        for message in filter(None, outdated):
            await referee.medium.delete(left, message)
    return moved
