"""What a change in a person's hours does to the clocks that are running for him."""

from bot.store.records import Profile
from bot.table.clock import turns
from bot.table.referee import Referee


async def reschedule(referee: Referee, user: int, old: Profile) -> None:
    for table in await referee.store.games.of_user(user):
        if user in turns.callable_users(table):
            async with referee.sitting(table.id) as sitting:
                if (turn := sitting.table.turn) and turn.user == user:
                    turns.read_clock(turn, old, sitting.now, referee.store.uptime.outages)
