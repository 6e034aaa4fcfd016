"""Drawing ahead, so that a game's first map is as quick as the rest."""

import asyncio
from contextlib import suppress
from functools import partial

from bot.store.records import Status
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.core.threads import Urgency
from rules.core import Refusal

_MOST_AT_THE_START = 6
"""The renderers keep the art of only so many scenarios."""


class Warming:
    """Each scenario once, whenever the painter has nothing else to do."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._warmed: set[str] = set()
        self.tasks: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        for scenario, game in await self._referee.store.games.in_play(_MOST_AT_THE_START):
            self._begin(scenario, game)
        self._referee.on_saved.append(self._follow)

    def _follow(self, sitting: Sitting) -> None:
        if sitting.table.status == Status.LOBBY:
            self._begin(sitting.table.scenario, sitting.table.id)

    def _begin(self, scenario: str, game: int) -> None:
        if scenario not in self._warmed:
            self._warmed.add(scenario)
            self.tasks.add(task := asyncio.create_task(self._warm(game)))
            task.add_done_callback(self.tasks.discard)

    async def _warm(self, game: int) -> None:
        with suppress(Refusal):
            sitting = await self._referee.look(game)
            table, system = sitting.table, sitting.system
            opening = system.game.view(system.game.start(), None)
            await self._referee.paint(table, partial(system.warm_up, opening), Urgency.IDLE)
            await self._referee.work_out(table, lambda: system.pages, Urgency.IDLE)
