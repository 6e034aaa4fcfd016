"""Each server's ratings: OpenSkill's Plackett–Luce model, over its rated games in force."""

import asyncio
from collections.abc import Sequence
from functools import cache

from bot.store.results import Rate, Rating, Score
from bot.table.core.referee import Referee
from bot.table.wording import dotted, plain

NEWCOMER = Rating(mu=1500, sigma=250)


@cache
def _model() -> Rate:
    """Imported when first needed. Its other figures are in the library's own proportions."""
    from openskill.models import PlackettLuce

    model = PlackettLuce(*NEWCOMER, beta=NEWCOMER.sigma / 2, tau=NEWCOMER.sigma / 100)

    def rate(ratings: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
        teams = model.rate([[model.rating(*each)] for each in ratings], ranks=[*map(float, places)])
        return [Rating(player.mu, player.sigma) for [player] in teams]

    return rate


async def catch_up(referee: Referee, server: int) -> None:
    """Rate whatever has ended since the last time, or comes after a corrected result."""
    results = referee.store.results
    while await results.unrated(server):
        await results.rate_some(server, NEWCOMER, await asyncio.to_thread(_model))


def change(score: Score) -> str:
    if score.before is None or score.after is None:
        return ""
    return f"{round(score.after)} ({round(score.after) - round(score.before):+})".replace("-", "−")


async def after_game(referee: Referee, server: int, game: int) -> str:
    """A line for a rated game's verdict."""
    await catch_up(referee, server)
    scores = (await referee.store.results.of_games([game])).get(game, [])
    moved = dotted(*(f"{plain(s.name)} {change(s)}" for s in scores if change(s)))
    return moved and f"📈 Ratings: {moved}"
