"""`/me forget`: taking a person out of all that is stored."""

from bot.store.records import Member, Status
from bot.table import seats
from bot.table.gm.overrides import carry_on
from bot.table.messages import Message, counted
from bot.table.referee import Referee
from bot.table.seats import COMPUTER
from bot.table.sitting import Caller
from bot.table.text import plain

FORGOTTEN = "a former member"


async def forget(referee: Referee, caller: Caller) -> Message:
    """Remove a person's id, name and settings from everything that is stored."""
    tables = await referee.store.games.of_user(caller.user)
    for game in tables:
        async with referee.sitting(game.id) as sitting:
            table = sitting.table
            running = table.status == Status.PLAYING
            chairs = table.chairs_of(caller.user)
            for chair in chairs:
                seats.fill(chair, computer=COMPUTER if running else None)
            if member := table.member(caller.user):
                table.members[table.members.index(member)] = Member(user=None, name=FORGOTTEN)
            if running and chairs:
                sitting.notice(
                    f"The player of **{plain(chairs[0].name)}** has left. The computer takes over,"
                    " unless the GM seats a substitute."
                )
                table.paused = table.paused or not table.players
                carry_on(sitting)
            sitting.wants_prompt = table.status == Status.LOBBY
    await referee.store.people.forget(caller.user)
    return Message(
        "Your settings are deleted, and your name and id are gone from"
        f" {counted(len(tables), 'game')}. Messages already in Discord stay there."
    )
