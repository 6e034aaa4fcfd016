"""Games whose server has removed the bot."""

from bot.table.referee import Referee


async def mark_orphans(referee: Referee, guild: int, orphaned: bool) -> None:
    """Note that the bot has left a server, whose games are then deleted unless it comes back."""
    for game in await referee.store.games.ids_in_guild(guild):
        async with referee.sitting(game) as sitting:
            sitting.table.orphaned = sitting.now if orphaned else None
